package tournament

import (
	"slices"

	"github.com/logic-highlow/highlow/internal/play/tournament/matching"
)

type swiss struct{ *Tournament }

func (swiss) merit(p *player) []int { return []int{p.points} }
func (swiss) tieBreaks() []tieBreak { return []tieBreak{buchholz, sonnebornBerger} }

// planned counts those who have withdrawn too, so that nobody can cut a tournament
// short by leaving it.
func (s swiss) planned() int {
	if s.plan.Rounds == 0 {
		return roundsToFindWinner(len(s.field))
	}
	return min(s.plan.Rounds, len(s.field)-1)
}

func (s swiss) complete() bool { return len(s.rounds) >= s.planned() }

// admitsLate also holds where the newcomer is the opponent that a round was cut for.
func (s swiss) admitsLate() bool { return !s.complete() || len(s.rounds) < s.plan.Rounds }

// checkRound also refuses a round that was paired before somebody came or went.
func (s swiss) checkRound(tables [][]*player) error {
	tableSize := make([]int, len(s.field)+1) // by seed
	for i, players := range tables {
		if len(players) == 0 || !players[0].active() || !players[len(players)-1].active() {
			return refuse(whyInvalid, "table %d is not of active players", i+1)
		}
		for _, p := range players {
			tableSize[p.seed] = len(players)
		}
	}
	active := s.activePlayers()
	odd := slices.DeleteFunc(slices.Clone(active), func(p *player) bool { return tableSize[p.seed] == 2 })
	switch {
	case len(odd) == len(active):
		return errNoMatch
	case len(odd) == 0:
		return nil
	case len(odd) > 1:
		return refuse(whyInvalid, "the round leaves %d players without an opponent", len(odd))
	}
	if p := odd[0]; p.idle > leastIdle(active) || tableSize[p.seed] != oneIf(p.idle == 0) {
		return refuse(whyInvalid, "everybody must have one bye before anybody sits out, and nobody two")
	}
	return nil
}

func (s swiss) activePlayers() []*player {
	return slices.DeleteFunc(slices.Clone(s.field), func(p *player) bool { return !p.active() })
}

func leastIdle(players []*player) int {
	return slices.MinFunc(players, func(a, b *player) int { return a.idle - b.idle }).idle
}

func (s swiss) pair() [][]string {
	d := newDraw(s.activePlayers())
	mates := matching.Cheapest(d.size, d.cost)
	mates = d.avoidCorner(mates, s.planned()-len(s.rounds)-1)

	var tables, bye [][]string
	for i, p := range d.players {
		switch mate := mates[i]; {
		case mate == len(d.players):
			if p.idle == 0 { // or else the player sits out
				bye = append(bye, keys(p))
			}
		case mate > i:
			tables = append(tables, keys(p, d.players[mate]))
		}
	}
	return append(tables, bye...)
}

// A draw prices each possible table of one round. Players are known by their place,
// from 0. In an odd field there is one more place, and its mate has the bye.
type draw struct {
	players   []*player // the active ones, by points and then by seed
	size      int       // of places
	met       [][]uint8 // how often two places have shared a table
	ideal     []int     // each place's mate, if nobody had met or had a bye
	leastIdle int
}

// What a table costs. Each kind outweighs all that a round can have of the next.
const (
	costOutOfTurn = 1 << 50 // a bye for somebody who has had more than another
	costRepeat    = 1 << 44 // for each earlier meeting
	costHighBye   = 1 << 39 // for each point of the player who has the bye
	costGap       = 1 << 21 // for the square of the difference in points
	costOffIdeal  = 1       // for each place between a player's mate and the ideal one
)

func newDraw(active []*player) *draw {
	d := &draw{players: active, size: len(active) + len(active)%2, leastIdle: leastIdle(active)}
	slices.SortStableFunc(d.players, func(a, b *player) int { return b.points - a.points })

	places := make(map[*player]int, len(d.players))
	for i, p := range d.players {
		places[p] = i
	}
	for _, p := range d.players {
		met := make([]uint8, len(d.players))
		for _, table := range p.tables {
			if j, ok := places[table.opponent(p)]; ok {
				met[j]++
			}
		}
		d.met = append(d.met, met)
	}
	d.ideal = idealMates(d.players)
	return d
}

// idealMates sets the top half of each group of equal points against its bottom half.
// The last of an odd group meets the first of the next, or has the bye.
func idealMates(players []*player) []int {
	ideal := make([]int, len(players)+len(players)%2)
	for first := 0; first < len(players); {
		end := first
		for end < len(players) && players[end].points == players[first].points {
			end++
		}
		half := (end - first) / 2
		for i := first; i < first+half; i++ {
			ideal[i], ideal[i+half] = i+half, i
		}
		if (end-first)%2 == 1 {
			ideal[end-1], ideal[end] = end, end-1
			end++
		}
		first = end
	}
	return ideal
}

// cost takes i < j.
func (d *draw) cost(i, j int) int64 {
	p := d.players[i]
	cost := costOffIdeal * int64(abs(d.ideal[i]-j)+abs(d.ideal[j]-i))
	if j == len(d.players) {
		return cost + costHighBye*int64(p.points) + costOutOfTurn*int64(oneIf(p.idle > d.leastIdle))
	}
	gap := int64(p.points - d.players[j].points)
	return cost + costGap*gap*gap + costRepeat*int64(d.met[i][j])
}
