package tui

import "github.com/logic-highlow/highlow/game"

var (
	sayZMatch       = phrase{"Z match: first to stage 5", "Zマッチ：ステージ5で勝利"}
	sayRaceProgress = phrase{"Z · Deck %d/%d", "Z · デッキ %d/%d"}
	sayDraftNumber  = phrase{"Z · Draft %d", "Z · ドラフト%d"}
	sayReadyToRace  = phrase{"Ready for a draft and deck %d?", "デッキ%dのドラフトを始めますか？"}
	sayRacePickHelp = phrase{"Press 1 to 6. You pick in turns: one item, then two, two and one.", "1〜6キーで選択。1つ、2つ、2つ、1つの順で交互に選びます。"}
	sayQuestion     = phrase{"Q", "問題"}
	sayStages       = phrase{"Stages: %s", "ステージ：%s"}
	sayStage        = phrase{"Stage %d", "ステージ%d"}

	sayRightOf        = phrase{"%d of %d right to clear", "正解 %d/%dでクリア"}
	sayWrongOf        = phrase{"%d of %d wrong to go out", "誤答 %d/%dで失格"}
	sayMissRests      = phrase{"a miss costs a rest", "誤答は1回休み"}
	sayRightMark      = phrase{"Clear", "正解"}
	sayWrongMark      = phrase{"Out", "誤答"}
	sayMissRestsShort = phrase{"Miss: rest", "誤答で休み"}

	sayFirstRefusal = phrase{"First refusal: %s", "優先権：%s"}
	sayPushedBy     = phrase{"Pushed by %s", "%sがPUSH"}
	sayHandOver     = phrase{"hand over", "相手に回す"}
	sayUsedOneHere  = phrase{"One item per question.", "アイテムは1問に1つまでです。"}
	sayLeader       = phrase{"If the decks ran out now, %s would win.", "今デッキが尽きれば%sの勝ちです。"}
)

var statusWords = map[game.Status]phrase{
	game.StatusResting: {"RESTING", "休み"},
	game.StatusOut:     {"OUT", "失格"},
}

var flashWords = map[game.EventKind]phrase{
	game.EventCorrect: {"RIGHT", "正解"},
	game.EventWrong:   {"WRONG", "誤答"},
	game.EventRests:   {"RESTS", "1回休み"},
	game.EventOut:     {"IS OUT", "失格"},
	game.EventCleared: {"CLEARS: counts reset", "クリア：両者リセット"},
	game.EventRevived: {"BOTH OUT: counts reset", "両者失格：リセットして復活"},
	game.EventThrough: {"THROUGH", "スルー"},
}

var raceRulesWords = phrase{
	"Ten cards, 1 to 10: seven in the deck, three in the Void. Call whether the next is above or below the base, " +
		"or PUSH to make the opponent call. Stage N takes N right calls to clear, which resets both players' counts. " +
		"A miss on stage 1 costs a rest; on stages 2 to 4, the first to third puts you out until a reset. Stage %d wins.",
	"1〜10の10枚のうち、7枚が山札、3枚がヴォイド。次のカードがベースより上か下かを当てるか、PUSHで相手に答えさせます。" +
		"ステージNはN問正解でクリアし、両者の○×がリセットされます。" +
		"誤答はステージ1では1回休み、ステージ2〜4では1〜3回でリセットまで失格。ステージ%dで勝利。",
}

var raceCallsHelp = helpEntry{"H ↑  L ↓  P", phrase{"HIGH, LOW, PUSH", "HIGH、LOW、PUSH"}}
