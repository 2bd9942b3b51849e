package peer

import (
	"bytes"
	"errors"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/deck"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// A hand is the seat's secret side of one dealing.
type hand struct {
	*deck.Hand
	of   *dealing
	seed digest.Hash
}

// secretFor returns the nonce or seed that the seat's message of that number
// commits to. Deriving it again is what lets a restarted peer go on.
func (s *session) secretFor(number int) []byte {
	secret := digest.Derive(s.secret, "secret", s.ledger.match[:], digest.Int(s.seat), digest.Int(number))
	return secret[:]
}

func (s *session) nextNumber() int { return len(s.ledger.chains[s.seat]) }

// openHand returns the hand for the open deck. Before the seat has passed, its
// next message is taken to be that pass.
func (s *session) openHand() *hand {
	if d := s.ledger.dealing; s.hand.of != d {
		number := s.nextNumber()
		if commit := d.commits[s.seat]; commit != nil {
			number = commit.Number
		}
		seed := digest.Hash(s.secretFor(number))
		s.hand = hand{d.Hand(int(s.seat), seed), d, seed}
	}
	return &s.hand
}

// inspect makes the checks that need the seat's own keys. What passes them is
// shown; it reports false if the opponent is to be accused.
func (s *session) inspect() bool {
	l := s.ledger
	if l.violation != nil {
		return true
	}
	if l.holdsSeed(s.seat) && s.openHand().Read() != nil {
		return false
	}
	s.showMoments()
	return true
}

// answerAll sends every message that the seat owes and need not think about.
func (s *session) answerAll() {
	for s.ledger != nil && s.result == nil {
		if !s.inspect() {
			s.say(wire.Message{Kind: wire.Accuse, Value: s.unrevealedSeed()})
			continue
		}
		kind := s.ledger.owed(s.seat)
		if kind == "" || isChoice(kind) {
			return
		}
		s.say(s.compose(kind))
	}
}

func isChoice(kind string) bool { return kind == wire.Commit || kind == wire.Act }

func (s *session) compose(kind string) wire.Message {
	l := s.ledger
	m := wire.Message{Kind: kind}
	switch kind {
	case wire.Reveal:
		m.Value, m.Action = s.recallSealed()
	case wire.Pass:
		h := s.openHand()
		m.Points = h.Pass(l.slots())
		if l.dealing.commits[s.seat] == nil {
			m.Value = l.commitment(int(s.seat), s.nextNumber(), h.seed[:], "")
		}
	case wire.Share:
		m.Points = s.openHand().Shares(l.slots())
	case wire.Open:
		h := s.openHand()
		m.Points = h.Shares(l.slots())
		for _, slot := range l.slots() {
			m.Cards = append(m.Cards, h.Known()[slot])
		}
	default:
		m.Value = s.unrevealedSeed()
	}
	return m
}

func (s *session) unrevealedSeed() []byte {
	if !s.ledger.holdsSeed(s.seat) {
		return nil
	}
	return bytes.Clone(s.openHand().seed[:])
}

// recallSealed finds the seat's sealed action by trying the few there are
// against its commitment, so that the choice need not be stored.
func (s *session) recallSealed() (nonce []byte, action string) {
	commit := s.ledger.sealed[s.seat]
	nonce = s.secretFor(commit.Number)
	for _, a := range s.ledger.state.AppendLegal(nil, s.seat) {
		if bytes.Equal(commit.Value, s.ledger.commitment(commit.Seat, commit.Number, nonce, a.String())) {
			return nonce, a.String()
		}
	}
	panic("peer: our own commitment is to no legal action")
}

func (s *session) act(action game.Action) error {
	l := s.ledger
	if err := l.state.Check(s.seat, action); err != nil {
		return err
	}
	kind := l.owed(s.seat)
	if s.result != nil || !isChoice(kind) {
		return errors.New("there is no choice to make now")
	}
	if kind == wire.Commit {
		number := s.nextNumber()
		s.say(wire.Message{Kind: kind, Value: l.commitment(int(s.seat), number, s.secretFor(number), action.String())})
		return nil
	}
	next := l.state
	if err := next.Apply(s.seat, action, nil); err != nil {
		return err
	}
	m := wire.Message{Kind: kind, Action: action.String()}
	if need := next.Need(); need.Kind == game.NeedOpen {
		m.Points = s.openHand().Shares(slices.Collect(need.Slots.All()))
	}
	s.say(m)
	return nil
}

func (s *session) resign() error {
	if _, decided := s.ledger.now().decided(); decided || s.result != nil || s.ledger.resignation != nil {
		return errors.New("the match is already decided")
	}
	s.say(wire.Message{Kind: wire.Resign, Value: s.unrevealedSeed()})
	return nil
}

// say signs the seat's next message, applies it, records it and sends it.
func (s *session) say(body wire.Message) {
	l := s.ledger
	body.Seat, body.Number = int(s.seat), s.nextNumber()
	body.Prev, body.Ack, body.State = l.chains[s.seat].head(), l.chains[s.seat.Other()].head(), l.now().hash

	frame := wire.Sign(&body, s.key, l.match)
	m := &message{Message: body, id: frame.ID(l.match), frame: frame.Bytes()}
	if err := l.add(m); err != nil {
		panic("peer: our own message does not fit our history: " + err.Error())
	}
	s.keep(m.frame)
	if s.pipe.proved() {
		s.send(m.frame)
	}
}
