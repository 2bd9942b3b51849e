package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/logic-highlow/highlow/game"
)

// situation tells in bare lines all that bears on the present choice.
func (s *story) situation() (lines []string) {
	v := &s.View
	if v.Phase == game.PhaseRank || v.Phase == game.PhasePick {
		for i, item := range v.Offer {
			if !slices.Contains(slices.Concat(v.Items[:]...), item) {
				lines = append(lines, fmt.Sprintf("%d %s: %s", i+1, item, item.Text(s.lang)))
			}
		}
		return lines
	}
	if v.Phase == game.PhaseReady {
		return []string{s.readyTitle(), s.settingsLine()}
	}
	if v.Base == 0 {
		return nil
	}
	base := fmt.Sprint(s.say(sayBase), " ", v.Base)
	if s.isRace() {
		lines = []string{join(dot, base, s.questionLine(), s.effectsLine()), s.racerLine(s.me()), s.racerLine(s.them())}
	} else {
		lines = []string{join(dot, base, fmt.Sprint(s.say(sayPot), " ", v.Pot), s.tally(v.Score), s.effectsLine())}
	}
	lines = append(lines,
		join(dot, s.say(sayDeck)+faces(v.Deck), s.say(sayVoid)+faces(v.Void[:]), s.say(sayUnknown)+" "+strings.Trim(fmt.Sprint(v.Unknown), "[]")))
	for _, seat := range []game.Seat{s.me(), s.them()} {
		for _, item := range v.Items[seat] {
			lines = append(lines, fmt.Sprintf("%s: %s: %s", s.Players[seat].Name, item.Name(), item.Text(s.lang)))
		}
	}
	return lines
}

func faces(slots []game.Slot) (text string) {
	for _, slot := range slots {
		text += " " + face(slot, "?") + when(slot.Spied, "*")
	}
	return text
}
