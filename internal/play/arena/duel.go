package arena

import (
	"context"
	"time"
)

// A Duel is what the matches between two bots, A and B, came to.
type Duel struct {
	Counts
	Seed      uint64    `json:"seed"`
	Paired    bool      `json:"paired"`
	AShare    Estimate  `json:"a_share"`
	ALuckFree *Estimate `json:"a_luck_free,omitzero"`
	Verdict   Verdict   `json:"verdict,omitzero"`
	Margin    float64   `json:"margin,omitzero"`
	Uncanny   []string  `json:"-"` // the bots that seem to know the cards

	deals    sample
	first    *match // of a paired deal, until the second comes
	fortunes [2]fortune
}

// RunDuel plays the config's two bots. With a margin it is a sequential test, which stops
// once it has a verdict. Even with an error it returns what the finished matches came to.
func RunDuel(ctx context.Context, config Config, margin float64) (*Duel, error) {
	began, d := time.Now(), &Duel{Counts: newCounts(), Seed: config.Seed, Paired: config.Paired, Margin: margin}
	if margin > 0 {
		d.Verdict = Unclear
	}
	err := config.play(ctx, nil, func(m *match) bool {
		if wholeDeal := d.add(m); !wholeDeal || margin == 0 {
			return false
		}
		d.Verdict = d.deals.luckFree().verdict(margin) // which goes by the wins if no luck is measured
		return d.Verdict != Unclear
	})
	d.Seconds, d.AShare = time.Since(began).Seconds(), Wilson(d.AWins, d.Matches)
	if d.Paired && d.deals.n > 0 {
		d.AShare = d.deals.less(0).estimate()
	}
	if config.LuckFree && d.deals.n > 0 {
		d.ALuckFree = new(d.deals.luckFree().estimate())
	}
	d.Uncanny = uncannyAmong(config.Bots, d.fortunes[:])
	return d, err
}

func (d *Duel) add(m *match) (wholeDeal bool) {
	d.Counts.add(&m.counts)
	d.fortunes[0].add(m.luck)
	d.fortunes[1].add(-m.luck)
	switch {
	case !d.Paired:
		d.deals.add(float64(1-m.winner), m.luck)
	case d.first == nil:
		d.first = m
	default:
		d.deals.add(1-float64(d.first.winner+m.winner)/2, (d.first.luck+m.luck)/2)
		d.first = nil
	}
	return d.first == nil
}

func uncannyAmong(bots []Bot, fortunes []fortune) (names []string) {
	for i, f := range fortunes {
		if f.uncanny() {
			names = append(names, bots[i].Name)
		}
	}
	return names
}
