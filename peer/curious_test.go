package peer

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gtank/ristretto255"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// A snoop keeps to the protocol, and tries its own secrets on all that it gets.
// That nothing cleverer works rests on SHA-256 and on decisional Diffie-Hellman.
// Its arithmetic follows docs/protocol.md, and not package deck.
type snoop struct {
	ledger *ledger.Ledger // its own, of the messages so far
	seat   game.Seat
	secret []byte

	values   [][]byte          // everything of a secret's size that it has
	points   map[string]string // each point that it has met or made, and where
	findings []string
}

func curiousFace(card int) *ristretto255.Element {
	face, _ := ristretto255.NewIdentityElement().SetUniformBytes(digest.Wide("card", digest.Int(card)))
	return face
}

func newSnoop(t testing.TB, s *session, greetings [][]byte) *snoop {
	l, err := ledger.New(s.ledger.View().Hellos, game.Nobody)
	if err != nil {
		t.Fatal(err)
	}
	n := &snoop{ledger: l, seat: s.seat, secret: s.secret, points: map[string]string{}}
	n.values = [][]byte{make([]byte, digest.Size), s.secret, new(l.View().Match)[:]}
	for _, h := range l.View().Hellos {
		n.values = append(n.values, h.Nonce[:], h.Key[:])
	}
	for _, data := range greetings {
		if frame, _ := wire.Parse(data); frame.Type == wire.TypeChallenge {
			n.values = append(n.values, frame.Body)
		}
	}
	for card := 1; card <= game.NumCards; card++ {
		n.points[string(curiousFace(card).Bytes())] = fmt.Sprint("card ", card)
	}
	return n
}

func (n *snoop) found(format string, args ...any) {
	n.findings = append(n.findings, fmt.Sprintf(format, args...))
}

func (n *snoop) derive(secret []byte, seat game.Seat, number int) []byte {
	derived := digest.Derive(secret, "secret", new(n.ledger.View().Match)[:], digest.Int(seat), digest.Int(number))
	return derived[:]
}

// take studies the next message of the match, and then applies it.
func (n *snoop) take(m *ledger.Message) {
	l, seat := n.ledger, game.Seat(m.Seat)
	if seat != n.seat && m.Kind == wire.Reveal {
		n.guess(l.Account(seat).Sealed, new(l.View().State).AppendLegal(nil, seat))
	} else if seat != n.seat && m.Kind == wire.Seed {
		n.guess(l.Account(seat).Seeded, nil)
	}
	if len(m.Value) > 0 {
		n.values = append(n.values, m.Value)
	}
	n.unmask(m)
	_ = l.Add(m)
}

// guess tries, at the last moment, to open a commitment: with each value as the
// nonce or seed, and as the secret that they come from.
func (n *snoop) guess(commit *ledger.Message, actions []game.Action) {
	payloads := []string{""}
	for _, a := range actions {
		payloads = append(payloads, a.String())
	}
	for _, value := range n.values {
		for _, secret := range [][]byte{value, n.derive(value, game.Seat(commit.Seat), commit.Number)} {
			for _, payload := range payloads {
				if bytes.Equal(commit.Value, ledger.Commitment(n.ledger.View().Match, commit.Seat, commit.Number, secret, payload)) {
					n.found("it opens the commitment of a %s to %q", commit.Kind, payload)
				}
			}
		}
	}
}

// unmaskers returns what undoes each run of its own keys for the open deck.
func (n *snoop) unmaskers() (inverses []*ristretto255.Scalar) {
	d, seeded := n.ledger.View().Deck, n.ledger.Account(n.seat).Seeded
	if seeded == nil {
		return nil
	}
	seed := n.derive(n.secret, n.seat, seeded.Number)
	var runs []*ristretto255.Scalar
	for k := range d.Shuffles() + 1 {
		key, _ := ristretto255.NewScalar().SetUniformBytes(digest.Wide("key", seed, digest.Int(k)))
		for _, run := range runs {
			run.Multiply(run, key)
		}
		runs = append(runs, key)
		for _, run := range runs {
			inverses = append(inverses, ristretto255.NewScalar().Invert(run))
		}
	}
	return inverses
}

// unmask takes its keys off the opponent's points. Those of a pass must lead to
// nothing that it has met, or it could follow a card through the shuffle. Shares
// must lead to as many cards as the rules show it.
func (n *snoop) unmask(m *ledger.Message) {
	theirs, cards := game.Seat(m.Seat) != n.seat, 0
	var inverses []*ristretto255.Scalar
	if theirs && len(m.Points) > 0 {
		inverses = n.unmaskers()
	}
	for encoded := range slices.Chunk(m.Points, 32) {
		point, _ := ristretto255.NewIdentityElement().SetCanonicalBytes(encoded)
		forms := [][]byte{encoded}
		for _, inverse := range inverses {
			forms = append(forms, ristretto255.NewIdentityElement().ScalarMult(inverse, point).Bytes())
		}
		for _, form := range forms {
			switch where, met := n.points[string(form)]; {
			case !met:
				n.points[string(form)] = fmt.Sprintf("seat %d's message %d", m.Seat, m.Number)
			case theirs && m.Kind == wire.Pass:
				n.found("it follows a point of a pass to %s", where)
			case theirs && strings.HasPrefix(where, "card"):
				cards++
			}
		}
	}
	if due := n.cardsDue(m); theirs && cards != due {
		n.found("a %s shows it %d cards where the rules show %d", m.Kind, cards, due)
	}
}

