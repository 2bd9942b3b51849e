package game

import (
	"strconv"

	"github.com/logic-highlow/highlow/internal/rules"
)

// A Target is what an item is aimed at: a Void position, a direction, or one of
// the opponent's items. Its text form is "void1" to "void3", "up", "down", or
// the item's.
type Target uint8

// The targets that are not items. Zero is no target.
const (
	Void1 Target = iota + 1
	Void2
	Void3
	Up
	Down

	itemTargets Target = 32 // plus the item
)

var targetNames = []string{"none", "void1", "void2", "void3", "up", "down"}

// Target returns the item as the target of another.
func (i Item) Target() Target { return itemTargets + Target(i) }

// Item returns the item aimed at, or zero.
func (t Target) Item() Item {
	if t <= itemTargets {
		return 0
	}
	return Item(t - itemTargets)
}

// Slot returns the slot aimed at, if there is one.
func (t Target) Slot() (slot int, ok bool) {
	return DeckSize + int(t) - int(Void1), t >= Void1 && t <= Void3
}

// Label names the target for a player who reads lang: "en" or "ja".
func (t Target) Label(lang string) string {
	switch t {
	case Void1, Void2, Void3:
		return rules.Text{EN: "Void ", JA: "ヴォイド"}.In(lang) + strconv.Itoa(int(t))
	case Up:
		return rules.Text{EN: "higher", JA: "高く"}.In(lang)
	case Down:
		return rules.Text{EN: "lower", JA: "低く"}.In(lang)
	default:
		return t.Item().Name()
	}
}

func (t Target) String() string {
	if item := t.Item(); item != 0 {
		return item.String()
	}
	return nameOf(targetNames, t, "target")
}

// MarshalText implements [encoding.TextMarshaler].
func (t Target) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (t *Target) UnmarshalText(text []byte) error {
	var item Item
	if item.UnmarshalText(text) == nil {
		*t = item.Target()
		return nil
	}
	return parseName(targetNames, t, "target", text)
}
