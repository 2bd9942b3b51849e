// Package master is the strongest bot, and the coach's judge.
//
// It looks a move or two ahead, and there asks a net that has learned the game by
// playing itself. A second net says how likely a move is from a player who has seen
// certain cards, by which it reads the opponent's private looks from their choices.
// Command train, below, makes both. docs/master.md has the method and the figures.
package master

import (
	"math/rand/v2"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/expert"
	"github.com/logic-highlow/highlow/internal/play/market"
	"github.com/logic-highlow/highlow/internal/play/model"
)

// A Mind follows one seat through matches. It is not safe for concurrent use.
type Mind struct {
	Care Care

	values   *Values
	judges   map[bool]*Judge // by whether the format is Z
	follower model.Follower
}

// NewMind returns a mind that has seen nothing yet.
func (v *Values) NewMind() *Mind { return &Mind{Care: Usual, values: v, judges: map[bool]*Judge{}} }

// Observe takes in a view's events. Give it each of the seat's views once, in order.
func (m *Mind) Observe(v *game.View) { m.follower.Observe(v) }

// Forget drops all that was observed, so that the next view can be from any match.
func (m *Mind) Forget() { m.follower = model.Follower{} }

func (m *Mind) judge(v *game.View) *Judge {
	z := v.Race != nil
	if m.judges[z] == nil {
		m.judges[z] = NewJudge(m.values.Of(z))
	}
	return m.judges[z]
}

// An Opinion is what the master makes of one choice.
type Opinion struct {
	View *game.View
	// Ratings hold the chance to win the set, or the Z match, after each of View.Legal.
	Ratings []float64
	Exact   bool
	Outlook model.Outlook // in a deck

	shares []float64 // of a ranked draft: how often to hand in each ranking
}

// Weigh rates the choices of the view that was observed last.
func (m *Mind) Weigh(v *game.View) *Opinion {
	o := &Opinion{View: v, Ratings: make([]float64, len(v.Legal))}
	switch j := m.judge(v); v.Phase {
	case game.PhasePlay:
		o.Outlook = m.follower.Outlook(v, j.Likelihood)
		if v.Race != nil && expert.Exact(*v) {
			o.Ratings, o.Exact = expert.Rate(*v), true
			break
		}
		o.Ratings, o.Exact = j.Rate(&o.Outlook, v.Legal, m.Care), isExact(&o.Outlook.Position)
	case game.PhasePick:
		j.Hands(model.PositionOf(v), v.Seat, v.Offer).RatePicks(v, o.Ratings)
	case game.PhaseRank:
		balance := j.Hands(model.PositionOf(v), 0, v.Offer).Balance()
		for i, a := range v.Legal {
			ranking := market.RankingOf(v.Offer, a)
			o.Ratings[i] = balance.Rating(int(v.Seat), ranking)
			o.shares = append(o.shares, balance.Share(int(v.Seat), ranking))
		}
	default:
		for i := range o.Ratings {
			o.Ratings[i] = 0.5
		}
	}
	return o
}

func isExact(p *model.Position) bool {
	_, solved := p.Solved()
	return solved || p.Decided() != game.Nobody
}

// BetweenDecks returns the seat's chance in a view whose next deck, if there is
// one, has not been dealt.
func (m *Mind) BetweenDecks(v *game.View) (chance float64, exact bool) {
	if v.Race != nil {
		if chance, exact = expert.BetweenDecks(*v); exact {
			return chance, true
		}
	}
	o := model.Outlook{Position: model.PositionOf(v), Seat: v.Seat}
	return m.judge(v).Chance(&o, 1), isExact(&o.Position)
}

// alike is the difference between ratings that only rounding may have made.
const alike = 1e-6

// Best returns the action with the best rating. Among equals it is the ranking to be
// handed in most often, or else what a clock would play.
func (o *Opinion) Best() game.Action {
	if o.shares != nil {
		return o.View.Legal[slices.Index(o.shares, slices.Max(o.shares))]
	}
	best := slices.Index(o.View.Legal, o.View.Default())
	for i, rating := range o.Ratings {
		if rating > o.Ratings[best]+alike {
			best = i
		}
	}
	return o.View.Legal[best]
}

// Choose returns the action to play: the best, or a ranking drawn from the mix that
// nobody can play around.
func (o *Opinion) Choose(rng *rand.Rand) game.Action {
	if o.shares != nil {
		left := rng.Float64()
		for i, share := range o.shares {
			if left -= share; left < 0 {
				return o.View.Legal[i]
			}
		}
	}
	return o.Best()
}
