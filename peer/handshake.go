package peer

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// A handshake is the session's side of the present [Pipe]. On every one, both peers
// send a hello, a challenge and, once they have the other's two, a proof. Then
// each sends the messages that the other lacks.
type handshake struct {
	expects    string      // the type of the next frame: "" without a pipe, and a message once proved
	path       func() Path // ICE may find a better one while the pipe is open
	opened     time.Time
	ledger     *ledger.Ledger // of the hello received
	challenges [2][]byte
	notes      [2]int // the last number used by each seat
}

func (p *handshake) proved() bool { return p.expects == wire.TypeMessage }

// scope ties a proof or a note to this connection and to its sender.
func (p *handshake) scope(sender game.Seat) digest.Hash {
	match := p.ledger.View().Match
	return digest.Sum("connection", match[:], digest.Int(sender), p.challenges[0], p.challenges[1])
}

func (p *handshake) open(frame wire.Frame, sender game.Seat, body wire.Body) error {
	if !frame.SignedBy(p.ledger.View().Hellos[sender].Key, p.scope(sender)) {
		return errors.New("a false signature")
	}
	return frame.Decode(body)
}

// errAmnesia stops a peer whose store has lost a message that it had sent.
var errAmnesia = errors.New("the opponent holds a message of ours that the saved match lacks, so it cannot go on safely")

func (s *session) openPipe(path func() Path) {
	s.losePipe()
	challenge := make([]byte, digest.Size)
	if _, err := io.ReadFull(s.random, challenge); err != nil {
		s.err = fmt.Errorf("no random bytes for a challenge: %w", err)
		return
	}
	s.handshake = handshake{expects: wire.TypeHello, path: path, opened: s.timing.now}
	s.handshake.challenges[s.seat] = challenge
	s.out.ClosePipe = false
	s.send(s.hello.Frame.Bytes())
	s.send(wire.Frame{Type: wire.TypeChallenge, Body: challenge}.Bytes())
}

func (s *session) losePipe() {
	if s.handshake.proved() {
		s.timing.lost = s.timing.now
	}
	s.handshake, s.out.Frames = handshake{}, nil
}

func (s *session) closePipe() {
	s.losePipe()
	s.out.ClosePipe = true
}

func (s *session) send(frame []byte) { s.out.Frames = append(s.out.Frames, frame) }

// receive takes one frame. One that makes no sense costs the pipe, not the match.
func (s *session) receive(data []byte) {
	if s.handshake.expects == "" {
		return
	}
	frame, err := wire.Parse(data)
	if err == nil {
		err = s.receiveFrame(frame)
	}
	switch {
	case err == nil && s.handshake.proved():
		s.path = s.handshake.path()
	case err == nil:
	case errors.Is(err, errAmnesia), errors.Is(err, ErrIncompatible) && s.ledger == nil:
		s.err = err
	default:
		s.closePipe()
	}
}

func (s *session) receiveFrame(frame wire.Frame) error {
	switch {
	case s.handshake.proved() && frame.Type == wire.TypeNote:
		return s.receiveNote(frame)
	case s.handshake.expects == wire.TypeHello && frame.Type == wire.TypeNote:
		return nil // left over from the match before a rematch
	case frame.Type != s.handshake.expects:
		return errors.New("a frame out of order")
	case frame.Type == wire.TypeHello:
		return s.receiveHello(frame)
	case frame.Type == wire.TypeChallenge:
		return s.receiveChallenge(frame)
	case frame.Type == wire.TypeProof:
		return s.receiveProof(frame)
	}
	return s.receiveMessage(frame)
}

func (s *session) receiveHello(frame wire.Frame) (err error) {
	s.handshake.expects = wire.TypeChallenge
	if s.handshake.ledger = s.ledger; s.ledger == nil {
		s.handshake.ledger, err = s.meet(frame)
	} else if !bytes.Equal(frame.Body, s.ledger.View().Hellos[s.seat.Other()].Frame.Body) {
		err = errors.New("somebody else's hello")
	}
	return err
}

func (s *session) receiveChallenge(frame wire.Frame) error {
	if len(frame.Body) != digest.Size || len(frame.Signature) != 0 {
		return errors.New("a malformed challenge")
	}
	s.handshake.challenges[s.seat.Other()] = frame.Body
	s.handshake.expects = wire.TypeProof

	var proof wire.Proof
	if held := s.handshake.ledger.View().Chains[s.seat.Other()]; len(held) > 0 {
		proof.Last = held[len(held)-1].Frame
	}
	s.send(wire.Sign(&proof, s.key, s.handshake.scope(s.seat)).Bytes())
	return nil
}

func (s *session) receiveProof(frame wire.Frame) error {
	var proof wire.Proof
	if err := s.handshake.open(frame, s.seat.Other(), &proof); err != nil {
		return err
	}
	held, err := s.countHeld(proof.Last)
	if err != nil {
		return err
	}
	if s.ledger == nil {
		s.ledger = s.handshake.ledger
	} else {
		s.resumes++
	}
	s.handshake.expects, s.path, s.timing.proved = wire.TypeMessage, s.handshake.path(), s.timing.now
	s.hearOpponent(0)
	s.tellOfTimeout()
	for _, m := range s.ledger.View().Chains[s.seat][held:] {
		s.send(m.Frame)
	}
	if s.result != nil {
		s.sendNote(wire.Bye, "")
	}
	if s.rematch[s.seat] {
		s.sendNote(wire.Rematch, "")
	}
	return nil
}

// countHeld returns how many of our messages the opponent has, given its last.
func (s *session) countHeld(last []byte) (int, error) {
	if len(last) == 0 {
		return 0, nil
	}
	frame, err := wire.Parse(last)
	if err != nil {
		return 0, err
	}
	m, err := s.handshake.ledger.Check(frame)
	switch {
	case err != nil:
		return 0, err
	case game.Seat(m.Seat) != s.seat:
		return 0, errors.New("a proof quotes its own sender")
	case !s.handshake.ledger.View().Chains[s.seat].Holds(m):
		return 0, errAmnesia
	}
	return m.Number + 1, nil
}

func (s *session) receiveMessage(frame wire.Frame) error {
	m, err := s.ledger.Check(frame)
	switch {
	case err != nil:
		return err
	case s.ledger.View().Chains[m.Seat].Holds(m), s.result != nil:
		return nil
	case game.Seat(m.Seat) == s.seat:
		return errAmnesia
	}
	if err := s.ledger.Add(m); err != nil {
		return err
	}
	s.hearOpponent(m.Acked)
	return nil
}