func (n *snoop) cardsDue(m *ledger.Message) int {
	state := n.ledger.View().State
	if action, err := game.ParseAction(m.Action); m.Kind == wire.Act && err == nil {
		_ = state.Apply(game.Seat(m.Seat), action, nil)
	}
	if need := state.Need(); need.Kind == game.NeedOpen || need.Kind == game.NeedLook && need.Seat == n.seat && m.Kind == wire.Share {
		return len(slices.Collect(need.Slots.All()))
	}
	return 0
}

// snoopOn studies a match with the secrets of s.
func snoopOn(t testing.TB, s *session, file []byte, greetings [][]byte) []string {
	n := newSnoop(t, s, greetings)
	for _, m := range messagesOf(t, file) {
		n.take(m)
	}
	return n.findings
}

// secretsSent looks through every byte heard for the secrets that the honest
// side has yet to reveal.
func (r *rogue) secretsSent() (findings []string) {
	v := r.victim
	secrets := map[string][]byte{"key": v.key.Seed(), "secret": v.secret, "seed": v.unrevealedSeed()}
	if last := len(r.theirs()) - 1; last >= 0 && r.theirs()[last].Kind == wire.Commit {
		secrets["nonce"] = v.secretFor(last)
	}
	for name, secret := range secrets {
		if secret != nil && slices.ContainsFunc(r.heard, func(frame []byte) bool { return bytes.Contains(frame, secret) }) {
			findings = append(findings, "it was sent the "+name)
		}
	}
	return findings
}

func TestCuriousPeerOpensNothingEarly(t *testing.T) {
	if testing.Short() {
		t.Skip("long sweeps are left out with -short")
	}
	t.Parallel()
	for seat := range game.Seat(2) {
		for _, p := range cheatMatches(t, seat) {
			r := p.reach(t)
			for ; r.advance(); p.moves++ {
				if r.state().Phase() == game.PhaseItem || p.moves < 4 {
					r.crashVictim()
				}
				if findings := r.secretsSent(); findings != nil {
					t.Fatalf("%v: %q", p, findings)
				}
			}
			if findings := snoopOn(t, r.me, r.victim.Record(), r.heard); findings != nil {
				t.Errorf("%v: %q", p, findings)
			}
			checkChanceIsFresh(t, r.view())
		}
	}
}

// Both know the shared stream, so nobody may choose between its key and a draw.
func checkChanceIsFresh(t *testing.T, v ledger.View) {
	for _, m := range v.Moments {
		if m.State.Need().Kind != game.NeedChance {
			continue
		}
		for seat, count := range m.After {
			if last := v.Chains[seat][count-1]; last.Kind != wire.Reveal {
				t.Errorf("a draw in phase %v follows a %s, whose sender could foresee it", m.State.Phase(), last.Kind)
			}
		}
	}
}

// The controls: here the rogue is a careless peer, and its opponent snoops.
func TestCuriousPeerFindsRealLeaks(t *testing.T) {
	t.Parallel()
	dealing := allOf(owing(wire.Pass), func(r *rogue) bool { return !r.holdsSeed() })
	for want, leak := range map[string]cheat{
		`commitment of a commit to "rank`: {"it uses one nonce twice", func(r *rogue) bool {
			return r.owes() == wire.Commit && r.state().Phase() == game.PhaseRank
		}, func(r *rogue) {
			m, nonce := r.honest(), r.earlier(wire.Reveal).Value
			m.Value = r.me.commitment(m.Number, nonce, r.sealed)
			r.post(m)
			r.advanceUntil(func() bool { return r.owes() == wire.Reveal })
			m = r.honest()
			m.Value = nonce
			r.post(m)
		}},
		"commitment of a pass": {"its seed is its hello's nonce", dealing, func(r *rogue) {
			r.shuffleWith(r.me.hello.Nonce, r.me.hello.Nonce)
		}},
		"follows a point of a pass to seat": {"it reshuffles without a new key", allOf(owing(wire.Pass), (*rogue).holdsSeed), func(r *rogue) {
			m := r.honest()
			before := r.me.ledger.Account(1).Seeded.Points
			if r.seat == 1 {
				before = r.theirs()[len(r.theirs())-1].Points
			}
			m.Points = before[len(before)-len(m.Points):]
			r.post(m)
		}},
		"shows it 2 cards": {"it shares a slot too many", owing(wire.Open), func(r *rogue) {
			m := r.honest()
			m.Points = append(m.Points, r.me.openHand().Shares([]int{r.otherHidden(r.need().Slots)})...)
			r.post(m)
		}},
	} {
		for seat := range game.Seat(2) {
			var r *rogue
			for seed := uint64(0); r == nil || !r.advanceUntil(func() bool { return leak.when(r) }); seed++ {
				r = newRogue(t, seed, oneSet, seat)
			}
			leak.try(r)
			r.behave()
			if findings := snoopOn(t, r.victim.session, r.victim.Record(), nil); !strings.Contains(strings.Join(findings, "\n"), want) {
				t.Errorf("seat %d, %s: the snoop finds only %q", seat, leak.name, findings)
			}
		}
	}
	r := newRogue(t, 1, oneSet, 0)
	r.advanceUntil(func() bool { return r.owes() == wire.Act })
	r.victim.sendNote("debug", string(r.victim.unrevealedSeed()))
	r.flush(1)
	if r.listen(); r.secretsSent() == nil {
		t.Error("a seed in a note is not found")
	}
}
