package rating

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
)

const (
	// maxCircles bounds the search, however many a stranger founds.
	maxCircles = 32
	// establishedDays of play tell a club from a host's trial.
	establishedDays = 3
)

// circles finds whose ratings are settled. Keys are free, so a number of opponents
// proves nothing; what counts is that they belong to the club.
//
// A circle is founded by the first players who have each met [Witnesses] others of them,
// and takes in whoever meets that many of its members. The club is the first circle, with
// any that invited players found. Only a larger one takes its place, and only while it
// is not established.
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

func (c *circles) settle(b *Book, roleOf func(int32) Role) []bool {
	barred, invited := make([]bool, b.players), make([]bool, b.players)
	for p := 0; roleOf != nil && p < b.players; p++ {
		role := roleOf(int32(p))
		barred[p], invited[p] = role == Barred, role == Invited
	}
	c.list(b, barred)
	c.index(b.players)
	club := c.leading(activityOf(b))
	grew := false
	for p, in := range c.core(invited, len(c.met)) {
		if in && !club[p] {
			club[p], grew = true, true
		}
	}
	if grew {
		c.grow(club)
	}
	return club
}

func (c *circles) leading(players []activity) []bool {
	leader, left := make([]bool, len(players)), make([]bool, len(players))
	var lead activity
	unclaimed := 0
	for p := range left {
		left[p], unclaimed = true, unclaimed+players[p].players
	}
	for i := range maxCircles {
		if i > 0 && (lead.days.count() >= establishedDays || unclaimed <= lead.players) {
			break
		}
		circle := c.founders(left, &c.founded[i])
		if !slices.Contains(circle, true) {
			break
		}
		c.grow(circle)
		var own activity
		for p, in := range circle {
			if in && left[p] {
				left[p], own = false, activity{own.players + players[p].players, own.days.with(players[p].days)}
			}
		}
		if unclaimed -= own.players; i == 0 || own.players > lead.players {
			leader, lead = circle, own
		}
	}
	return leader
}

func (c *circles) list(b *Book, barred []bool) {
	for i := len(c.met); i < len(b.pairs); i++ {
		c.met = append(c.met, meeting{pair: int32(i)})
	}
	for i := range c.met {
		m := &c.met[i]
		p := &b.pairs[m.pair]
		if m.time, m.a, m.b = p.first, p.a, p.b; len(p.entries) == 0 || barred[p.a] || barred[p.b] {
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

func (d *days) with(other days) days { return days{d[0] | other[0], d[1] | other[1]} }

func (d *days) count() int { return bits.OnesCount64(d[0]) + bits.OnesCount64(d[1]) }

// An activity is how many have played in those days, and on which.
type activity struct {
	players int
	days    days
}

// activityOf returns each player's. A result without a date is taken to be recent.
func activityOf(b *Book) []activity {
	all := make([]activity, b.players)
	for i := range b.pairs {
		if p := &b.pairs[i]; p.days != (days{}) || p.first == 0 {
			all[p.a], all[p.b] = activity{1, all[p.a].days.with(p.days)}, activity{1, all[p.b].days.with(p.days)}
		}
	}
	return all
}
