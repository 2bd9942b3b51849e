package peer

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// These tests play one match in several worlds, which differ only in what the
// honest side hides. What the curious side hears must look the same in all.

// outline is everything about frames but their hashes, points and signatures.
func outline(frames [][]byte) string {
	var text strings.Builder
	for _, data := range frames {
		frame, _ := wire.Parse(data)
		fmt.Fprintln(&text, frame.Type, len(data))
		var m wire.Message
		var note wire.Note
		switch {
		case frame.Decode(&m) == nil:
			fmt.Fprintf(&text, "%d %v %s %q %d %d %x\n", m.Number, m.State, m.Kind, m.Action, len(m.Value), len(m.Points), m.Cards)
		case frame.Decode(&note) == nil:
			fmt.Fprintln(&text, note)
		case frame.Type == wire.TypeHello:
			fmt.Fprintf(&text, "%x\n", frame.Body)
		}
	}
	return text.String()
}

// tattle is the control: a peer whose chatter depends on its secret.
func (r *rogue) tattle(secret bool) {
	if secret {
		r.victimDoes(Command{Kind: CommandEmote, Emote: "nice"})
	}
}

// comeBackWithNothing has the honest side send all that it ever sent again.
func (r *rogue) comeBackWithNothing() {
	r.greetWith(func(frames [][]byte) [][]byte { return append(frames[:2], r.proofOf(nil)) })
	r.heard = append(r.heard, r.victim.outbox...)
}

func TestCuriousPeerHearsTheSameForEveryRanking(t *testing.T) {
	t.Parallel()
	for seat := range game.Seat(2) {
		for _, tattles := range []bool{false, true} {
			outlines := map[string]bool{}
			for n, rankings := 0, 1; n < rankings && (n < 2 || !tattles && !testing.Short()); n++ {
				r := newRogue(t, 1, oneSet, seat)
				r.advanceUntil(func() bool { return r.victim.latest().View.Phase == game.PhaseRank })
				legal := r.victim.latest().View.Legal
				rankings = len(legal)
				r.victimDoes(Command{Kind: CommandAct, Action: legal[n]})
				r.tattle(tattles && n == 1)
				r.crashVictim()
				r.comeBackWithNothing()
				outlines[outline(r.heard)] = true
			}
			if leaks := len(outlines) > 1; leaks != tattles {
				t.Errorf("seat %d hears %d different things; the control is %t", seat, len(outlines), tattles)
			}
		}
	}
}

// useIn deals the first deck of a match anew from the honest side's seed, and
// plays until that side has used item. It reports false if that does not happen.
func useIn(t *testing.T, p cheatPoint, seed digest.Hash, item game.Item) (*rogue, bool) {
	r := p.reach(t)
	r.advanceUntil(func() bool { return r.owes() == wire.Reveal && r.state().Phase() == game.PhaseRank })
	r.victim.secret = seed[:] // its ranking is revealed, and the deck's seed is yet to come from this
	r.advanceUntil(func() bool { return r.victim.latest().View.Phase == game.PhasePlay })
	use := game.Action{Kind: game.Use, Item: item}
	if !slices.Contains(r.victim.latest().View.Legal, use) {
		return r, false
	}
	r.victimDoes(Command{Kind: CommandAct, Action: use})
	return r, r.advanceUntil(r.victimMayChoose)
}

func TestCuriousPeerHearsTheSameWhateverIsFaceDown(t *testing.T) {
	if testing.Short() {
		t.Skip("long sweeps are left out with -short")
	}
	t.Parallel()
	for seat := range game.Seat(2) {
		for _, item := range []game.Item{game.XRay, game.VoidScan, game.Trace, game.Scramble} {
			p := cheatPoint{settings: cheatSettings[0], seat: seat}
			for _, used := useIn(t, p, digest.Hash{}, item); !used; _, used = useIn(t, p, digest.Hash{}, item) {
				if p.seed++; p.seed > 300 {
					t.Fatalf("no match begins with %v", item)
				}
			}
			// Two worlds with one first card, and other cards behind it.
			var pair [2]*rogue
			byBase := map[game.Card]*rogue{}
			for n := 0; pair[0] == nil || pair[0].peek(1) == pair[1].peek(1); n++ {
				r, _ := useIn(t, p, digest.Sum("world", digest.Int(n)), item)
				base := r.victim.latest().View.Base
				pair, byBase[base] = [2]*rogue{byBase[base], r}, r
			}
			heard := func(tattles bool) (outlines [2]string) {
				for i, r := range pair {
					r.tattle(tattles && r.peek(1) > pair[1-i].peek(1))
					r.comeBackWithNothing()
					outlines[i] = outline(r.heard)
				}
				return outlines
			}
			if outlines := heard(false); outlines[0] != outlines[1] {
				t.Errorf("seat %d, %v: it hears\n%s\nor\n%s", seat, item, outlines[0], outlines[1])
			}
			if outlines := heard(true); outlines[0] == outlines[1] {
				t.Errorf("seat %d, %v: the control goes unnoticed", seat, item)
			}
		}
	}
}
