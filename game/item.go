package game

import (
	"fmt"

	"github.com/logic-highlow/highlow/internal/rules"
)

// An Item is a command that a player can run once. Zero is no item. Its text
// form is its name in lower case, letters only: "xray", "voidscan".
type Item uint8

// The items, in the rules' order.
const (
	XRay Item = iota + 1
	VoidScan
	Trace
	Leak
	Swap
	Spoof
	Scramble
	Firewall
	LockIn
	Overclock
	Tarpit
	Backdoor
)

// Items returns every item of the default rules, in their order.
func Items() []Item {
	items := make([]Item, len(rules.All[RulesVersion-1].Items))
	for i := range items {
		items[i] = Item(i + 1)
	}
	return items
}

// Name returns the name on the item's card, which is the same in every language.
func (i Item) Name() string { return i.spec().Name }

// Kind returns "intel", "mod", "guard" or "attack".
func (i Item) Kind() string { return i.spec().Kind }

// Text says what the item does, in lang: "en" or "ja".
func (i Item) Text(lang string) string { return i.spec().Text.In(lang) }

func (i Item) String() string {
	if i.spec() == &noItem {
		return fmt.Sprintf("item %d", uint8(i))
	}
	return i.spec().ID
}

// MarshalText implements [encoding.TextMarshaler].
func (i Item) MarshalText() ([]byte, error) { return []byte(i.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (i *Item) UnmarshalText(text []byte) error {
	for item := Item(1); item.spec() != &noItem; item++ {
		if item.spec().ID == string(text) {
			*i = item
			return nil
		}
	}
	return fmt.Errorf("unknown item %.40q", text)
}

// spec describes the item as the first rules that have it do, and is blank if
// none does. A match asks its own: see [State.spec].
func (i Item) spec() *rules.Item {
	for _, r := range rules.All {
		if i != 0 && int(i) <= len(r.Items) {
			return &r.Items[i-1]
		}
	}
	return &noItem
}

var noItem rules.Item

// An inventory holds a seat's unused items, in the order they came, zeros last.
type inventory [3]Item

func (inv *inventory) list() []Item {
	for n, item := range inv {
		if item == 0 {
			return inv[:n]
		}
	}
	return inv[:]
}

func (inv *inventory) has(item Item) bool {
	return item != 0 && (inv[0] == item || inv[1] == item || inv[2] == item)
}

func (inv *inventory) add(item Item) { inv[len(inv.list())] = item }

func (inv *inventory) remove(item Item) {
	var rest inventory
	for _, held := range inv.list() {
		if held != item {
			rest.add(held)
		}
	}
	*inv = rest
}
