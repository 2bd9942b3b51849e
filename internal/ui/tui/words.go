package tui

import (
	"fmt"

	"github.com/logic-highlow/highlow/peer"
)

const (
	english  = "en"
	japanese = "ja"
)

// A phrase is a format in both languages. The wording follows the page's.
type phrase struct{ en, ja string }

func (s *story) say(p phrase, args ...any) string {
	if s.lang == japanese {
		return fmt.Sprintf(p.ja, args...)
	}
	return fmt.Sprintf(p.en, args...)
}

var (
	sayConnecting = phrase{"Connecting…", "接続中…"}
	sayWaiting    = phrase{"Waiting for an opponent…", "対戦相手を待っています…"}
	sayOnline     = phrase{"Players online: %d", "オンライン：%d人"}
	sayRoom       = phrase{"Room code", "ルームコード"}
	sayInvitation = phrase{"Invitation link", "招待リンク"}
	sayTooSmall   = phrase{"Enlarge the window to %dx%d.", "ウィンドウを%dx%d以上にしてください。"}

	sayProgress = phrase{"Set %d · Deck %d/%d", "セット%d · デッキ %d/%d"}
	saySet      = phrase{"Set %d", "セット%d"}
	sayPractice = phrase{"Practice · Seed %s", "練習 · シード %s"}
	saySafety   = phrase{"Safety code %s", "確認コード %s"}
	sayYou      = phrase{"YOU", "あなた"}

	sayBase     = phrase{"Base", "ベース"}
	sayDeck     = phrase{"Deck", "山札"}
	sayVoid     = phrase{"Void", "ヴォイド"}
	sayDiscards = phrase{"Seen", "捨て札"}
	sayPot      = phrase{"Pot", "ポット"}
	sayTracker  = phrase{"Cards", "カード"}
	sayCountsAs = phrase{"counts as %g", "%gとして判定"}
	sayKnown    = phrase{"( ) only you know", "( ) 自分だけ確認"}
	saySpied    = phrase{"* seen by the opponent", "* 相手が確認済み"}
	sayNoItems  = phrase{"no items", "アイテムなし"}

	sayTie = phrase{"If this set ends level, it goes to %s.", "このセットが同点なら%sの勝ちです。"}

	sayAbove     = phrase{"above %g", "%gより上"}
	sayBelow     = phrase{"below %g", "%gより下"}
	sayBank      = phrase{"bank %d", "%d点を確保"}
	sayLocked    = phrase{"locked", "不可"}
	sayNoPot     = phrase{"no pot", "ポットなし"}
	sayYourTurn  = phrase{"Your turn", "あなたの番です"}
	sayTheirTurn = phrase{"%s's turn", "%sの番です"}
	sayShuffling = phrase{"Shuffling together…", "2人でシャッフル中…"}
	sayAuditing  = phrase{"Checking the deck…", "デッキを検証中…"}
	sayRun       = phrase{"Run it", "使う"}
	sayCancel    = phrase{"Cancel", "キャンセル"}
	sayClose     = phrase{"Close", "閉じる"}
	sayUsedOne   = phrase{"One item per turn.", "アイテムは1ターンに1つまでです。"}
	sayNotNow    = phrase{"That is not possible now.", "今はできません。"}
	sayLost      = phrase{"No connection to %s. Waiting %s", "%sと接続できません。待機中 %s"}
	sayLate      = phrase{"%s is not answering. Waiting %s", "%sの応答がありません。待機中 %s"}
	sayLapsed    = phrase{"Time ran out, so a move was made for you. Three in a row resign.", "時間切れのため自動で進めました。3回続くと投了になります。"}
	sayBust      = phrase{"BUST", "バスト"}
	sayBlocked   = phrase{"BLOCKED", "ブロック"}
	sayBanked    = phrase{"+%d SAFE", "+%d 確保"}
	sayDeckOver  = phrase{"The deck is over, and the Void turns over", "デッキ終了：ヴォイドを公開します"}

	sayReadyTitle  = phrase{"Ready for set %d?", "セット%dの準備はいいですか？"}
	sayReady       = phrase{"Ready", "準備完了"}
	sayNotReady    = phrase{"Not ready yet", "準備中"}
	sayWaitingFor  = phrase{"Waiting for %s…", "%sを待っています…"}
	sayFirstTo     = phrase{"First to %d sets", "%dセット先取"}
	sayOneSet      = phrase{"One set", "1セット勝負"}
	sayRanked      = phrase{"Ranked draft", "順位制ドラフト"}
	sayAlternating = phrase{"Alternating draft", "交互ドラフト"}
	sayPerMove     = phrase{"%d s a move", "1手%d秒"}
	sayNoClock     = phrase{"No clock", "時間無制限"}
	sayOddsShown   = phrase{"Odds shown", "確率を表示"}

	sayRankTitle  = phrase{"Rank three items", "アイテムを3つ、欲しい順に選ぶ"}
	sayRankHelp   = phrase{"Press 1 to 6. Your list stays secret until both are in.", "1〜6キーで選択。両者が決めるまで非公開です。"}
	sayPlace      = phrase{"Choice %d", "第%d希望"}
	sayLockIn     = phrase{"Lock in", "決定"}
	sayTakeBack   = phrase{"Take back", "取り消す"}
	sayTheyLocked = phrase{"%s has locked in", "%sは決定済み"}
	sayChoosing   = phrase{"%s is choosing…", "%sが選択中…"}
	sayPickTitle  = phrase{"Pick an item", "アイテムを1つ選ぶ"}
	sayPickHelp   = phrase{"Press 1 to 6. You take turns until each holds three.", "1〜6キーで選択。3つずつになるまで交互に選びます。"}
	sayRevealed   = phrase{"The lists are revealed", "希望を公開"}
	sayDrafted    = phrase{"The draft is over", "ドラフト終了"}
	sayByChance   = phrase{"by chance", "抽選"}
	sayYouOpen    = phrase{"You open this set", "あなたが先攻"}
	sayTheyOpen   = phrase{"%s opens this set", "%sが先攻"}

	sayVictory      = phrase{"VICTORY", "勝利"}
	sayDefeat       = phrase{"DEFEAT", "敗北"}
	sayNoResult     = phrase{"NO RESULT", "無効試合"}
	sayWon          = phrase{"You won the match.", "あなたの勝ちです。"}
	sayTheyWon      = phrase{"%s won the match.", "%sの勝ちです。"}
	sayTheyResigned = phrase{"%s resigned.", "%sが投了しました。"}
	sayResigned     = phrase{"You resigned.", "投了しました。"}
	sayAbandoned    = phrase{"%s did not come back in time.", "%sは時間内に戻りませんでした。"}
	sayTheyCheated  = phrase{"%s broke the protocol. The record proves it.", "%sの不正を検出しました。記録がその証拠になります。"}
	sayCheated      = phrase{"This side broke the protocol.", "こちら側がプロトコルに違反しました。"}
	sayUnfinished   = phrase{"The connection was lost, and nobody can be called the winner.", "接続が切れたため、勝敗は決まりませんでした。"}
	sayVerified     = phrase{"Every deck passed its audit", "すべてのデッキが検証済み"}
	sayRecord       = phrase{"Record: %s", "記録：%s"}
	sayRematch      = phrase{"Rematch", "再戦"}
	sayOffered      = phrase{"Rematch offered…", "再戦を申し込み中…"}
	sayTheyOffer    = phrase{"%s offers a rematch.", "%sが再戦を申し込んでいます。"}
	sayTheyLeft     = phrase{"%s has left.", "%sは退出しました。"}
	sayNewMatch     = phrase{"New match", "新しい対戦"}
	saySuspended    = phrase{"The match is suspended. Run the same command within two minutes to go on.", "対戦を中断しました。2分以内に同じコマンドを実行すると再開できます。"}

	sayLog         = phrase{"Log", "ログ"}
	sayScroll      = phrase{"Scroll", "スクロール"}
	saySkip        = phrase{"Skip", "スキップ"}
	sayEmotes      = phrase{"Emote", "エモート"}
	sayMute        = phrase{"Mute", "非表示"}
	sayUnmute      = phrase{"Unmute", "表示"}
	sayUndo        = phrase{"Undo", "待った"}
	sayHelp        = phrase{"Help", "ヘルプ"}
	sayOtherLang   = phrase{"日本語", "English"}
	sayResign      = phrase{"Resign", "投了"}
	sayResignAsk   = phrase{"Resign this match?", "この対戦を投了しますか？"}
	sayLeave       = phrase{"Leave", "退出"}
	sayLeaveAsk    = phrase{"Leave this match?", "対戦から退出しますか？"}
	sayLeaveHelp   = phrase{"If you step away, you have two minutes to come back.", "中断した場合は、2分以内に戻れば再開できます。"}
	sayStepAway    = phrase{"Step away", "中断"}
	sayKeepPlaying = phrase{"Keep playing", "続ける"}

	sayType        = phrase{"Type: %s", "入力：%s"}
	sayTypeRanking = phrase{"Type three items, best first, such as: %s", "アイテムを3つ、欲しい順に入力（例：%s）"}
	sayTimeLeft    = phrase{"Time left: %s", "残り時間：%s"}
	sayUnknown     = phrase{"Unknown", "不明"}
	sayPlainHelp   = phrase{"At any prompt: %s", "いつでも入力できます：%s"}
)

