package tournament

import (
	"math/bits"
	"slices"
)

// A knockout's bracket is fixed at the start. Its final is the round numbered depth,
// and a longer final's other matches are the rounds after it.
type knockout struct{ *Tournament }

// roundsToFindWinner is how often that many players must be halved to leave one.
func roundsToFindWinner(players int) int { return bits.Len(uint(max(players, 1) - 1)) }

func (k knockout) depth() int { return roundsToFindWinner(len(k.field)) }

func (knockout) admitsLate() bool      { return false }
func (knockout) tieBreaks() []tieBreak { return nil }

// finalScore counts a player's wins in the final.
func (k knockout) finalScore(p *player) (wins int) {
	for round := k.depth(); round <= len(k.rounds); round++ {
		wins += oneIf(p.tableIn(round).outcome(p) == Won)
	}
	return wins
}

// finalLeft is the fewest matches that can still decide the final. It is the best of
// 2×Final-1, so that it ends even if nobody wins some of them.
func (k knockout) finalLeft() int {
	if len(k.rounds) < k.depth() || len(k.rounds) == 0 {
		return k.plan.Final
	}
	final := k.latest()[0]
	if final.bye() {
		return 0
	}
	played := len(k.rounds) - k.depth() + oneIf(final.State == Done && final.Reason != Cancelled)
	left := 2*k.plan.Final - 1 - played
	lead := abs(k.finalScore(final.seated[0]) - k.finalScore(final.seated[1]))
	if left <= 0 || lead > left {
		return 0
	}
	return (left-lead)/2 + 1
}

func abs(n int) int { return max(n, -n) }

func (k knockout) planned() int {
	over := max(len(k.rounds)-oneIf(k.undone > 0), k.depth()-1)
	return max(len(k.rounds), over+k.finalLeft())
}

// beaten reports that the player is out. Both are, after a final that ends level.
func (k knockout) beaten(p *player) bool {
	last := p.tableIn(len(p.tables))
	switch {
	case last == nil || last.bye() || last.State != Done:
		return false
	case last.round < k.depth():
		return last.outcome(p) == Lost
	}
	return k.finalLeft() == 0 && k.finalScore(p) <= k.finalScore(last.opponent(p))
}

// complete also holds once all but one have been beaten or have withdrawn.
func (k knockout) complete() bool {
	return k.finalLeft() == 0 || len(k.rounds) > 0 && k.turnout().staying == 1
}

func (k knockout) merit(p *player) []int {
	if len(k.rounds) == 0 {
		return []int{oneIf(p.staying())}
	}
	reached := min(len(p.tables), k.depth())
	if reached < k.depth() && p.tableIn(reached).Winner == p.key {
		reached++
	}
	in := !k.beaten(p)
	return []int{oneIf(in && (p.staying() || k.finalLeft() == 0)), reached, oneIf(in), k.finalScore(p)}
}

func (k knockout) pair() [][]string {
	var tables [][]string
	for _, players := range k.bracket() {
		tables = append(tables, keys(players...))
	}
	return tables
}

func (k knockout) checkRound(tables [][]*player) error {
	if !slices.EqualFunc(tables, k.bracket(), slices.Equal) {
		return refuse(whyInvalid, "the round does not follow the bracket")
	}
	return nil
}

// bracket seats the next round.
func (k knockout) bracket() [][]*player {
	var slots []*player
	switch {
	case len(k.rounds) == 0:
		for _, seed := range bracketOrder(k.depth()) {
			slots = append(slots, nil)
			if seed <= len(k.field) {
				slots[len(slots)-1] = k.field[seed-1]
			}
		}
	case len(k.rounds) >= k.depth():
		return [][]*player{k.latest()[0].seated}
	default:
		for _, table := range k.latest() {
			slots = append(slots, k.known[table.Winner])
		}
	}
	tables := make([][]*player, len(slots)/2)
	for i, p := range slots {
		if p != nil {
			tables[i/2] = append(tables[i/2], p)
		}
	}
	return tables
}

// bracketOrder lists the seeds from the top of a bracket to its foot, so that the
// best meet as late as they can: 1 8 4 5 2 7 3 6.
func bracketOrder(depth int) []int {
	order := []int{1}
	for range depth {
		var wider []int
		for _, seed := range order {
			wider = append(wider, seed, 2*len(order)+1-seed)
		}
		order = wider
	}
	return order
}
