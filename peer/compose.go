package peer

import (
	"bytes"
	"errors"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/deck"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// A hand is the seat's secret side of one deck.
type hand struct {
	*deck.Hand
	of   *deck.Deck
	seed digest.Hash
}

// secretFor returns the nonce or seed that the seat's message of that number
// commits to. Deriving it again is what lets a restarted peer go on.
func (s *session) secretFor(number int) []byte {
	match := s.ledger.View().Match
	secret := digest.Derive(s.secret, "secret", match[:], digest.Int(s.seat), digest.Int(number))
	return secret[:]
}

func (s *session) nextNumber() int { return len(s.ledger.View().Chains[s.seat]) }

// commitment binds the seat's message of that number to a secret and a payload.
func (s *session) commitment(number int, secret []byte, payload string) []byte {
	return ledger.Commitment(s.ledger.View().Match, int(s.seat), number, secret, payload)
}

// openHand returns the hand for the open deck. Before the seat has passed, its
// next message is taken to be that pass.
func (s *session) openHand() *hand {
	if d := s.ledger.View().Deck; s.hand.of != d {
		number := s.nextNumber()
		if commit := s.ledger.Account(s.seat).Seeded; commit != nil {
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
	if s.ledger.Outcome().Violation != nil {
		return true
	}
	if s.ledger.Account(s.seat).HoldsSeed && s.openHand().Read() != nil {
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
		account := s.ledger.Account(s.seat)
		if account.Owes == "" || account.Chooses() {
			return
		}
		s.say(s.compose(account.Owes))
	}
}

func (s *session) compose(kind string) wire.Message {
	state := s.ledger.View().State
	m, slots := wire.Message{Kind: kind}, ledger.Slots(&state)
	switch kind {
	case wire.Reveal:
		action, nonce := s.recallSealed()
		if nonce == nil {
			panic("peer: our own commitment is to no legal action")
		}
		m.Value, m.Action = nonce, action.String()
	case wire.Pass:
		h := s.openHand()
		m.Points = h.Pass(slots)
		if s.ledger.Account(s.seat).Seeded == nil {
			m.Value = s.commitment(s.nextNumber(), h.seed[:], "")
		}
	case wire.Share:
		m.Points = s.openHand().Shares(slots)
	case wire.Open:
		h := s.openHand()
		m.Points = h.Shares(slots)
		for _, slot := range slots {
			m.Cards = append(m.Cards, h.Known()[slot])
		}
	default:
		m.Value = s.unrevealedSeed()
	}
	return m
}

func (s *session) unrevealedSeed() []byte {
	if !s.ledger.Account(s.seat).HoldsSeed {
		return nil
	}
	return bytes.Clone(s.openHand().seed[:])
}

// recallSealed finds the seat's sealed action by trying the few there are
// against its commitment, so that the choice need not be stored.
func (s *session) recallSealed() (action game.Action, nonce []byte) {
	commit, state := s.ledger.Account(s.seat).Sealed, s.ledger.View().State
	nonce = s.secretFor(commit.Number)
	for _, a := range state.AppendLegal(nil, s.seat) {
		if bytes.Equal(commit.Value, s.commitment(commit.Number, nonce, a.String())) {
			return a, nonce
		}
	}
	return game.Action{}, nil
}

func (s *session) act(action game.Action) error {
	account, state := s.ledger.Account(s.seat), s.ledger.View().State
	if err := state.Check(s.seat, action); err != nil {
		return err
	}
	if s.result != nil || !account.Chooses() {
		return errors.New("there is no choice to make now")
	}
	if account.Owes == wire.Commit {
		number := s.nextNumber()
		s.say(wire.Message{Kind: wire.Commit, Value: s.commitment(number, s.secretFor(number), action.String())})
		return nil
	}
	if err := state.Apply(s.seat, action, nil); err != nil {
		return err
	}
	m := wire.Message{Kind: wire.Act, Action: action.String()}
	if state.Need().Kind == game.NeedOpen {
		m.Points = s.openHand().Shares(ledger.Slots(&state))
	}
	s.say(m)
	return nil
}

func (s *session) resign() error {
	if v := s.ledger.View(); v.Decided() || s.result != nil || v.Resigned != game.Nobody {
		return errors.New("the match is already decided")
	}
	s.say(wire.Message{Kind: wire.Resign, Value: s.unrevealedSeed()})
	return nil
}

// say signs the seat's next message, applies it, records it and sends it.
func (s *session) say(body wire.Message) {
	next := s.ledger.View().Next(s.seat)
	next.Kind, next.Action, next.Value, next.Points, next.Cards = body.Kind, body.Action, body.Value, body.Points, body.Cards
	m := s.ledger.Sign(next, s.key)
	if err := s.ledger.Add(m); err != nil {
		panic("peer: our own message does not fit our history: " + err.Error())
	}
	if s.handshake.proved() {
		s.send(m.Frame)
	}
}
