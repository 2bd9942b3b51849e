package tui

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/logic-highlow/highlow/game"
)

// What both kinds of screen say of a Z match.

func (s *story) isRace() bool { return s.View.Race != nil }

// standing returns the sets won or, in a Z match, the stages reached.
func (s *story) standing() string {
	if !s.isRace() {
		return s.tally(s.View.Sets)
	}
	players := &s.View.Race.Players
	return s.say(sayStages, s.tally([2]int{players[0].Stage, players[1].Stage}))
}

func (s *story) readyTitle() string {
	v := &s.View
	if s.isRace() {
		return s.say(sayReadyToRace, v.DeckNumber+1)
	}
	return s.say(sayReadyTitle, v.Sets[0]+v.Sets[1]+1)
}

// racerLine tells in words where a seat stands.
func (s *story) racerLine(seat game.Seat) string {
	p := s.View.Race.Players[seat]
	misses := s.say(sayMissRests)
	if p.OutAt > 0 {
		misses = s.say(sayWrongOf, p.Wrong, p.OutAt)
	}
	return s.Players[seat].Name + ": " + join(dot, s.say(sayStage, p.Stage),
		s.say(sayRightOf, p.Correct, p.ClearAt), misses, s.say(statusWords[p.Status]))
}

// questionLine says who has first refusal, and why somebody else may be deciding.
func (s *story) questionLine() string {
	race := s.View.Race
	if race == nil || race.FirstRefusal == game.Nobody {
		return ""
	}
	holder := clip(s.Players[race.FirstRefusal].Name, nameWidth)
	if race.Pushed {
		return s.say(sayPushedBy, holder)
	}
	return join(dot, s.say(sayFirstRefusal, holder), s.say(statusWords[race.Players[race.FirstRefusal].Status]))
}

// What only the full screen shows.

// stageTrack shows the stages reached, and those still to come.
func stageTrack(p game.Racer) string {
	return strings.Repeat("◆", p.Stage) + strings.Repeat("◇", game.WinningStage-p.Stage)
}

// raceBar shows the way to clearing and to going out, in marks that need no colour.
func (m *model) raceBar(seat game.Seat) string {
	p := m.View.Race.Players[seat]
	if p.Status == game.StatusWon {
		return gold.Render(m.say(sayStage, p.Stage))
	}
	way := func(mark string, count, goal int) string {
		return strings.Repeat(mark, count) + faint.Render(strings.Repeat("·", goal-count)) + fmt.Sprintf(" %d/%d", count, goal)
	}
	misses := faint.Render(m.say(sayMissRestsShort))
	if p.OutAt > 0 {
		misses = m.say(sayWrongMark) + " " + way(bad.Render("x"), p.Wrong, p.OutAt)
	}
	status := m.say(statusWords[p.Status])
	return join("  ", when(status != "", bad.Render(status)), strong.Render(m.say(sayStage, p.Stage)),
		m.say(sayRightMark)+" "+way(good.Render("o"), p.Correct, p.ClearAt), misses)
}

func (m *model) pushButton() string {
	if m.View.Allows(game.Action{Kind: game.Push}) {
		return button("P", good.Render("PUSH")+" "+m.say(sayHandOver))
	}
	return faint.Render("PUSH " + m.say(sayLocked))
}

// questionNumber is that of the open question, or else of the last.
func (m *model) questionNumber() string {
	race := m.View.Race
	if race.FirstRefusal == game.Nobody {
		return strconv.Itoa(max(race.Asked, 1))
	}
	return strconv.Itoa(race.Asked + 1)
}

// raceFlash marks the weightiest thing that the last question did.
func (m *model) raceFlash() (flash string) {
	if m.anew {
		return ""
	}
	for _, e := range m.View.Events {
		word, weighty := flashWords[e.Kind]
		switch {
		case !weighty:
		case e.Seat == game.Nobody:
			flash = gold.Render(m.say(word))
		case e.Kind == game.EventCorrect, e.Kind == game.EventCleared:
			flash = good.Render(clip(m.Players[e.Seat].Name, nameWidth) + " " + m.say(word))
		default:
			flash = bad.Render(clip(m.Players[e.Seat].Name, nameWidth) + " " + m.say(word))
		}
	}
	return flash
}
