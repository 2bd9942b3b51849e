package coach

import "math"

// MaxProgress is how many of a player's latest matches tell their progress.
const MaxProgress = 20

// leastDecisions keeps a match that was given up at once from counting.
const leastDecisions = 5

// Progress is what a player's latest matches say together.
type Progress struct {
	Accuracies []int `json:"accuracies"` // of the matches that count, the oldest first
	Accuracy   int   `json:"accuracy"`   // their mean
	Word       Word  `json:"word,omitzero"`

	// With four matches or more, the later half's mean against the earlier half's:
	Trend   Trend `json:"trend,omitzero"`
	Earlier int   `json:"earlier,omitzero"`
	Later   int   `json:"later,omitzero"`

	Costliest Theme `json:"costliest,omitzero"`
	Share     int   `json:"share,omitzero"` // of what all lessons cost, in percent
}

// A Trend says which way an accuracy is going.
type Trend string

// The trends.
const (
	Rising  Trend = "rising"
	Steady  Trend = "steady"
	Falling Trend = "falling"
)

// ProgressOf takes one player's scores, the oldest first.
func ProgressOf(scores []Score) Progress {
	p, themes := Progress{Accuracies: []int{}}, map[Theme]float64{}
	var total float64
	for _, s := range scores[max(len(scores)-MaxProgress, 0):] {
		if s.Decisions < leastDecisions {
			continue
		}
		p.Accuracies = append(p.Accuracies, min(max(s.Accuracy, 0), 100))
		for theme, cost := range s.Themes {
			themes[theme], total = themes[theme]+cost, total+cost
		}
	}
	for _, theme := range []Theme{Drafting, WrongCall, Greed, Caution, ItemUnused, ItemMisused} {
		if themes[theme] > themes[p.Costliest] {
			p.Costliest, p.Share = theme, int(math.Round(100*themes[theme]/total))
		}
	}
	if n := len(p.Accuracies); n > 0 {
		p.Accuracy = mean(p.Accuracies)
		if p.Word = wordFor(p.Accuracy); n >= 4 {
			p.Earlier, p.Later = mean(p.Accuracies[:n/2]), mean(p.Accuracies[n/2:])
			p.Trend = trendOf(p.Later - p.Earlier)
		}
	}
	return p
}

func trendOf(change int) Trend {
	const chance = 3 // one player's halves often differ by less
	switch {
	case change >= chance:
		return Rising
	case change <= -chance:
		return Falling
	}
	return Steady
}

func mean(values []int) int {
	sum := len(values) / 2
	for _, value := range values {
		sum += value
	}
	return sum / len(values)
}
