package coach

import (
	"cmp"
	"math"
	"slices"

	"github.com/logic-highlow/highlow/game"
)

// A Summary is what one player's choices cost over many matches. The zero value is empty.
type Summary struct {
	matches, decisions int
	accuracies         float64 // their logs, each times its decisions
	habits             []Habit
}

// A Habit is a kind of mistake, with what it costs in an average match.
type Habit struct {
	Theme Theme `json:"theme"`
	// Item is the one that was misused, left unused, or better to ask for first.
	Item  game.Item `json:"item,omitzero"`
	Moves float64   `json:"moves"`
	Cost  float64   `json:"cost"`           // in the chance to win the match
	Worst Example   `json:"worst,omitzero"` // of those that made a lesson
}

// An Example is one move of a habit.
type Example struct {
	File string `json:"file"`
	Move
	Place  string `json:"place"`
	Reason string `json:"reason"`

	Verdict string `json:"-"`
}

func (s *Summary) habitOf(m *Move) *Habit {
	theme, item := themeOf(m.Action, m.Better), m.Better.Item
	if theme == ItemMisused {
		item = m.Action.Item
	} else if first := m.Better.Ranking[0]; first != m.Action.Ranking[0] {
		item = first
	}
	i := slices.IndexFunc(s.habits, func(h Habit) bool { return h.Theme == theme && h.Item == item })
	if i < 0 {
		i, s.habits = len(s.habits), append(s.habits, Habit{Theme: theme, Item: item})
	}
	return &s.habits[i]
}

// Add takes in one seat of a match. It has tell word each lesson that it keeps as an example.
func (s *Summary) Add(a *Analysis, seat game.Seat, tell func(*Lesson) Example) {
	score := a.Scores[seat]
	s.matches, s.decisions = s.matches+1, s.decisions+score.Decisions
	s.accuracies += float64(score.Decisions) * math.Log(max(float64(score.Accuracy), 0.5))
	for i := range a.Moves {
		if m := &a.Moves[i]; m.Seat == seat && m.Cost >= leastPart {
			h := s.habitOf(m)
			h.Moves, h.Cost = h.Moves+1, h.Cost+m.MatchCost
		}
	}
	for i := range a.Lessons {
		if l := &a.Lessons[i]; l.Seat == seat {
			worst := &a.Moves[l.Worst]
			if h := s.habitOf(worst); worst.Cost > h.Worst.Cost {
				h.Worst = tell(l)
				h.Worst.Move = *worst
			}
		}
	}
}

// Score returns that of all the decisions together, with what each theme costs in an average match.
func (s *Summary) Score() Score {
	score := Score{Decisions: s.decisions, Themes: map[Theme]float64{}}
	for _, h := range s.Habits() {
		score.Themes[h.Theme] += h.Cost
	}
	if s.decisions > 0 {
		score.Accuracy = int(math.Round(math.Exp(s.accuracies / float64(s.decisions))))
		score.Word = wordFor(score.Accuracy)
	}
	return score
}

// Habits returns them all, the costliest first.
func (s *Summary) Habits() []Habit {
	all := append([]Habit{}, s.habits...)
	for i := range all {
		all[i].Moves, all[i].Cost = all[i].Moves/float64(s.matches), all[i].Cost/float64(s.matches)
	}
	slices.SortStableFunc(all, func(a, b Habit) int { return cmp.Compare(b.Cost, a.Cost) })
	return all
}
