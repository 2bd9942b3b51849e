package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/play/coach"
	"github.com/logic-highlow/highlow/peer"
)

// How much of a summary is printed for people. JSON has it all.
const (
	playersShown  = 6
	habitsShown   = 8
	examplesShown = 3
)

// A playerSummary is of all the matches under one name.
type playerSummary struct {
	Name    string `json:"name"`
	Matches int    `json:"matches"`
	Wins    int    `json:"wins"`
	coach.Score
	Cost   float64       `json:"cost"`
	Habits []coach.Habit `json:"habits"`

	summary coach.Summary
}

// summaries gather analyses by their players' names.
type summaries struct {
	players map[string]*playerSummary
	// Each player has a copy of a signed match, and one may say more.
	counted map[string]bool
	fullest map[string]*analysed // so far, of the matches that no copy has shown to the end
}

func newSummaries() *summaries {
	return &summaries{map[string]*playerSummary{}, map[string]bool{}, map[string]*analysed{}}
}

// offer holds on to a copy only if another might say more, since a match's steps are large.
func (s *summaries) offer(p Printer, a *analysed) {
	switch held := s.fullest[a.Match]; {
	case a.Players[0].Name == "" || s.counted[a.Match]:
	case a.Match == "":
		s.add(p, a)
	case a.Reason == peer.ReasonPlayed:
		delete(s.fullest, a.Match)
		s.counted[a.Match] = true
		s.add(p, a)
	case held == nil || a.saysMoreThan(held):
		s.fullest[a.Match] = a
	}
}

func (a *analysed) saysMoreThan(other *analysed) bool {
	if won := a.Winner != game.Nobody; won != (other.Winner != game.Nobody) {
		return won
	}
	return len(a.Steps) > len(other.Steps)
}

// finish adds the copies that were held.
func (s *summaries) finish(p Printer) {
	for _, match := range slices.Sorted(maps.Keys(s.fullest)) {
		s.add(p, s.fullest[match])
	}
}

func (s *summaries) add(p Printer, a *analysed) {
	for seat := range game.Seat(2) {
		name := a.Players[seat].Name
		player := cmp.Or(s.players[name], &playerSummary{Name: name})
		if s.players[name], player.Matches = player, player.Matches+1; a.Winner == seat {
			player.Wins++
		}
		player.summary.Add(&a.analysis, seat, func(l *coach.Lesson) coach.Example {
			told := p.narrator(a.Outcome).Lesson(l)
			return coach.Example{File: a.File, Place: told.Place, Verdict: told.Verdict, Reason: told.Reason}
		})
	}
}

// sorted returns all the players, or the one of that name: by their matches, and then the costliest first.
func (s *summaries) sorted(only string) ([]*playerSummary, error) {
	all := slices.Collect(maps.Values(s.players))
	for _, player := range all {
		player.Score, player.Habits = player.summary.Score(), player.summary.Habits()
		for _, h := range player.Habits {
			player.Cost += h.Cost
		}
	}
	slices.SortFunc(all, func(a, b *playerSummary) int {
		return cmp.Or(b.Matches-a.Matches, cmp.Compare(b.Cost, a.Cost), strings.Compare(a.Name, b.Name))
	})
	if only == "" || len(all) == 0 {
		return all, nil
	}
	if player := cmp.Or(s.players[only], s.players[names.Ending("", only)]); player != nil {
		return []*playerSummary{player}, nil
	}
	var some []string
	for _, player := range all[:min(len(all), playersShown)] {
		some = append(some, fmt.Sprintf("%q", player.Name))
	}
	return nil, hint.With(fmt.Errorf("no player in those matches is called %.40q", only), "among them are %s", strings.Join(some, ", "))
}

func (p Printer) printSummaries(all []*playerSummary) error {
	for i, player := range all {
		if i == playersShown && !p.JSON {
			return p.Lines(p.say("report.morePlayers", "count", len(all)-i))
		}
		if err := p.Result(player, p.summaryLines(player)...); err != nil {
			return err
		}
	}
	return nil
}

func (p Printer) summaryLines(s *playerSummary) []string {
	percent := func(cost float64) string { return fmt.Sprintf("%.1f%%", 100*cost) }
	lines := []string{
		p.say("report.player", "name", s.Name, "score", p.narrator(peer.Outcome{}).Score(s.Score)),
		p.say("report.overall", "matches", s.Matches, "wins", s.Wins, "cost", percent(s.Cost)), "",
	}
	if len(s.Habits) == 0 {
		return lines
	}
	lines = append(lines, p.say("report.habits"))
	var examples []string
	for i, h := range s.Habits[:min(len(s.Habits), habitsShown)] {
		habit := p.say("report.habit."+string(h.Theme), "item", h.Item.Name())
		if h.Theme == coach.Drafting && h.Item != 0 {
			habit = p.say("report.habit.first", "item", h.Item.Name())
		}
		lines = append(lines, fmt.Sprintf("  %6s  %5.1f  %s", percent(h.Cost), h.Moves, habit))
		if e := h.Worst; i < examplesShown && e.File != "" {
			examples = slices.Concat(examples, []string{"", "  " + e.File}, wrapped([]string{"    " + e.Place, "    " + e.Verdict, "    " + e.Reason}))
		}
	}
	if examples != nil {
		lines = slices.Concat(lines, []string{"", p.say("report.examples")}, examples)
	}
	return append(lines, "")
}
