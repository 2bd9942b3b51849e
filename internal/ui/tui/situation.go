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
		return []string{s.format().readyTitle(), s.settingsLine()}
	}
	if v.Base == 0 {
		return nil
	}
	stake, players := s.format().position()
	lines = append([]string{join(dot, fmt.Sprint(s.say("table.base"), " ", v.Base), stake, s.effectsLine())}, players...)
	lines = append(lines,
		join(dot, s.say("table.deck")+faces(v.Deck), s.say("table.void")+faces(v.Void[:]), s.say("terminal.unknown")+" "+strings.Trim(fmt.Sprint(v.Unknown), "[]")))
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
