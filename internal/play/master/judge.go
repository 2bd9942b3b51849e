package master

import (
	"math"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/market"
	"github.com/logic-highlow/highlow/internal/play/model"
	"github.com/logic-highlow/highlow/internal/play/neural"
)

// A Judge values the outlooks of one format. It is not safe for concurrent use.
type Judge struct {
	value, habit *neural.Pass
	teller       model.Teller
	dealer       model.Dealer
	moves        []game.Action
	guesses      int // by the value net, so far
	limit        int // beyond which a search is given up
}

// NewJudge returns a judge that goes by the nets.
func NewJudge(n Nets) *Judge {
	return &Judge{value: n.Value.NewPass(), habit: n.Habit.NewPass(), limit: math.MaxInt}
}

// Chance returns the outlook's seat's chance to win the set, or the Z match. It
// looks at most depth moves ahead.
func (j *Judge) Chance(o *model.Outlook, depth int) float64 {
	if winner := o.Decided(); winner != game.Nobody {
		return forSeat(1, winner, o.Seat)
	}
	if chance, ok := o.Solved(); ok {
		return forSeat(chance, o.Turn, o.Seat)
	}
	switch {
	case j.guesses > j.limit:
		return 0
	case o.Turn == game.Nobody:
		return j.After(o, model.Turn, depth)
	case depth == 0, o.Phase == model.Drafting:
	case o.Phase == model.Dealing:
		return j.After(o, model.Turn, depth-1)
	case o.Turn == o.Seat:
		return j.best(o, depth-1)
	case o.Shared(): // otherwise their choice would rest on cards that one of the two has not seen
		theirs := *o
		theirs.Seat = o.Turn
		return 1 - j.best(&theirs, depth-1)
	}
	j.guesses++
	return forSeat(Estimate(j.value, j.teller.Tell(o)), o.Turn, o.Seat)
}

func (j *Judge) best(o *model.Outlook, depth int) (best float64) {
	start := len(j.moves)
	j.moves = o.AppendMoves(j.moves)
	for _, a := range j.moves[start:] {
		if o.Plainest(a) == a {
			best = max(best, j.After(o, a, depth))
		}
	}
	j.moves = j.moves[:start]
	return best
}

// After returns the chance once a move is made, before its cards are seen.
func (j *Judge) After(o *model.Outlook, a game.Action, depth int) (chance float64) {
	outcomes, mark := j.dealer.Outcomes(o, a)
	var value float64
	for i := range outcomes {
		if i == 0 || outcomes[i].Position != outcomes[i-1].Position { // a deck's last card leaves no trace
			value = j.Chance(&outcomes[i].Outlook, depth)
		}
		chance += outcomes[i].Chance * value
	}
	j.dealer.Release(mark)
	return min(chance, 1) // rounding
}

// Market values the hands of an offer for seat, in a position that waits for them.
func (j *Judge) Market(p model.Position, seat game.Seat, offer []game.Item, depth int) *market.Market {
	o := model.Outlook{Position: p, Seat: seat}
	o.Phase = model.Dealing
	return market.Of(offer, func(mine, theirs []game.Item) float64 {
		o.Hands[seat], o.Hands[seat.Other()] = model.HandOf(mine...), model.HandOf(theirs...)
		return j.Chance(&o, depth)
	})
}

// Hands is the market by which the master drafts. Its values are rounded, since the
// last bits differ between machines, and could lead to another of two equal mixes.
func (j *Judge) Hands(p model.Position, seat game.Seat, offer []game.Item) *market.Market {
	m := j.Market(p, seat, offer, 1)
	for hand, chance := range m {
		m[hand] = float64(float32(chance))
	}
	return m
}

// doubt is added to the likelihood of every move. It keeps an opponent who plays
// unlike the master, or who bluffs, from leading it far astray.
const doubt = 0.03

// Likelihood is the [model.Reader] of the master.
func (j *Judge) Likelihood(theirs *model.Outlook, a game.Action) float64 {
	shares := Shares(j.habit.Run(j.teller.Tell(theirs).Inputs))
	return shares[j.teller.Choice(a)] + doubt
}

// Estimate returns the mover's chance by a value net.
func Estimate(value *neural.Pass, told model.Told) float64 {
	return 1 / (1 + math.Exp(-float64(told.Guess+value.Run(told.Inputs)[0])))
}

// Shares turns the habit net's outputs into a chance for each kind of move.
func Shares(outputs []float32) (shares [model.Choices]float64) {
	const most = 80 // beyond which a sum could overflow
	var sum float64
	for i, output := range outputs {
		shares[i] = math.Exp(float64(min(max(output, -most), most)))
		sum += shares[i]
	}
	for i := range shares {
		shares[i] /= sum
	}
	return shares
}

// forSeat turns one seat's chance into another's.
func forSeat(chance float64, of, seat game.Seat) float64 {
	if of != seat {
		return 1 - chance
	}
	return chance
}
