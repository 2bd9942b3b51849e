// Package narrate tells a match in words, in English or Japanese.
//
// A [Narrator] makes one line of one event, for a screen's log. A [Transcript]
// lays those lines out as a whole match. Neither knows any item by name: what
// they say of one comes from package game.
package narrate

import (
	"fmt"

	"github.com/logic-highlow/highlow/game"
)

// A Narrator describes events. Its zero value speaks English.
type Narrator struct {
	Lang   string    // "ja", or anything else for English
	Names  [2]string // by seat
	Format game.Format
}

// Line returns e as one line without a line break, or "" if it is not worth one.
func (n Narrator) Line(e game.Event) string {
	who := n.name(e.Seat)
	switch e.Kind {
	case game.EventSetBegan:
		return n.say("Set %d: %s opens", "第%dセット：%sの先攻", e.Number, who)
	case game.EventOffered:
		return n.say("On offer: %s.", "ドラフト候補：%s", n.items(e.Offer[:]))
	case game.EventClaimed:
		return n.say("%s takes %s.", "%sが%sを獲得。", who, e.Item.Name())
	case game.EventContested:
		return n.say("Both claim %s, and %s wins the toss.", "%sは指名が重なり、抽選で%sが獲得。", e.Item.Name(), who)
	case game.EventFilled:
		return n.say("%s gets %s from what is left.", "%sは残りから%sを獲得。", who, e.Item.Name())
	case game.EventDeckBegan:
		if n.Format == game.FormatZ {
			return n.say("Deck %d: first refusal starts with %s", "第%dデッキ：優先権は%sから", e.Number, who)
		}
		return n.say("Deck %d: %s moves first", "第%dデッキ：%sから", e.Number, who)
	case game.EventTurned:
		return n.say("The first card is %d.", "最初のカードは%d。", e.Card)
	case game.EventActed:
		return n.action(who, e.Action)
	case game.EventHit:
		return n.say("It is %d: right, pot %d.", "%dで的中、ポットは%d。", e.Card, e.Number)
	case game.EventBust:
		return n.bust(e)
	case game.EventBanked:
		return n.say("%s banks %s.", "%sが%sを獲得。", who, n.points(e.Points))
	case game.EventLooked:
		return n.say("%s peeks at %s.", "%sが%sをのぞいた。", who, n.places(e.Slots))
	case game.EventSaw:
		return n.say("%s alone sees that %s.", "%sだけが確認：%s。", who, n.contents(e.Slots, e.Cards))
	case game.EventExposed:
		return n.say("Face up: %s.", "公開：%s。", n.contents(e.Slots, e.Cards))
	case game.EventSwapped:
		return n.say("The base is now %d, and %s.", "交換して、ベースは%d、%s。", e.Card, n.contents(e.Slots, e.Cards))
	case game.EventScrambled:
		return n.say("%d face-down cards are shuffled.", "裏向きの%d枚をシャッフル。", count(e.Slots))
	case game.EventAudited:
		return n.audit(e)
	case game.EventSetWon:
		return n.setWon(e)
	case game.EventResigned:
		return n.say("%s resigns.", "%sが投了。", who)
	case game.EventMatchWon:
		return n.say("%s wins the match.", "%sの勝利！", who)
	default:
		return n.raceLine(e, who)
	}
}

func (n Narrator) action(who string, a game.Action) string {
	switch {
	case a.Kind == game.Rank:
		return n.say("%s ranks %s.", "%sの希望順：%s", who, n.items(a.Ranking[:]))
	case a.Kind == game.High:
		return n.say("%s calls HIGH.", "%sのコールはHIGH。", who)
	case a.Kind == game.Low:
		return n.say("%s calls LOW.", "%sのコールはLOW。", who)
	case a.Kind == game.Fold:
		return n.say("%s folds.", "%sはFOLD。", who)
	case a.Kind == game.Push:
		return n.say("%s pushes the question.", "%sはPUSH。", who)
	case a.Kind == game.Use && a.Target != 0:
		return n.say("%s runs %s (%s).", "%sが%s（%s）を実行。", who, a.Item.Name(), a.Target.Label(n.Lang))
	case a.Kind == game.Use:
		return n.say("%s runs %s.", "%sが%sを実行。", who, a.Item.Name())
	default:
		return ""
	}
}

func (n Narrator) bust(e game.Event) string {
	line := n.say("It is %d: bust!", "%dでバスト！", e.Card)
	opponent := n.name(e.Seat.Other())
	if e.Item != 0 && e.Number > 0 {
		line += n.say(" %s keeps the pot of %d from %s.", "%sにより、ポットの%d点は%sに渡らない。", e.Item.Name(), e.Number, opponent)
	}
	switch {
	case e.Points > 0:
		line += n.say(" %s gets %s.", "%sに%s。", opponent, n.points(e.Points))
	case e.Number == 0:
		line += n.pick(" The pot was empty.", "ポットは空だった。")
	}
	return line
}

// audit tells only the Void: cards that a set's end left in the deck are noise.
func (n Narrator) audit(e game.Event) string {
	var hidden []string
	for slot := range e.Slots.All() {
		if slot >= game.DeckSize && e.Cards[slot] != 0 {
			hidden = append(hidden, fmt.Sprint(e.Cards[slot]))
		}
	}
	if len(hidden) == 0 {
		return ""
	}
	return n.say("The Void hid %s.", "ヴォイドに伏せられていたのは%s。", n.list(hidden))
}

func (n Narrator) setWon(e game.Event) string {
	who, high, low := n.name(e.Seat), max(e.Score[0], e.Score[1]), min(e.Score[0], e.Score[1])
	if high == low {
		return n.say("Set %d ends level at %d, and the tie-break gives it to %s.",
			"第%dセットは%d点で同点。規定により%sが取った。", e.Number, high, who)
	}
	return n.say("%[2]s wins set %[1]d, %[3]d-%[4]d.", "第%dセットは%sが%d対%dで取った。", e.Number, who, high, low)
}
