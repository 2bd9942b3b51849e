package peer

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

var everyCheat = flag.Bool("every-cheat", false, "try each cheat at every point where it applies, and forge many more records")

// cheatSettings are the kinds of match in which cheats and peeks are tried.
var cheatSettings = []game.Settings{
	{Sets: 1},
	{Sets: 1, Draft: draft.Alternating},
	{Format: game.FormatZ},
}

// A cheatPoint is a number of honest moves into a seeded match.
type cheatPoint struct {
	settings game.Settings
	seed     uint64
	seat     game.Seat
	moves    int
	stage    string // what the rules need there, and what the rogue owes
}

func (p cheatPoint) String() string {
	return fmt.Sprintf("seat %d, %v %v, seed %d, move %d, %s", p.seat, p.settings.Format, p.settings.Draft, p.seed, p.moves, p.stage)
}

func (p cheatPoint) reach(t testing.TB) *rogue {
	r := newRogue(t, p.seed, Settings{Settings: p.settings}, p.seat)
	for range p.moves {
		r.advance()
	}
	return r
}

// stageName tells apart the points at which the protocol does different things.
func (r *rogue) stageName() string {
	v := r.view()
	name := fmt.Sprintf("%v owing %q", v.State.Phase(), r.owes())
	if v.Deck == nil && r.earlier(wire.Seed) != nil {
		return name + " again"
	}
	if r.decided() {
		return name + " at the end"
	}
	if v.State.Phase() == game.PhaseItem {
		for _, m := range slices.Backward(v.Moments) {
			if by := slices.IndexFunc(m.Actions[:], func(a game.Action) bool { return a.Kind == game.Use }); by >= 0 {
				return fmt.Sprintf("%s for seat %d's %v", name, by, m.Actions[by].Item)
			}
		}
	}
	return name
}

// cheatMatches returns the start of a few matches that between them reach every
// stage, and in which each seat uses each item that needs the dealer.
func cheatMatches(t testing.TB, seat game.Seat) (matches []cheatPoint) {
	for i, settings := range cheatSettings {
		matches = append(matches, cheatPoint{settings: settings, seed: uint64(i), seat: seat})
	}
	withSecondDraft := cheatPoint{settings: cheatSettings[0], seat: seat}
	withSecondDraft.settings.Sets = 2
	matches = append(matches, withSecondDraft)

	type use struct {
		seat int
		item game.Item
	}
	missing := map[use]bool{}
	for _, item := range []game.Item{game.XRay, game.VoidScan, game.Trace, game.Leak, game.Swap, game.Scramble, game.Backdoor} {
		missing[use{0, item}], missing[use{1, item}] = true, true
	}
	for seed := uint64(100); len(missing) > 0; seed++ {
		if seed > 300 {
			t.Fatalf("no match holds %v", missing)
		}
		p, before := cheatPoint{settings: cheatSettings[0], seed: seed, seat: seat}, len(missing)
		r := p.reach(t)
		r.behave()
		for _, m := range r.view().Moments {
			for user, action := range m.Actions {
				if action.Kind == game.Use && m.State.Phase() == game.PhaseItem {
					delete(missing, use{user, action.Item})
				}
			}
		}
		if len(missing) < before {
			matches = append(matches, p)
		}
	}
	return matches
}

// pointsOf returns, for each cheat, where seat can try it: at every point of the
// first match, and at each stage of the others that is new for their format.
func pointsOf(t *testing.T, cheats []cheat, seat game.Seat) [][]cheatPoint {
	points := make([][]cheatPoint, len(cheats))
	seen := map[string]bool{}
	for n, p := range cheatMatches(t, seat) {
		for r := p.reach(t); r.victim.result == nil; p.moves++ {
			p.stage = r.stageName()
			for i, c := range cheats {
				if key := c.name + p.stage + p.settings.Format.String(); (n == 0 || !seen[key]) && c.when(r) {
					seen[key] = true
					points[i] = append(points[i], p)
				}
			}
			if !r.advance() {
				t.Fatalf("%v: an honest match hangs", p)
			}
		}
	}
	return points
}

// sample keeps the earliest point of one stage: early ones cost least.
func sample(points []cheatPoint, rng *rand.Rand) []cheatPoint {
	slices.SortStableFunc(points, func(a, b cheatPoint) int { return a.moves - b.moves })
	seen := map[string]bool{}
	points = slices.DeleteFunc(points, func(p cheatPoint) bool {
		defer func() { seen[p.stage] = true }()
		return seen[p.stage]
	})
	rng.Shuffle(len(points), func(i, j int) { points[i], points[j] = points[j], points[i] })
	return points[:min(1, len(points))]
}

func TestCheatsNeverWin(t *testing.T) {
	if testing.Short() {
		t.Skip("long sweeps are left out with -short")
	}
	t.Parallel()
	cheats := allCheats()
	points := [2][][]cheatPoint{pointsOf(t, cheats, 0), pointsOf(t, cheats, 1)}
	var tries atomic.Int64
	t.Cleanup(func() {
		t.Logf("%d cheats, tried %d times", len(cheats), tries.Load())
	})
	for i, c := range cheats {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			chosen := slices.Concat(points[0][i], points[1][i])
			if len(chosen) == 0 {
				t.Fatal("it applies nowhere")
			}
			if rng := rand.New(rand.NewPCG(uint64(i), 0)); !*everyCheat {
				chosen = slices.Concat(sample(points[0][i], rng), sample(points[1][i], rng))
			}
			for n, p := range chosen {
				tries.Add(1)
				if !t.Run(p.String(), func(t *testing.T) {
					r := p.reach(t)
					if (i+n)%4 == 3 {
						r.crashVictim()
					}
					c.try(r)
					r.settled()
				}) {
					return
				}
			}
		})
	}
}
