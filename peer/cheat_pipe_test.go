package peer

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"slices"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// greetWith opens a pipe, and sends a hello, a challenge and a proof as change
// leaves them.
func (r *rogue) greetWith(change func(frames [][]byte) [][]byte) {
	r.open()
	r.listen()
	for _, frame := range change(r.me.out.Frames) {
		if r.inject(r.seat.Other(), frame); r.victim.last.ClosePipe {
			return
		}
	}
}

func (r *rogue) proofOf(last []byte) []byte {
	return wire.Sign(&wire.Proof{Last: last}, r.me.key, r.me.handshake.scope(r.seat)).Bytes()
}

func pipeCheats() []cheat {
	nonsense := func(name string, frame []byte) cheat {
		return cheat{name, anywhere, func(r *rogue) { r.shruggedFrame(frame) }}
	}
	greet := func(name string, when func(*rogue) bool, change func(r *rogue, frames [][]byte) [][]byte) cheat {
		return cheat{name, when, func(r *rogue) {
			r.shrugged(func() { r.greetWith(func(frames [][]byte) [][]byte { return change(r, frames) }) })
		}}
	}
	prove := func(name string, when func(*rogue) bool, proof func(r *rogue) []byte) cheat {
		return greet(name, when, func(r *rogue, frames [][]byte) [][]byte { return append(frames[:2], proof(r)) })
	}
	inTheirName := func(r *rogue) wire.Message {
		m := r.blank(wire.Resign)
		m.Seat, m.Number, m.Prev, m.Ack = int(r.seat.Other()), len(r.theirs()), m.Ack, m.Prev
		return m
	}
	return []cheat{
		nonsense("send deeply nested arrays", bytes.Repeat([]byte{0x93}, MaxFrame)),
		nonsense("declare an endless body", []byte("\x93\xa7message\xc6\xff\xff\xff\xff")),
		nonsense("send an empty frame", nil),
		{"sign an oversized message", anywhere, func(r *rogue) {
			m := r.blank(wire.Pass)
			m.Points = make([]byte, MaxFrame)
			r.shruggedFrame(r.sign(r.seat, m))
		}},
		{"replay a note of another pipe", anywhere, func(r *rogue) {
			r.me.sendNote(wire.Emote, "gg")
			note := r.me.out.Frames[0]
			r.dial()
			r.shruggedFrame(note)
		}},
		greet("come back with another hello", anywhere, func(r *rogue, frames [][]byte) [][]byte {
			h := r.me.hello.Hello
			h.Nonce[0]++
			return append([][]byte{wire.Sign(&h, r.me.key, digest.Hash{}).Bytes()}, frames[1:]...)
		}),
		greet("smuggle bytes in a challenge", anywhere, func(_ *rogue, frames [][]byte) [][]byte {
			return [][]byte{frames[0], wire.Frame{Type: wire.TypeChallenge, Body: make([]byte, digest.Size), Signature: []byte{1}}.Bytes()}
		}),
		greet("send a message without a proof", anywhere, func(r *rogue, frames [][]byte) [][]byte {
			return append(frames[:2], r.sign(r.seat, r.parting(wire.Resign)))
		}),
		greet("pass off a move as a challenge", anywhere, func(r *rogue, frames [][]byte) [][]byte {
			m := inTheirName(r)
			return [][]byte{frames[0], wire.Frame{Type: wire.TypeChallenge, Body: wire.Sign(&m, r.me.key, r.view().Match).Body}.Bytes()}
		}),
		{"pass off a move's id as a challenge", anywhere, func(r *rogue) {
			m := inTheirName(r)
			move := wire.Sign(&m, r.me.key, r.view().Match)
			id := move.ID(r.view().Match)
			r.greetWith(func(frames [][]byte) [][]byte {
				return [][]byte{frames[0], wire.Frame{Type: wire.TypeChallenge, Body: id[:]}.Bytes()}
			})
			proof, _ := wire.Parse(r.victim.outbox[0])
			move.Signature = proof.Signature
			if report := mustVerify(r.t, fileOf(append(framesOf(r.t, r.victim.saved.Record), move.Bytes()))); report.Verdict != Corrupt {
				r.t.Fatalf("the proof passes for a resignation: %+v", report)
			}
			r.dial()
			r.shruggedFrame(move.Bytes())
		}},
		{"replay a greeting of another pipe", anywhere, func(r *rogue) {
			var old [][]byte
			r.greetWith(func(frames [][]byte) [][]byte { old = slices.Clone(frames); return frames })
			r.shrugged(func() { r.greetWith(func([][]byte) [][]byte { return old }) })
		}},
		{"reflect the opponent's proof", anywhere, func(r *rogue) {
			r.shrugged(func() {
				r.greetWith(func(frames [][]byte) [][]byte { return frames[:2] })
				r.inject(r.seat.Other(), r.victim.outbox[0])
			})
		}},
		prove("claim to hold a message that was never sent", anywhere, func(r *rogue) []byte { return r.proofOf(r.sign(r.seat, inTheirName(r))) }),
		prove("quote its own message in a proof", func(r *rogue) bool { return len(r.mine()) > 0 }, func(r *rogue) []byte { return r.proofOf(r.mine()[0].Frame) }),
		prove("quote nonsense in a proof", anywhere, func(r *rogue) []byte { return r.proofOf([]byte{1}) }),
	}
}

