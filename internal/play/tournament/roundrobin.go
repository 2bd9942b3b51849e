package tournament

import (
	"cmp"
	"slices"

	"github.com/logic-highlow/highlow/internal/play/tournament/matching"
)

// A roundRobin follows the circle method for as long as everybody is there. When
// players come and go, those who have the most games left are seated first.
//
// A game against an absent player is a walkover, so that it counts the same for all
// the others, whenever that player left.
type roundRobin struct{ *Tournament }

// heldRounds is how many rounds a paused player may miss before the walkovers begin.
const heldRounds = 2

// circleRounds is how many rounds that many players need to meet each other.
func circleRounds(players int) int { return players - 1 + players%2 }

func (roundRobin) merit(p *player) []int { return []int{p.points} }
func (roundRobin) tieBreaks() []tieBreak { return []tieBreak{headToHead, sonnebornBerger} }

func (r roundRobin) admitsLate() bool { return len(r.rounds) <= circleRounds(r.starters)/2 }

// overtime reports that the others have waited long enough for games to be made up.
func (r roundRobin) overtime() bool { return len(r.rounds) >= 2*circleRounds(len(r.field)) }

// unplayed lists the games that are left among players who are there, and the
// walkovers that are left for them. Who counts as there is up to the caller.
func (r roundRobin) unplayed(there func(*player) bool) (games, walkovers [][2]*player) {
	for i, a := range r.field {
		var met [MaxRoundRobin + 1]bool
		for _, table := range a.tables {
			if opponent := table.opponent(a); opponent != nil {
				met[opponent.seed] = true
			}
		}
		for _, b := range r.field[i+1:] {
			switch {
			case met[b.seed]:
			case there(a) != there(b):
				walkovers = append(walkovers, [2]*player{a, b})
			case there(a) && !r.overtime():
				games = append(games, [2]*player{a, b})
			}
		}
	}
	return games, walkovers
}

// left lists all that is still to be paired, if nobody else comes or goes.
func (r roundRobin) left() [][2]*player {
	there := (*player).active
	if r.shortHanded() { // The tournament waits for those who are paused.
		there = (*player).staying
	}
	games, walkovers := r.unplayed(there)
	return append(games, walkovers...)
}

func (r roundRobin) complete() bool { return len(r.left()) == 0 }

func (r roundRobin) planned() int {
	left := r.left()
	if len(left) == 0 {
		return len(r.rounds)
	}
	load := loads(left)
	busiest, busy := slices.Max(load[:]), 0
	for _, games := range load {
		busy += oneIf(games > 0)
	}
	tables := busy / 2
	return len(r.rounds) + max(busiest, (len(left)+tables-1)/tables)
}

// loads counts each seed's games.
func loads(games [][2]*player) (load [MaxRoundRobin + 1]int) {
	for _, game := range games {
		load[game[0].seed]++
		load[game[1].seed]++
	}
	return load
}

// onCircle reports that the circle method pairs those two in the next round.
// The top two seeds meet in its last.
func (r roundRobin) onCircle(game [2]*player) bool {
	size := circleRounds(len(r.field))
	a, b := game[0].seed-1, game[1].seed-1
	if b == size { // the one who stays put, while the others go round
		b = a
	}
	return (a+b+len(r.rounds))%size == 0
}

// held reports that a paused player may yet come back to play this game.
func (r roundRobin) held(p *player) bool {
	missed := 0
	for round := range r.rounds {
		missed += oneIf(p.tableIn(round+1) == nil)
	}
	return p.status == Paused && missed < heldRounds
}

func (r roundRobin) pair() [][]string {
	// Each weight outweighs all of the next kind in a round together.
	const perGame, perWalkover, onCircle = 1 << 20, 1 << 5, 1
	games, walkovers := r.unplayed((*player).active)
	if len(games) > 0 {
		walkovers = slices.DeleteFunc(walkovers, func(w [2]*player) bool { return r.held(w[0]) || r.held(w[1]) })
	}
	var weights [MaxRoundRobin][MaxRoundRobin]int64
	weigh := func(games [][2]*player, unit int) {
		load := loads(games)
		for _, game := range games {
			a, b := game[0].seed, game[1].seed
			weights[a-1][b-1] = int64(unit*(load[a]+load[b]) + onCircle*oneIf(r.onCircle(game)))
		}
	}
	weigh(games, perGame)
	weigh(walkovers, perWalkover)

	var seating [][]*player
	for i, mate := range matching.Heaviest(len(r.field), func(i, j int) int64 { return weights[i][j] }) {
		switch {
		case mate > i:
			seating = append(seating, []*player{r.field[i], r.field[mate]})
		case mate < 0 && r.field[i].active():
			seating = append(seating, []*player{r.field[i]})
		}
	}
	return topFirst(seating)
}

// topFirst puts the tables with the most points first, and those without a match last.
func topFirst(seating [][]*player) [][]string {
	interest := func(players []*player) int {
		if len(players) < 2 {
			return -2
		}
		if !players[0].active() || !players[1].active() {
			return -1
		}
		return players[0].points + players[1].points
	}
	slices.SortStableFunc(seating, func(a, b []*player) int { return cmp.Compare(interest(b), interest(a)) })
	tables := make([][]string, len(seating))
	for i, players := range seating {
		tables[i] = keys(players...)
	}
	return tables
}

func (r roundRobin) checkRound(tables [][]*player) error {
	games := 0
	for i, players := range tables {
		if !slices.ContainsFunc(players, (*player).active) {
			return refuse(whyInvalid, "table %d has no active player", i+1)
		}
		if len(players) < 2 {
			continue
		}
		games++
		if slices.ContainsFunc(players[0].tables, func(tb *table) bool { return tb.opponent(players[0]) == players[1] }) {
			return refuse(whyInvalid, "the players of table %d have already met", i+1)
		}
	}
	if games == 0 {
		return errNoMatch
	}
	return nil
}