var pathWords = map[peer.Path]phrase{
	peer.Direct:    {"Direct", "直接接続"},
	peer.TURN:      {"Relayed", "中継"},
	peer.WebSocket: {"Via server", "サーバー経由"},
	"":             {"Offline", "切断中"},
}

var emoteWords = map[peer.Emote]phrase{
	"hello":    {"Hello!", "よろしく！"},
	"nice":     {"Nice!", "お見事！"},
	"ouch":     {"Ouch", "痛い…"},
	"thinking": {"Hmm…", "うーん…"},
	"gg":       {"Good game", "ありがとう"},
}

var rulesWords = phrase{
	"Ten cards, 1 to 10: seven in the deck, three in the Void. Call whether the next is above or below the base. " +
		"A right call adds to the pot, FOLD banks it, and a wrong call gives it to the opponent. %d points take a set.",
	"1〜10の10枚のうち、7枚が山札、3枚がヴォイド。次のカードがベースより上か下かを当てます。" +
		"当たればポットが増え、FOLDで確保、外せば相手に渡ります。%d点でセット獲得。",
}

type helpEntry struct {
	keys string
	text phrase
}

var callsHelp = helpEntry{"H ↑  L ↓  F", phrase{"HIGH, LOW, FOLD", "HIGH、LOW、FOLD"}}

var helpWords = []helpEntry{
	{"1-6", phrase{"Choose an item or a target; Esc cancels", "アイテムや対象を選ぶ（Escでキャンセル）"}},
	{"Space", phrase{"Skip the pauses between moves", "演出をスキップ"}},
	{"E  M", phrase{"Emote; mute the opponent's emotes", "エモート、相手のエモートを非表示"}},
	{"U", phrase{"Undo, in practice", "待った（練習のみ）"}},
	{"G  T", phrase{"The whole log; 日本語", "ログ全体、English"}},
	{"X  Q", phrase{"Resign; leave", "投了、退出"}},
	{"[6]  ·", phrase{"The base; a card that has been seen", "ベース、公開済みのカード"}},
	{"(6)  *", phrase{"Only you know it; the opponent has seen it", "自分だけ確認、相手が確認済み"}},
}

var safetyWords = phrase{"If your friend sees the same safety code, nobody is between you.", "相手と同じ確認コードなら、間に第三者はいません。"}
