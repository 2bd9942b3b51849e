package coach

import (
	"math"

	"github.com/logic-highlow/highlow/game"
)

// A Score is how well one player chose in one match.
type Score struct {
	Decisions int `json:"decisions"` // the real ones; with none, there is no accuracy and no word
	// Accuracy is 100 if no decision cost anything, and falls with their mean cost.
	Accuracy int  `json:"accuracy"`
	Word     Word `json:"word,omitzero"`
	// Themes holds what the player's lessons cost, in sets.
	Themes map[Theme]float64 `json:"themes"`
}

// A Word sorts accuracies.
type Word string

// wordsFrom holds each word with its least accuracy, the best first.
var wordsFrom = []struct {
	least int
	word  Word
}{{95, "masterly"}, {85, "strong"}, {70, "solid"}, {50, "uneven"}, {0, "rough"}}

// halvingCost is the mean cost that halves an accuracy.
const halvingCost = 0.025

func (w *walk) score(seat game.Seat) Score {
	s := Score{Themes: map[Theme]float64{}}
	var cost float64
	for i, m := range w.Moves {
		if m.Seat == seat && m.Grade != Unjudged && w.faced[i].matters() {
			s.Decisions, cost = s.Decisions+1, cost+m.Cost
		}
	}
	for _, l := range w.Lessons {
		if l.Seat == seat {
			s.Themes[l.Theme] += l.Cost
		}
	}
	if s.Decisions > 0 {
		s.Accuracy = int(math.Round(100 * math.Exp(-math.Ln2*cost/float64(s.Decisions)/halvingCost)))
		s.Word = wordFor(s.Accuracy)
	}
	return s
}

func wordFor(accuracy int) Word {
	i := 0
	for accuracy < wordsFrom[i].least {
		i++
	}
	return wordsFrom[i].word
}
