package main

import (
	"log"
	"math/rand/v2"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/master"
	"github.com/logic-highlow/highlow/internal/play/model"
	"github.com/logic-highlow/highlow/internal/play/neural"
)

// The seats at a challenger's table.
const us, them game.Seat = 0, 1

// A challenger learns a best response to the master, starting from the master's own
// nets. It has four things more: values for this one opponent, a habit net fitted to that
// opponent's very choices, knowledge of what the master reads into its own, and once
// it has learned, a deeper search.
type challenger struct {
	table
	z      bool
	master *master.Judge
	values [2]*course // by who is to move
	habit  *course
	care   master.Care // for a search, whose findings it adds to its own values

	teller model.Teller
	dealer model.Dealer
}

const (
	bluffInputs   = 2
	challengeRate = peakRate / 10
	sharpDoubt    = 0.003
)

func newChallenger(v *master.Values, z bool, seed uint64) *challenger {
	nets := v.Of(z)
	return &challenger{
		table: table{rng: rand.New(rand.NewPCG(seed, 2))}, z: z, master: master.NewJudge(nets),
		values: [2]*course{newCourse(nets.Value.Widened(bluffInputs), valueMemory), newCourse(nets.Value.Widened(bluffInputs), valueMemory)},
		habit:  newCourse(nets.Habit.Widened(0), habitMemory),
	}
}

func (c *challenger) learn(steps int, progress *log.Logger) *challenger {
	for step := 1; step <= steps; step++ {
		for c.values[us].added+c.values[them].added < step*freshSamples {
			c.practise()
		}
		rate := challengeRate * pace(step, steps)
		c.values[us].teach(c.rng, batchSize/2, rate)
		c.values[them].teach(c.rng, batchSize/2, rate)
		c.habit.teach(c.rng, batchSize/8, rate)
		if step%max(steps/reports, 1) == 0 {
			progress.Printf("%s: step %d of %d; an error of %.4f", formatName(c.z), step, steps, c.values[us].report())
		}
	}
	c.care = master.Care{Guesses: 4 * master.Usual.Guesses, Margin: 2 * master.Usual.Margin}
	return c
}

// practise plays with hands dealt at random, and keeps a sample of each position.
func (c *challenger) practise() {
	const whim = 0.05
	c.set(c.anyOpening(c.z))
	for p := &c.joint; p.Decided() == game.Nobody; {
		if _, solved := p.Solved(); solved {
			return
		}
		if p.Phase == model.Drafting {
			c.share(c.offer(c.z))
			continue
		}
		a := c.move()
		if p.Turn != game.Nobody {
			chance := c.after(a, &c.joint)
			if p.Turn == them {
				chance = 1 - chance
			}
			c.values[p.Turn].add(c.tell(&c.seats), float32(chance))
		}
		if theirs := c.seats[them].Flat(); p.Chooses() && p.Turn == them && masterHasSecret(p) {
			var shares [model.Choices]float32
			told := c.teller.Tell(&theirs)
			shares[c.teller.Choice(a)] = 1
			c.habit.add(told, shares[:]...)
		}
		if p.Chooses() && p.Turn == us && c.rng.Float64() < whim {
			moves := p.AppendMoves(nil)
			a = moves[c.rng.IntN(len(moves))]
		}
		c.seats = c.readBy(a)
		c.play(a)
	}
}

func masterHasSecret(o *model.Outlook) bool { return o.Seen[them]&^o.Seen[us] != 0 }

// move returns the dealer's, the master's or the challenger's.
func (c *challenger) move() game.Action {
	if !c.joint.Chooses() {
		return model.Turn
	}
	moves := c.joint.AppendMoves(nil)
	ratings := make([]float64, len(moves))
	if c.joint.Turn == them {
		ratings = c.master.Rate(&c.seats[them], moves, master.Usual)
	} else {
		for i, a := range moves {
			ratings[i] = c.after(a, &c.seats[us])
		}
		if c.care != (master.Care{}) {
			quick := c.master.Rate(&c.seats[us], moves, master.Care{})
			for i, deep := range c.master.Rate(&c.seats[us], moves, c.care) {
				ratings[i] += deep - quick[i]
			}
		}
	}
	return moves[slices.Index(ratings, slices.Max(ratings))]
}

// readBy returns both outlooks, once the waiter has read a move.
func (c *challenger) readBy(a game.Action) [2]model.Outlook {
	seats := c.seats
	switch {
	case !c.joint.Chooses():
	case c.joint.Turn == us:
		seats[them].Read(func(ours *model.Outlook) float64 { return c.master.Likelihood(ours, a) })
	default:
		seats[us].Read(func(theirs *model.Outlook) float64 {
			return master.Shares(c.habit.learner.Run(c.teller.Tell(theirs).Inputs))[c.teller.Choice(a)] + sharpDoubt
		})
	}
	return seats
}

// after returns the challenger's chance after a move, with the cards as likely as an outlook has them.
func (c *challenger) after(a game.Action, by *model.Outlook) (chance float64) {
	read := c.readBy(a)
	outcomes, mark := c.dealer.Outcomes(by, a)
	defer c.dealer.Release(mark)
	for i := range outcomes {
		seats := read
		seats[us].Play(a, outcomes[i].Shown)
		if masterHasSecret(&read[us]) || masterHasSecret(&seats[us]) || !seats[them].Play(a, outcomes[i].Shown) {
			seats[them] = model.Outlook{} // or the challenger could learn that secret
		}
		chance += outcomes[i].Chance * c.chance(&seats)
	}
	return min(chance, 1)
}

func (c *challenger) chance(seats *[2]model.Outlook) float64 {
	o := &seats[us]
	if _, solved := o.Solved(); solved || o.Decided() != game.Nobody || o.Turn == game.Nobody || o.Phase == model.Drafting {
		return c.master.Chance(o, 0)
	}
	chance := master.Estimate(c.values[o.Turn].learner.Pass, c.tell(seats))
	if o.Turn == them {
		return 1 - chance
	}
	return chance
}

// tell adds how far the master has been led to misjudge the next call. That is known
// only while the master has no secret of its own.
func (c *challenger) tell(seats *[2]model.Outlook) model.Told {
	ours, theirs := &seats[us], &seats[them]
	told := c.teller.Tell(ours)
	if ours.Phase != model.Playing || masterHasSecret(ours) || !theirs.HasRead() {
		return told
	}
	flat := theirs.Flat()
	truly, believed, seems := ours.High()-0.5, theirs.High()-0.5, flat.High()-0.5
	for i, value := range [bluffInputs]float64{truly * (believed - seems), believed*believed - seems*seems} {
		const stress = 8 // the products are small
		told.Inputs = append(told.Inputs, neural.Unit{Index: int32(model.Inputs(c.z) + i), Value: float32(stress * value)})
	}
	return told
}
