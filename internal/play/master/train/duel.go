package main

import (
	"fmt"
	"math"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/market"
	"github.com/logic-highlow/highlow/internal/play/model"
)

// An estimate is a share, with its standard error.
type estimate struct{ share, err float64 }

func (e estimate) String() string { return fmt.Sprintf("%.1f%% ± %.1f", 100*e.share, 196*e.err) }

// bestOfThree works a match out from its sets, of which the loser opens the next.
func (c *challenger) bestOfThree(sets int) estimate {
	opening, following := c.measure(sets/2+1, us), c.measure(sets/2+1, them)
	first, afterWin, afterLoss := (opening.share+following.share)/2, following.share, opening.share
	const setsPerMatch = 1.5 // what a change in the share of sets is multiplied by, near even
	return estimate{
		first*(afterWin+(1-afterWin)*afterLoss) + (1-first)*afterLoss*afterWin,
		setsPerMatch * math.Hypot(opening.err, following.err) / 2,
	}
}

// measure plays sets, or Z matches, with ranked drafts. The openers take turns.
func (c *challenger) measure(games int, openers ...game.Seat) estimate {
	var sum, squares float64
	for i := range games {
		result := c.duel(openers[i%len(openers)])
		sum, squares = sum+result, squares+result*result
	}
	n := float64(games)
	return estimate{sum / n, math.Sqrt(max(squares/n-sum*sum/n/n, 0) / n)}
}

// duel returns 1 for a win or 0, less the luck of each card. Luck is a guess at the
// chance after the card, less the mean of that guess over the cards that could have
// come. So it averages zero however poor the guess, and takes most of the noise away.
func (c *challenger) duel(opener game.Seat) (result float64) {
	c.set(opening(c.z, draft.Ranked, opener))
	for c.joint.Decided() == game.Nobody {
		if c.joint.Phase == model.Drafting {
			c.share(c.rankedDraft(c.offer(c.z)))
			continue
		}
		a := c.move()
		outcomes, mark := c.dealer.Outcomes(&c.joint, a)
		for i := range outcomes {
			result += outcomes[i].Chance * c.guess(outcomes[i].Position)
		}
		c.dealer.Release(mark)
		c.seats = c.readBy(a)
		c.play(a)
		result -= c.guess(c.joint.Position)
	}
	return result + c.guess(c.joint.Position)
}

func (c *challenger) guess(p model.Position) float64 {
	if p.Seen[them]&^p.Seen[us] != 0 {
		return 1 - c.master.Chance(&model.Outlook{Position: p.As(them), Seat: them}, 0)
	}
	return c.master.Chance(&model.Outlook{Position: p, Seat: us}, 0)
}

// rankedDraft meets the master's mix with the best ranking against it, and returns the
// offer with the challenger's hand first.
func (c *challenger) rankedDraft(offer []game.Item) []game.Item {
	p := c.joint.Position
	mix := c.master.Hands(p, us, offer).Balance()
	p.Phase = model.Dealing
	own := market.Of(offer, func(ours, theirs []game.Item) float64 {
		p.Hands = [2]model.Hand{model.HandOf(ours...), model.HandOf(theirs...)}
		c.set(p)
		return c.after(model.Turn, &c.joint)
	})
	var rankings [2]market.Ranking
	best, left := -1.0, c.rng.Float64()
	market.EachRanking(func(_ int, r market.Ranking) {
		if share := mix.Share(int(them), r); left >= 0 && share > 0 {
			rankings[them], left = r, left-share
		}
		var chance float64
		market.EachRanking(func(_ int, theirs market.Ranking) {
			if share := mix.Share(int(them), theirs); share > 0 {
				chance += share * own.AfterRankings(r, theirs)
			}
		})
		if chance > best {
			rankings[us], best = r, chance
		}
	})
	var hands [2][]game.Item
	for _, claim := range draft.Resolve(draft.Offer[int]{0, 1, 2, 3, 4, 5}, rankings, c.rng) {
		hands[claim.Seat] = append(hands[claim.Seat], offer[claim.Item])
	}
	return append(hands[us], hands[them]...)
}
