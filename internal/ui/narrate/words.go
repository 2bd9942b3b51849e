package narrate

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/logic-highlow/highlow/game"
)

// pick takes both languages side by side, so that neither can be forgotten.
func (n Narrator) pick(en, ja string) string {
	if n.Lang == "ja" {
		return ja
	}
	return en
}

func (n Narrator) say(en, ja string, args ...any) string {
	return fmt.Sprintf(n.pick(en, ja), args...)
}

func (n Narrator) name(seat game.Seat) string {
	switch {
	case seat != 0 && seat != 1:
		return ""
	case n.Names[seat] == "":
		return n.say("Player %d", "プレイヤー%d", seat+1)
	}
	return n.Names[seat]
}

func (n Narrator) points(points int8) string {
	if points == 1 {
		return n.pick("1 point", "1点")
	}
	return n.say("%d points", "%d点", points)
}

func (n Narrator) list(words []string) string {
	last := len(words) - 1
	if n.Lang == "ja" || last < 1 {
		return strings.Join(words, "、")
	}
	return strings.Join(words[:last], ", ") + " and " + words[last]
}

func (n Narrator) items(items []game.Item) string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = item.Name()
	}
	return strings.Join(names, n.pick(", ", "、"))
}

// place counts from 1, as a player does.
func (n Narrator) place(slot int) string {
	if slot >= game.DeckSize {
		return (game.Void1 + game.Target(slot-game.DeckSize)).Label(n.Lang)
	}
	ordinals := [game.DeckSize]string{"1st", "2nd", "3rd", "4th", "5th", "6th", "7th"}
	return n.say("the %[1]s card", "%[2]d枚目", ordinals[slot], slot+1)
}

func (n Narrator) places(slots game.Slots) string {
	var places []string
	for slot := range slots.All() {
		places = append(places, n.place(slot))
	}
	return n.list(places)
}

func (n Narrator) contents(slots game.Slots, cards game.Layout) string {
	var contents []string
	for slot := range slots.All() {
		contents = append(contents, n.say("%s is %d", "%sは%d", n.place(slot), cards[slot]))
	}
	return n.list(contents)
}

func count(slots game.Slots) int { return bits.OnesCount16(uint16(slots)) }