func TestCheatingHellosStartNoMatch(t *testing.T) {
	t.Parallel()
	signed := func(change func(r *rogue, h *wire.Hello)) func(*rogue) wire.Frame {
		return func(r *rogue) wire.Frame {
			h := r.me.hello.Hello
			change(r, &h)
			return wire.Sign(&h, r.me.key, digest.Hash{})
		}
	}
	for name, c := range map[string]struct {
		incompatible bool
		hello        func(*rogue) wire.Frame
	}{
		"the opponent's own":  {true, func(r *rogue) wire.Frame { return r.victim.hello.Frame }},
		"another's key":       {false, signed(func(r *rogue, h *wire.Hello) { h.Key = r.victim.hello.Key })},
		"a third seat":        {true, signed(func(_ *rogue, h *wire.Hello) { h.Seat = 2 })},
		"an escape in a name": {true, signed(func(_ *rogue, h *wire.Hello) { h.Name = "\x1b[2J" })},
		"a shorter clock":     {true, signed(func(_ *rogue, h *wire.Hello) { h.Clock = 1 })},
		"an unknown format":   {true, signed(func(_ *rogue, h *wire.Hello) { h.Format = "mine" })},
		"an unknown draft":    {true, signed(func(_ *rogue, h *wire.Hello) { h.Draft = "mine" })},
		// Every signature holds under a key of small order, so none would prove anything.
		"a key that anyone can sign for": {true, func(r *rogue) wire.Frame {
			frame := signed(func(_ *rogue, h *wire.Hello) { h.Key = digest.Hash{1} })(r)
			frame.Signature = append([]byte{1}, make([]byte, ed25519.SignatureSize-1)...)
			return frame
		}},
	} {
		for seat := range game.Seat(2) {
			d := newDuel(t, 1, oneSet)
			r := &rogue{duel: d, seat: seat, me: d.sides[seat].session, victim: d.sides[seat.Other()]}
			r.open()
			r.inject(seat.Other(), c.hello(r).Bytes())
			if out := r.victim.last; errors.Is(out.Err, ErrIncompatible) != c.incompatible || out.ClosePipe == c.incompatible {
				t.Errorf("%s, seat %d: error %v, pipe closed %t", name, seat, out.Err, out.ClosePipe)
			}
		}
	}
}

func TestCheatingHellosMakeNoRecord(t *testing.T) {
	t.Parallel()
	d := newDuel(t, 1, oneSet)
	for name, change := range map[string]func(*wire.Hello){
		"a setting left out": func(h *wire.Hello) { h.Clock = 0 },
		"an endless clock":   func(h *wire.Hello) { h.Clock = 1 << 30 },
	} {
		var frames [][]byte
		for _, s := range d.sides {
			h := s.hello.Hello
			change(&h)
			frames = append(frames, wire.Sign(&h, s.key, digest.Hash{}).Bytes())
		}
		if report := mustVerify(t, fileOf(frames)); report.Verdict != Corrupt {
			t.Errorf("%s: %s", name, report.Verdict)
		}
	}
}

