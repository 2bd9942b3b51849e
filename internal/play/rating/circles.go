package rating

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
)

// maxCircles bounds the search, however many a stranger founds.
const maxCircles = 32

// circles finds whose ratings are settled. Keys are free, so a number of opponents
// proves nothing; what counts is that they belong to the club.
//
// A circle is founded by the first players who have each met [Witnesses] others of them,
// and takes in whoever meets that many of its members. The club is the circle whose
// members have been playing for the most days in all.
type circles struct {
	met []meeting // by time, and so nearly in order from the last time

	// The opponents of player p are at[from[p]:from[p+1]], by time.
	from []int32
	at   []opponent

	founded [maxCircles]int // after how many meetings each circle was, the last time
}

type opponent struct{ player, meeting int32 }

type meeting struct {
	time int64
	pair int32
	a, b int32 // both 0 if it does not count
}

func (m meeting) counts() bool { return m.a != m.b }

func (c *circles) settle(b *Book, barred func(int32) bool) []bool {
	c.list(b, barred)
	c.index(b.players)
	days := daysPlayed(b)
	var best []bool
	var most, unclaimed int64
	left := make([]bool, b.players)
	for p := range left {
		left[p], unclaimed = true, unclaimed+days[p]
	}
	for i := range maxCircles {
		if best != nil && unclaimed <= most {
			break
		}
		circle := c.founders(left, &c.founded[i])
		if !slices.Contains(circle, true) {
			break
		}
		c.grow(circle)
		var weight int64
		for p, in := range circle {
			if in && left[p] {
				left[p], weight = false, weight+days[p]
			}
		}
		if unclaimed -= weight; weight > most {
			best, most = circle, weight
		}
	}
	if best == nil {
		return make([]bool, b.players)
	}
	return best
}

func (c *circles) list(b *Book, barred func(int32) bool) {
	for i := len(c.met); i < len(b.pairs); i++ {
		c.met = append(c.met, meeting{pair: int32(i)})
	}
	out := make([]bool, b.players)
	for p := range out {
		out[p] = barred != nil && barred(int32(p))
	}
	for i := range c.met {
		m := &c.met[i]
		p := &b.pairs[m.pair]
		if m.time, m.a, m.b = p.first, p.a, p.b; len(p.entries) == 0 || out[p.a] || out[p.b] {
			m.a, m.b = 0, 0
		}
	}
	// Only the few that have changed are out of place, and to sort all would take longer than the fit.
	byTime := func(x, y meeting) int { return cmp.Compare(x.time, y.time) }
	inOrder, rest := c.met[:0], []meeting(nil)
	for _, m := range c.met {
		if len(inOrder) > 0 && m.time < inOrder[len(inOrder)-1].time {
			rest = append(rest, m, inOrder[len(inOrder)-1])
			inOrder = inOrder[:len(inOrder)-1]
		} else {
			inOrder = append(inOrder, m)
		}
	}
	slices.SortFunc(rest, byTime)
	for i, j := len(inOrder)-1, len(rest)-1; j >= 0; {
		if i >= 0 && inOrder[i].time > rest[j].time {
			c.met[i+j+1], i = inOrder[i], i-1
		} else {
			c.met[i+j+1], j = rest[j], j-1
		}
	}
}

func (c *circles) index(players int) {
	c.from = append(c.from[:0], make([]int32, players+2)...)
	for _, m := range c.met {
		if m.counts() {
			c.from[m.a+2]++
			c.from[m.b+2]++
		}
	}
	for p := 1; p < len(c.from); p++ {
		c.from[p] += c.from[p-1]
	}
	c.at = append(c.at[:0], make([]opponent, c.from[players+1])...)
	for i, m := range c.met {
		if m.counts() {
			c.at[c.from[m.a+1]], c.at[c.from[m.b+1]] = opponent{m.b, int32(i)}, opponent{m.a, int32(i)}
			c.from[m.a+1]++
			c.from[m.b+1]++
		}
	}
}

// opponents yields those whom p met among the first so many meetings.
func (c *circles) opponents(p int32, meetings int) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for _, o := range c.at[c.from[p]:c.from[p+1]] {
			if int(o.meeting) >= meetings || !yield(o.player) {
				return
			}
		}
	}
}

// founders returns the first group among some players in which each had met enough of the
// others. It searches from a guess at the number of meetings that took, and improves it.
func (c *circles) founders(among []bool, guess *int) []bool {
	found := func(meetings int) (group []bool, ok bool) {
		for meetings > 0 && meetings < len(c.met) && c.met[meetings].time == c.met[meetings-1].time {
			meetings++ // those of one moment have no order
		}
		group = c.core(among, meetings)
		return group, slices.Contains(group, true)
	}
	tooFew, enough := max(*guess-1, 0), max(*guess, 1)
	if _, sooner := found(tooFew); sooner {
		tooFew = 0
	}
	group, ok := found(enough)
	for ; !ok && enough < len(c.met); group, ok = found(enough) {
		tooFew, enough = enough, 4*enough
	}
	for enough = min(enough, len(c.met)); ok && enough-tooFew > 1; {
		middle := (tooFew + enough) / 2
		if earlier, exists := found(middle); exists {
			group, enough = earlier, middle
		} else {
			tooFew = middle
		}
	}
	*guess = enough
	return group
}

// core drops whoever has too few opponents in the group, until nobody has.
func (c *circles) core(among []bool, meetings int) []bool {
	group, count := slices.Clone(among), make([]int32, len(among))
	for _, m := range c.met[:min(meetings, len(c.met))] {
		if m.counts() && among[m.a] && among[m.b] {
			count[m.a]++
			count[m.b]++
		}
	}
	var dropped []int32
	for p := range group {
		if group[p] && count[p] < Witnesses {
			group[p], dropped = false, append(dropped, int32(p))
		}
	}
	for i := 0; i < len(dropped); i++ {
		for q := range c.opponents(dropped[i], meetings) {
			if count[q]--; group[q] && count[q] < Witnesses {
				group[q], dropped = false, append(dropped, q)
			}
		}
	}
	return group
}

// grow takes in whoever has met enough members, until nobody else has.
func (c *circles) grow(circle []bool) {
	var joined []int32
	for p, in := range circle {
		if in {
			joined = append(joined, int32(p))
		}
	}
	count := make([]int32, len(circle))
	for i := 0; i < len(joined); i++ {
		for q := range c.opponents(joined[i], len(c.met)) {
			if count[q]++; !circle[q] && count[q] >= Witnesses {
				circle[q], joined = true, append(joined, q)
			}
		}
	}
}

// days is a set of the last 128, by their ages.
type days [2]uint64

func (d *days) add(age int64) {
	if age >= 0 && age < 128 {
		d[age/64] |= 1 << (age % 64)
	}
}

// daysPlayed gives whoever has ever played at least one.
func daysPlayed(b *Book) []int64 {
	played, counts := make([]days, b.players), make([]int64, b.players)
	for i := range b.pairs {
		if p := &b.pairs[i]; len(p.entries) > 0 {
			for _, player := range [2]int32{p.a, p.b} {
				played[player], counts[player] = days{played[player][0] | p.days[0], played[player][1] | p.days[1]}, 1
			}
		}
	}
	for p, set := range played {
		counts[p] = max(counts[p], int64(bits.OnesCount64(set[0])+bits.OnesCount64(set[1])))
	}
	return counts
}
