package main

import (
	"math"
	"slices"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/master"
	"github.com/logic-highlow/highlow/internal/play/model"
)

// A school plays one format against itself. Each position becomes a sample, whose
// answer is the nets' own opinion one move later.
type school struct {
	table
	z            bool
	judge        *master.Judge
	value, habit *course

	manners [2]manner
	teller  model.Teller
	dealer  model.Dealer
	moves   []game.Action
	ratings []float64
}

// A manner is how a seat strays from the best move, so that the nets also know the
// positions that weaker players reach. Samples always suppose the best.
type manner struct {
	whim  float64 // the share of moves made at random
	hoard float64 // the share of items not used when they should be
}

var manners = []manner{{0.05, 0}, {0.05, 0}, {0.05, 0}, {0.25, 0}, {0.05, 0.7}}

// playOne plays a set, or a Z match, or the rest of one.
func (s *school) playOne() {
	if s.rng.IntN(2) == 0 {
		s.set(s.anyOpening(s.z))
	} else {
		s.set(s.anywhere(s.z))
	}
	s.manners = [2]manner{manners[s.rng.IntN(len(manners))], manners[s.rng.IntN(len(manners))]}
	for p := &s.joint; p.Decided() == game.Nobody; {
		if _, solved := p.Solved(); solved {
			return
		}
		switch {
		case p.Phase == model.Drafting:
			s.draft()
		case p.Chooses():
			s.choose()
		case p.Phase == model.Dealing:
			s.learn(&s.seats[0], s.judge.After(&s.seats[0], model.Turn, 0))
			fallthrough
		default:
			s.play(model.Turn)
		}
	}
}

// learn keeps a sample: the outlook's seat wins with that chance.
func (s *school) learn(o *model.Outlook, chance float64) {
	if o.Turn != o.Seat {
		chance = 1 - chance
	}
	s.value.add(s.teller.Tell(o), float32(chance))
}

// draft hands the items out at random, since a market must know every hand.
func (s *school) draft() {
	offer := s.offer(s.z)
	if s.z && s.rng.IntN(2) == 0 { // no set leads to a draft; and to solve one is slow
		picker := &s.seats[s.joint.Turn.Other()]
		s.learn(picker, draftedChance(s.judge, picker.Position, offer))
	}
	s.share(offer)
}

// draftedChance returns the chance of the seat that does not open, if both draft their best.
func draftedChance(j *master.Judge, p model.Position, offer []game.Item) float64 {
	m := j.Market(p, p.Turn.Other(), offer, 0)
	if p.Draft == draft.Alternating {
		return m.FirstPick(p.Z)
	}
	return m.Balance().Chance
}

func (s *school) choose() {
	mover, waiter := &s.seats[s.joint.Turn], &s.seats[s.joint.Turn.Other()]
	s.moves, s.ratings = mover.AppendMoves(s.moves[:0]), s.ratings[:0]
	for _, a := range s.moves {
		s.ratings = append(s.ratings, s.judge.After(mover, a, 0))
	}
	chance := slices.Max(s.ratings)
	best := s.moves[slices.Index(s.ratings, chance)]

	if mover.Seen[waiter.Seat]&^mover.Seen[mover.Seat] != 0 {
		chance = s.trueChance(mover, best)
	}
	s.learn(mover, chance)
	if mover.Seen[mover.Seat]&^mover.Seen[waiter.Seat] != 0 {
		s.learnHabit(mover.Flat())
	}

	read := s.reading(*waiter, best)
	if !mover.Shared() {
		s.learn(waiter, s.trueChance(&read, best))
	}
	played := s.stray(best)
	if played != best {
		read = s.reading(*waiter, played)
	}
	*waiter = read
	s.play(played)
}

func (s *school) reading(waiter model.Outlook, a game.Action) model.Outlook {
	waiter.Read(func(theirs *model.Outlook) float64 { return s.judge.Likelihood(theirs, a) })
	return waiter
}

// trueChance is a seat's chance after a move, with the cards as likely as they truly
// are. By its own belief, the seat would learn that belief's errors for good.
func (s *school) trueChance(o *model.Outlook, a game.Action) (chance float64) {
	outcomes, mark := s.dealer.Outcomes(&s.joint, a)
	defer s.dealer.Release(mark)
	var last model.Position
	var value float64
	for i := range outcomes {
		after := *o
		after.Play(a, outcomes[i].Shown)
		if i == 0 || after.Position != last { // another's look leaves it the same
			last, value = after.Position, s.judge.Chance(&after, 0)
		}
		chance += outcomes[i].Chance * value
	}
	return chance
}

// learnHabit takes a move to be the likelier, the nearer it comes to the best in log-odds.
func (s *school) learnHabit(mover model.Outlook) {
	const nearness, sure = 0.03, 1e-4
	logOdds := func(chance float64) float64 { return math.Log((chance + sure) / (1 - chance + sure)) }
	told, best := s.teller.Tell(&mover), logOdds(slices.Max(s.ratings))
	var shares [model.Choices]float32
	var sum float32
	for i, a := range s.moves {
		share := &shares[s.teller.Choice(a)]
		*share = max(*share, float32(math.Exp((logOdds(s.ratings[i])-best)/nearness)))
	}
	for _, share := range shares {
		sum += share
	}
	for i := range shares {
		shares[i] /= sum
	}
	s.habit.add(told, shares[:]...)
}

// stray returns the move to play. The worse call is never one: it leads nowhere that the
// better does not, and would teach the waiter to distrust calls.
func (s *school) stray(best game.Action) game.Action {
	const high, low = 0, 1 // among the moves
	call := high
	if s.ratings[low] > s.ratings[high] {
		call = low
	}
	switch m := s.manners[s.joint.Turn]; {
	case s.rng.Float64() < m.whim:
		if i := 1 + s.rng.IntN(len(s.moves)-1); i != low {
			return s.moves[i]
		}
	case best.Kind == game.Use && s.rng.Float64() < m.hoard:
		if decline := low + 1; s.moves[decline].Kind != game.Use && s.ratings[decline] > s.ratings[call] {
			return s.moves[decline]
		}
	default:
		return best
	}
	return s.moves[call]
}
