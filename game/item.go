package game

import "fmt"

// An Item is a command that a player can run once. Zero is no item. Its text
// form is its name in lower case, letters only: "xray", "voidscan".
type Item uint8

// Items returns every item, in the rules' order.
func Items() []Item {
	items := make([]Item, 0, len(catalog)-1)
	for item := Item(1); item.valid(); item++ {
		items = append(items, item)
	}
	return items
}

// Name returns the name on the item's card, which is the same in every language.
func (i Item) Name() string { return i.spec().name }

// Kind returns "intel", "mod", "guard" or "attack".
func (i Item) Kind() string { return i.spec().kind }

// Text says what the item does, in lang: "en" or "ja".
func (i Item) Text(lang string) string { return i.spec().text.in(lang) }

func (i Item) String() string {
	if !i.valid() {
		return fmt.Sprintf("item %d", uint8(i))
	}
	return i.spec().id
}

// MarshalText implements [encoding.TextMarshaler].
func (i Item) MarshalText() ([]byte, error) { return []byte(i.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (i *Item) UnmarshalText(text []byte) error {
	for item := Item(1); item.valid(); item++ {
		if item.spec().id == string(text) {
			*i = item
			return nil
		}
	}
	return fmt.Errorf("unknown item %.40q", text)
}

func (i Item) valid() bool { return i != 0 && int(i) < len(catalog) }

func (i Item) spec() *itemSpec {
	if !i.valid() {
		return &catalog[0]
	}
	return &catalog[i]
}

// An itemSpec is all there is to an item. interpreter.go gives it meaning.
type itemSpec struct {
	id, name, kind string
	text           text
	aim            aim
	needs          []condition
	steps          []step
}

type text struct{ en, ja string }

func (t text) in(lang string) string {
	if lang == "ja" {
		return t.ja
	}
	return t.en
}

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
