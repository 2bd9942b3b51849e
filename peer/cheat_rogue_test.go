package peer

import (
	"bytes"
	"slices"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// A rogue is a modified client, facing an ordinary session. It borrows a
// session's ledger and keys, but says nothing unless it is told to, and never
// accuses. The honest side always moves first, which is the worst case for it.
type rogue struct {
	*duel
	seat    game.Seat
	me      *session
	victim  *side
	sealed  string   // the action behind its last commit
	crashed bool     // the victim has, at some time
	heard   [][]byte // every frame that the victim has sent
}

func newRogue(t testing.TB, seed uint64, settings Settings, seat game.Seat) *rogue {
	d := newDuel(t, seed, settings)
	r := &rogue{duel: d, seat: seat, me: d.sides[seat].session, victim: d.sides[seat.Other()]}
	r.dial()
	return r
}

// open starts a new pipe, on which the rogue's greeting waits in me.out.
func (r *rogue) open() {
	r.victim.outbox = nil
	r.tell(r.seat.Other(), ConnEvent{Kind: PipeOpened, Pipe: fakePipe{}})
	r.me.openPipe(fakePipe{}.Path)
}

func (r *rogue) dial() {
	r.open()
	r.exchange()
}

// listen takes in what the victim has sent.
func (r *rogue) listen() {
	for _, frame := range r.victim.outbox {
		if len(frame) > MaxFrame {
			r.t.Fatalf("the honest side sent a frame of %d bytes", len(frame))
		}
		r.heard = append(r.heard, frame)
		r.me.receive(frame)
	}
	r.victim.outbox = nil
}

func (r *rogue) exchange() {
	for r.listen(); len(r.me.out.Frames) > 0; r.listen() {
		frame := r.me.out.Frames[0]
		r.me.out.Frames = r.me.out.Frames[1:]
		r.inject(r.seat.Other(), frame)
	}
}

func (r *rogue) view() ledger.View    { return r.me.ledger.View() }
func (r *rogue) state() *game.State   { return new(r.view().State) }
func (r *rogue) owes() string         { return r.me.ledger.Account(r.seat).Owes }
func (r *rogue) need() game.Need      { return r.state().Need() }
func (r *rogue) holdsSeed() bool      { return r.me.ledger.Account(r.seat).HoldsSeed }
func (r *rogue) mine() ledger.Chain   { return r.view().Chains[r.seat] }
func (r *rogue) theirs() ledger.Chain { return r.view().Chains[r.seat.Other()] }
func (r *rogue) decided() bool        { return r.view().Decided() }

// hidden returns the open deck's face-down slots.
func (r *rogue) hidden() game.Slots { return r.view().Moments[len(r.view().Moments)-1].Hidden }

// theyAnswered reports whether both owe the same, and the victim has sent its own.
func (r *rogue) theyAnswered() bool {
	theirs := r.theirs()
	return owing(wire.Commit, wire.Reveal, wire.Seed)(r) && len(theirs) > 0 && theirs[len(theirs)-1].Kind == r.owes()
}

func hashOf(state game.State) digest.Hash {
	encoded, _ := state.AppendBinary(nil)
	return digest.Sum("state", encoded)
}

// favourItems picks a legal action, and an item whenever it can.
func (d *duel) favourItems(legal []game.Action) game.Action {
	uses := slices.DeleteFunc(slices.Clone(legal), func(a game.Action) bool { return a.Kind != game.Use })
	if len(uses) > 0 && d.rng.IntN(4) > 0 {
		legal = uses
	}
	return legal[d.rng.IntN(len(legal))]
}

// blank returns the rogue's next message with an honest header, and no more.
func (r *rogue) blank(kind string) wire.Message {
	m := r.view().Next(r.seat)
	m.Kind = kind
	return m
}

// parting returns an honest resign, close, accuse or seed.
func (r *rogue) parting(kind string) wire.Message {
	m := r.blank(kind)
	m.Value = r.me.unrevealedSeed()
	return m
}

func (r *rogue) commitTo(action string) wire.Message {
	m := r.blank(wire.Commit)
	r.sealed = action
	m.Value = r.me.commitment(m.Number, r.me.secretFor(m.Number), action)
	return m
}

func (r *rogue) actOut(action game.Action) wire.Message {
	m := r.blank(wire.Act)
	m.Action = action.String()
	if next := r.view().State; next.Apply(r.seat, action, nil) == nil && next.Need().Kind == game.NeedOpen {
		m.Points = r.me.openHand().Shares(slices.Collect(next.Need().Slots.All()))
	}
	return m
}

// honest returns the message that an honest peer would send now.
func (r *rogue) honest() wire.Message {
	kind := r.owes()
	m := r.blank(kind)
	switch kind {
	case wire.Commit:
		return r.commitTo(r.favourItems(r.state().AppendLegal(nil, r.seat)).String())
	case wire.Act:
		return r.actOut(r.favourItems(r.state().AppendLegal(nil, r.seat)))
	case wire.Reveal:
		m.Value, m.Action = r.me.secretFor(r.me.ledger.Account(r.seat).Sealed.Number), r.sealed
		return m
	case wire.Open:
		_ = r.me.openHand().Read() // after its own tampering it may find no card, and names none
	}
	body := r.me.compose(kind)
	m.Value, m.Points, m.Cards = body.Value, body.Points, body.Cards
	return m
}

// post signs a message, believes it as far as it can, and sends it.
func (r *rogue) post(m wire.Message) {
	signed := r.me.ledger.Sign(m, r.me.key)
	_ = r.me.ledger.Add(signed)
	r.inject(r.seat.Other(), signed.Frame)
	r.listen()
}

func (r *rogue) victimMayChoose() bool { return len(r.victim.latest().View.Legal) > 0 }

func (r *rogue) victimDoes(c Command) {
	r.do(r.seat.Other(), c)
	r.listen()
}

func (r *rogue) victimChooses() {
	r.victimDoes(Command{Kind: CommandAct, Action: r.favourItems(r.victim.latest().View.Legal)})
}

// advance makes one honest move, and reports false if there is none.
func (r *rogue) advance() bool {
	switch {
	case r.victim.result != nil:
		return false
	case r.victimMayChoose():
		r.victimChooses()
	case r.owes() != "":
		r.post(r.honest())
	default:
		return false
	}
	return true
}

func (r *rogue) advanceUntil(stop func() bool) bool { return stepUntil(r.advance, stop) }

func (r *rogue) behave() { r.advanceUntil(func() bool { return false }) }

// sulk says nothing more, for as long as the victim will wait.
func (r *rogue) sulk() {
	for r.victimMayChoose() {
		r.victimChooses()
	}
	r.wait(r.longestWait(), r.seat.Other())
}

// shuffleWith makes the rogue use one seed for the coming deck, and commit to
// and reveal another.
func (r *rogue) shuffleWith(used, revealed digest.Hash) {
	d := r.view().Deck
	r.me.hand = hand{d.Hand(int(r.seat), used), d, revealed}
}

// crashVictim restarts the honest side from its store, and meets it again.
func (r *rogue) crashVictim() {
	r.crashed = true
	r.restart(r.seat.Other())
	r.dial()
}

// rematch is what Play does once both have offered one.
func (r *rogue) rematch() {
	for seat, s := range r.sides {
		last := s.session
		s.saved.Secret, s.saved.Record, s.updates = r.random(digest.Size), nil, nil
		r.restart(game.Seat(seat))
		s.follow(last)
	}
	r.me = r.sides[r.seat].session
}

func spoiled(b []byte) []byte {
	b = bytes.Clone(b)
	b[0] ^= 1
	return b
}