func TestCheatsAroundARematch(t *testing.T) {
	t.Parallel()
	for seat := range game.Seat(2) {
		r := newRogue(t, 1, oneSet, seat)
		offered := func() bool {
			r.me.sendNote(wire.Rematch, "")
			r.exchange()
			return r.victim.latest().Rematch[seat]
		}
		if offered() {
			t.Error("an offer in mid-match is shown")
		}
		r.behave()
		if !offered() {
			t.Error("an offer after the match is not shown")
		}
		if r.disconnect(); r.try(seat.Other(), Command{Kind: CommandRematch}) == nil {
			t.Error("an opponent who is gone can be offered a rematch")
		}
		old, oldSecrets := r.mine(), r.theirs()

		// A relay that stayed out of the first match, whose safety code the
		// players compared, tries to take a seat in the second.
		r.rematch()
		stranger := r.me.hello.Hello
		key := ed25519.NewKeyFromSeed(r.random(ed25519.SeedSize))
		stranger.Key = digest.Hash(key.Public().(ed25519.PublicKey))
		r.greetWith(func([][]byte) [][]byte { return [][]byte{wire.Sign(&stranger, key, digest.Hash{}).Bytes()} })
		if out := r.victim.last; !out.ClosePipe || out.Err != nil {
			t.Fatalf("another key in a rematch: pipe closed %t, error %v", out.ClosePipe, out.Err)
		}

		r.dial()
		if r.inject(seat.Other(), old[0].Frame); !r.victim.last.ClosePipe {
			t.Error("a message of the first match is taken in the second")
		}
		r.dial()
		r.advanceUntil(func() bool { return r.owes() == wire.Seed })
		for _, m := range r.theirs() {
			if len(m.Value) > 0 && slices.ContainsFunc(oldSecrets, func(o *ledger.Message) bool { return bytes.Equal(o.Value, m.Value) }) {
				t.Errorf("message %d repeats a value of the first match", m.Number)
			}
		}
		r.caught(r.parting(wire.Accuse), ledger.FalseAccusation)
		if offered() || r.try(seat.Other(), Command{Kind: CommandRematch}) == nil {
			t.Error("a cheat can be offered a rematch, or offer one")
		}
	}
}

type pairedOnly struct {
	Conn
	pairing Pairing
}

func (c pairedOnly) Pairing() Pairing { return c.pairing }

func TestCheatingRelayCannotTakeOverARematchInPlay(t *testing.T) {
	t.Parallel()
	r := newRogue(t, 1, oneSet, 0)
	r.post(r.parting(wire.Resign))
	p := &play{Config: Config{Key: r.victim.key, Rand: r.bytes}, conn: pairedOnly{pairing: r.victim.saved.Pairing}, session: r.victim.session, pipe: fakePipe{}}
	if err := p.begin(nil); err != nil {
		t.Fatal(err)
	}
	p.handle(ConnEvent{Kind: FrameReceived, Frame: newDuel(t, 2, oneSet).sides[0].hello.Frame.Bytes()})
	if !p.session.Flush().ClosePipe {
		t.Error("it greets a stranger")
	}
}

func TestCheatingNotesAreNotShown(t *testing.T) {
	t.Parallel()
	r := newRogue(t, 1, oneSet, 0)
	r.me.sendNote(wire.Emote, "gg")
	first := r.me.out.Frames[0]
	r.exchange()
	shown := len(r.victim.updates)
	for range 100 {
		r.me.sendNote(wire.Emote, "nice")
	}
	r.exchange()
	r.wait(emoteGap, 1)
	r.me.sendNote(wire.Emote, "<script>")
	r.me.send(first)
	r.exchange()
	if more := r.victim.updates[shown:]; len(more) > 0 || r.victim.latest().Emotes[0] != "gg" {
		t.Errorf("%d more updates, the last with emotes %q", len(more), r.victim.latest().Emotes)
	}
}
