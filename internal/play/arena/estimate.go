package arena

import "math"

// z95 is how many standard errors a 95% confidence interval reaches each way.
const z95 = 1.96

// An Estimate is a share of matches, with its 95% confidence interval.
type Estimate struct {
	Share float64 `json:"share"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

func bounded(share, low, high float64) Estimate {
	clamp := func(x float64) float64 { return math.Round(min(max(x, 0), 1)*1e6) / 1e6 }
	return Estimate{clamp(share), clamp(low), clamp(high)}
}

// Opposite returns the other side's share.
func (e Estimate) Opposite() Estimate { return bounded(1-e.Share, 1-e.High, 1-e.Low) }

// Wilson returns the estimate from n independent trials.
func Wilson(successes, n int) Estimate {
	if n == 0 {
		return Estimate{0, 0, 1}
	}
	trials := float64(n)
	share := float64(successes) / trials
	centre := share + z95*z95/(2*trials)
	spread := z95 * math.Sqrt(share*(1-share)/trials+z95*z95/(4*trials*trials))
	scale := 1 + z95*z95/trials
	return bounded(share, (centre-spread)/scale, (centre+spread)/scale)
}

// A sample holds A's share of each deal's matches, and its luck in them. Deals are
// independent, as the two matches of a paired one are not.
type sample struct {
	n, won, luck              float64 // sums
	wonWon, luckLuck, wonLuck float64 // and those of products
}

func (s *sample) add(won, luck float64) {
	s.n, s.won, s.luck = s.n+1, s.won+won, s.luck+luck
	s.wonWon, s.luckLuck, s.wonLuck = s.wonWon+won*won, s.luckLuck+luck*luck, s.wonLuck+won*luck
}

// A mean is a figure with the variance of its error.
type mean struct{ value, variance float64 }

func (m mean) estimate() Estimate {
	reach := z95 * math.Sqrt(m.variance)
	return bounded(m.value, m.value-reach, m.value+reach)
}

// unseen is added to a sum of squares, as if one deal had been won and one lost outright. Two
// bots that seldom differ would otherwise look certain after a few deals in which they did not.
const unseen = 0.5

// less returns the mean share, less so much of the mean luck. Luck averages zero, so any
// amount of it leaves the same figure to be estimated.
func (s *sample) less(amount float64) mean {
	sum := s.won - amount*s.luck
	squares := s.wonWon - 2*amount*s.wonLuck + amount*amount*s.luckLuck - sum*sum/s.n
	return mean{sum / s.n, (squares + unseen) / max(s.n-2, 1) / s.n}
}

// luckFree takes off the amount that leaves the least noise. That is all of the luck between
// good players, and less between those who make little of their cards.
func (s *sample) luckFree() mean {
	const leaning = 0.5 // towards all of it, until the deals say otherwise
	return s.less((s.wonLuck - s.won*s.luck/s.n + leaning) / (s.luckLuck - s.luck*s.luck/s.n + leaning))
}

// A Verdict is the answer of a sequential test.
type Verdict string

// The verdicts.
const (
	Unclear   Verdict = "unclear"
	AStronger Verdict = "a"
	BStronger Verdict = "b"
	Even      Verdict = "even" // within the margin
)

// errorRate bounds how often equal bots are called different, and how often bots that
// differ by the margin are called even.
const errorRate = 0.05

// verdict runs two of Wald's sequential probability ratio tests, each of an even share against
// one that is off by the margin. Their bounds hold however often it is asked.
func (m mean) verdict(margin float64) Verdict {
	lead := m.value - 0.5
	evidence := margin * (math.Abs(lead) - margin/2) / m.variance // the log of the greater ratio
	switch {
	case evidence <= math.Log(errorRate):
		return Even
	case evidence < math.Log(2/errorRate):
		return Unclear
	case lead > 0:
		return AStronger
	}
	return BStronger
}

// A fortune is one bot's luck over its matches.
type fortune struct{ sum, squares float64 }

func (f *fortune) add(luck float64) { f.sum, f.squares = f.sum+luck, f.squares+luck*luck }

// uncanny reports more luck than an honest bot has once in 100,000 runs. To the
// meter, a bot that knows the cards looks lucky.
func (f fortune) uncanny() bool {
	const standardErrors = 4.3
	return f.sum > standardErrors*math.Sqrt(f.squares)
}
