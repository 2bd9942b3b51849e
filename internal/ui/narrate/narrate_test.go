package narrate_test

import (
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/ui/narrate"
)

var languages = []string{"en", "ja"}

func narrator(lang string) narrate.Narrator {
	return narrate.Narrator{Lang: lang, Names: [2]string{"Aoi", "Ren"}}
}

func acted(words string) game.Event {
	action, err := game.ParseAction(words)
	if err != nil {
		panic(err)
	}
	return game.Event{Kind: game.EventActed, Action: action}
}

const (
	lastTwo   game.Slots = 0b000_1100000
	void2     game.Slots = 0b010_0000000
	wholeVoid game.Slots = 0b111_0000000
)

var cards = game.Layout{5, 8, 3, 6, 1, 9, 4, 2, 10, 7}

var lines = []struct {
	event  game.Event
	en, ja string
}{
	{game.Event{Kind: game.EventSealed}, "", ""},
	{game.Event{Kind: game.EventSetBegan, Seat: 1, Number: 2}, "Set 2: Ren opens", "第2セット：Renの先攻"},
	{
		game.Event{Kind: game.EventOffered, Seat: game.Nobody, Offer: [6]game.Item(game.Items())},
		"On offer: X-RAY, VOID SCAN, TRACE, LEAK, SWAP, SPOOF.", "ドラフト候補：X-RAY、VOID SCAN、TRACE、LEAK、SWAP、SPOOF",
	},
	{acted("rank leak xray swap"), "Aoi ranks LEAK, X-RAY, SWAP.", "Aoiの希望順：LEAK、X-RAY、SWAP"},
	{game.Event{Kind: game.EventClaimed, Item: game.Leak}, "Aoi takes LEAK.", "AoiがLEAKを獲得。"},
	{game.Event{Kind: game.EventContested, Item: game.Leak}, "Both claim LEAK, and Aoi wins the toss.", "LEAKは指名が重なり、抽選でAoiが獲得。"},
	{game.Event{Kind: game.EventFilled, Item: game.Leak}, "Aoi gets LEAK from what is left.", "Aoiは残りからLEAKを獲得。"},
	{game.Event{Kind: game.EventDeckBegan, Number: 3}, "Deck 3: Aoi moves first", "第3デッキ：Aoiから"},
	{game.Event{Kind: game.EventTurned, Seat: game.Nobody, Card: 5}, "The first card is 5.", "最初のカードは5。"},
	{acted("high"), "Aoi calls HIGH.", "AoiのコールはHIGH。"},
	{acted("low"), "Aoi calls LOW.", "AoiのコールはLOW。"},
	{acted("fold"), "Aoi folds.", "AoiはFOLD。"},
	{acted("use xray"), "Aoi runs X-RAY.", "AoiがX-RAYを実行。"},
	{acted("use swap void2"), "Aoi runs SWAP (Void 2).", "AoiがSWAP（ヴォイド2）を実行。"},
	{acted("use backdoor lockin"), "Aoi runs BACKDOOR (LOCK-IN).", "AoiがBACKDOOR（LOCK-IN）を実行。"},
	{game.Event{Kind: game.EventHit, Card: 8, Points: 1, Number: 2}, "It is 8: right, pot 2.", "8で的中、ポットは2。"},
	{game.Event{Kind: game.EventBust, Card: 3}, "It is 3: bust! The pot was empty.", "3でバスト！ポットは空だった。"},
	{game.Event{Kind: game.EventBust, Card: 3, Points: 2, Number: 2}, "It is 3: bust! Ren gets 2 points.", "3でバスト！Renに2点。"},
	{
		game.Event{Kind: game.EventBust, Card: 3, Number: 2, Item: game.Firewall},
		"It is 3: bust! FIREWALL keeps the pot of 2 from Ren.", "3でバスト！FIREWALLにより、ポットの2点はRenに渡らない。",
	},
	{game.Event{Kind: game.EventBanked, Points: 1, Number: 4}, "Aoi banks 1 point.", "Aoiが1点を獲得。"},
	{game.Event{Kind: game.EventLooked, Slots: wholeVoid}, "Aoi peeks at Void 1, Void 2 and Void 3.", "Aoiがヴォイド1、ヴォイド2、ヴォイド3をのぞいた。"},
	{
		game.Event{Kind: game.EventSaw, Slots: lastTwo, Cards: cards},
		"Aoi alone sees that the 6th card is 9 and the 7th card is 4.", "Aoiだけが確認：6枚目は9、7枚目は4。",
	},
	{game.Event{Kind: game.EventExposed, Slots: void2, Cards: cards}, "Face up: Void 2 is 10.", "公開：ヴォイド2は10。"},
	{game.Event{Kind: game.EventSwapped, Card: 1, Slots: void2, Cards: cards}, "The base is now 1, and Void 2 is 10.", "交換して、ベースは1、ヴォイド2は10。"},
	{game.Event{Kind: game.EventScrambled, Slots: lastTwo | wholeVoid}, "5 face-down cards are shuffled.", "裏向きの5枚をシャッフル。"},
	{game.Event{Kind: game.EventAudited, Slots: lastTwo | wholeVoid, Cards: cards}, "The Void hid 2, 10 and 7.", "ヴォイドに伏せられていたのは2、10、7。"},
	{game.Event{Kind: game.EventAudited, Slots: wholeVoid}, "", ""},
	{game.Event{Kind: game.EventSetWon, Seat: 1, Number: 2, Score: [2]int8{4, 11}}, "Ren wins set 2, 11-4.", "第2セットはRenが11対4で取った。"},
	{
		game.Event{Kind: game.EventSetWon, Seat: 1, Number: 2, Score: [2]int8{6, 6}},
		"Set 2 ends level at 6. It goes to Ren, who did not open it.", "第2セットは6点で同点。後攻のRenが取った。",
	},
	{game.Event{Kind: game.EventResigned}, "Aoi resigns.", "Aoiが投了。"},
	{game.Event{Kind: game.EventMatchWon, Seat: 1}, "Ren wins the match.", "Renの勝利！"},

	{game.Event{Kind: game.EventRoundBegan, Number: 2}, "Draft 2", "第2ドラフト"},
	{acted("push"), "Aoi pushes the question.", "AoiはPUSH。"},
	{game.Event{Kind: game.EventCorrect, Card: 8, Number: 2}, "It is 8: right, 2 so far.", "8で正解、2回目。"},
	{game.Event{Kind: game.EventWrong, Card: 3}, "It is 3: wrong.", "3で誤答。"},
	{game.Event{Kind: game.EventWrong, Card: 3, Number: 1}, "It is 3: wrong, miss 1.", "3で誤答、1回目。"},
	{game.Event{Kind: game.EventRests}, "Aoi rests for one question.", "Aoiは1回休み。"},
	{game.Event{Kind: game.EventOut}, "Aoi is out.", "Aoiは失格。"},
	{game.Event{Kind: game.EventCleared, Number: 3}, "Aoi clears, and is on stage 3.", "Aoiがクリアしてステージ3へ。"},
	{game.Event{Kind: game.EventCleared, Number: 5}, "Aoi clears the last stage!", "Aoiが最終ステージをクリア！"},
	{game.Event{Kind: game.EventWiped, Score: [2]int8{2, 1}}, "Aoi is reset from 2 right and 1 wrong.", "Aoiの2○1×はリセット。"},
	{game.Event{Kind: game.EventReturned}, "Aoi is back in.", "Aoiが復活。"},
	{game.Event{Kind: game.EventRevived, Seat: game.Nobody}, "Both are out, so both are back with no counts.", "両者失格のため、○×を戻して2人とも復活。"},
	{game.Event{Kind: game.EventThrough, Seat: game.Nobody, Card: 4}, "Nobody may answer, and 4 goes through.", "解答できる人がいないため、4はスルー。"},
	{game.Event{Kind: game.EventRanked}, "The decks have run out, and Aoi ranks higher.", "全デッキが終了。判定でAoiが上位。"},
}

func TestLines(t *testing.T) {
	for _, line := range lines {
		for lang, want := range map[string]string{"en": line.en, "ja": line.ja, "": line.en, "fr": line.en} {
			if got := narrator(lang).Line(line.event); got != want {
				t.Errorf("%v in %q: got %q, want %q", line.event.Kind, lang, got, want)
			}
		}
	}
}

func TestEveryKindOfEventHasBothLanguages(t *testing.T) {
	told := map[game.EventKind]bool{game.EventSealed: true} // screens show it as a tick
	for _, line := range lines {
		if line.en != "" && line.ja != "" && line.en != line.ja {
			told[line.event.Kind] = true
		}
	}
	// A kind beyond the last has a number for a name.
	for kind := game.EventKind(1); !strings.HasPrefix(kind.String(), "event "); kind++ {
		if !told[kind] {
			t.Errorf("%v has no line in both languages", kind)
		}
	}
}

func TestASeatWithoutANameIsNumbered(t *testing.T) {
	got := narrate.Narrator{}.Line(game.Event{Kind: game.EventResigned, Seat: 1})
	if want := "Player 2 resigns."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
