package narrate

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/ui/words"
)

func (n Narrator) say(key string, values ...any) string { return words.Say(n.Lang, key, values...) }

// then joins two sentences, which Japanese does without a space.
func (n Narrator) then(first, last string) string {
	return n.say("log.then", "first", first, "last", last)
}

func (n Narrator) name(seat game.Seat) string {
	switch {
	case seat != 0 && seat != 1:
		return ""
	case n.Names[seat] == "":
		return n.say("log.player", "number", seat+1)
	}
	return n.Names[seat]
}

func (n Narrator) points(points int8) string {
	if points == 1 {
		return n.say("log.onePoint")
	}
	return n.say("log.points", "points", points)
}

func (n Narrator) list(parts []string) string {
	last := len(parts) - 1
	if last < 1 {
		return strings.Join(parts, "")
	}
	return n.say("log.and", "first", strings.Join(parts[:last], n.say("log.comma")), "last", parts[last])
}

func (n Narrator) items(items []game.Item) string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = item.Name()
	}
	return strings.Join(names, n.say("log.comma"))
}

// place counts from 1, as a player does.
func (n Narrator) place(slot int) string {
	if slot >= game.DeckSize {
		return (game.Void1 + game.Target(slot-game.DeckSize)).Label(n.Lang)
	}
	return cmp.Or(n.say("log.place."+strconv.Itoa(slot+1)), n.say("log.laterPlace", "number", slot+1))
}

// slots names each slot, and says what it holds.
func (n Narrator) slots(slots game.Slots, cards game.Layout) (places, contents []string) {
	for slot := range slots.All() {
		places = append(places, n.place(slot))
		contents = append(contents, n.say("log.holds", "place", n.place(slot), "card", cards[slot]))
	}
	return places, contents
}
