package coach

import (
	"cmp"
	"slices"

	"github.com/logic-highlow/highlow/game"
)

// A Lesson is one oversight, however many moves it lasted.
type Lesson struct {
	Seat  game.Seat `json:"seat"`
	Theme Theme     `json:"theme"`
	Moves []int     `json:"moves"` // indexes of the analysis's moves
	Worst int       `json:"worst"` // of those, the one that it is told by

	// Of all its moves together:
	Grade     Grade   `json:"grade"`
	Cost      float64 `json:"cost"`
	MatchCost float64 `json:"match_cost"`
	Exact     bool    `json:"exact"`

	// Of the worst move:
	Advice Advice `json:"-"`
	Choice Choice `json:"-"`
	Step   int    `json:"-"` // in which it was chosen
}

// A Theme is a kind of mistake.
type Theme string

// The themes.
const (
	Drafting    Theme = "draft"
	WrongCall   Theme = "call"
	Greed       Theme = "greed"   // calling where FOLD or PUSH was better
	Caution     Theme = "caution" // the reverse
	ItemUnused  Theme = "unused"
	ItemMisused Theme = "misused" // the wrong one, the wrong target, or the wrong time
)

func declines(a game.Action) bool { return a.Kind == game.Fold || a.Kind == game.Push }

func themeOf(played, better game.Action) Theme {
	switch {
	case played.Kind == game.Rank, played.Kind == game.Pick:
		return Drafting
	case played.Kind == game.Use:
		return ItemMisused
	case better.Kind == game.Use:
		return ItemUnused
	case declines(better):
		return Greed
	case declines(played):
		return Caution
	}
	return WrongCall
}

// An oversight is what the moves of one lesson have in common.
type oversight struct {
	seat   game.Seat
	missed game.Action // without a target
	during int         // the set for an item, the turn for a FOLD, and otherwise the move
}

// leastPart is the least that a move must cost to count towards a lesson.
const leastPart = 0.002

func lessonsOf(moves []Move, faced []occasion) []Lesson {
	all, found := []Lesson{}, map[oversight]int{}
	for i, m := range moves {
		if m.Cost < leastPart {
			continue
		}
		o := oversight{m.Seat, game.Action{Kind: m.Better.Kind, Item: m.Better.Item}, i}
		if m.Better.Item != 0 {
			o.during = m.Set
		} else if m.Better.Kind == game.Fold {
			o.during = faced[i].turn
		}
		if _, known := found[o]; !known {
			found[o], all = len(all), append(all, Lesson{Seat: m.Seat, Worst: i, Exact: true})
		}
		l := &all[found[o]]
		if l.Moves = append(l.Moves, i); m.Cost > moves[l.Worst].Cost {
			l.Worst = i
		}
		l.Cost, l.MatchCost, l.Exact = min(l.Cost+m.Cost, 1), min(l.MatchCost+m.MatchCost, 1), l.Exact && m.Exact
	}
	all = slices.DeleteFunc(all, func(l Lesson) bool { return l.Cost < inaccuracyCost })
	for i := range all {
		l := &all[i]
		m, c := moves[l.Worst], faced[l.Worst]
		l.Theme, l.Grade = themeOf(m.Action, m.Better), gradeOf(l.Cost)
		l.Advice, l.Choice, l.Step = c.Advise(m.Action), c.Choice, c.step
	}
	return worstFirst(all)
}

// worstFirst sorts numbers, since a sort for one more type would add to the browser's engine.
func worstFirst(lessons []Lesson) []Lesson {
	order := make([]int, len(lessons))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int {
		return cmp.Or(int(lessons[i].Seat-lessons[j].Seat), cmp.Compare(lessons[j].Cost, lessons[i].Cost), i-j)
	})
	sorted := make([]Lesson, len(lessons))
	for place, i := range order {
		sorted[place] = lessons[i]
	}
	return sorted
}
