package peer

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// A session is one seat's side of one match, as a state machine without I/O.
// After each call of Handle, Do or Tick, carry out the output of Flush. It is
// not safe for concurrent use.
type session struct {
	key     ed25519.PrivateKey
	seat    game.Seat
	secret  []byte
	random  io.Reader // for challenges only; all else derives from secret
	hello   *ledger.Hello
	onlyFor *digest.Hash // in a rematch, the one key that it will meet

	ledger *ledger.Ledger // nil until the opponent has proved its key
	stored int            // how much of its record has been given out to store
	hand   hand

	handshake handshake
	path      Path // of the last pipe proved
	resumes   int

	timing   timing
	move     moveClock
	opponent waiting
	absence  absence
	kept     savedClocks
	referee  refereeing

	screen    screen
	paced     bool    // the screen says when it has shown a choice
	timedOut  [2]bool // the seat's resignation was its clock's
	rematch   [2]bool
	foundAway bool // the opponent, when this peer came back
	left      bool // the opponent, for good
	gotBye    bool

	result *Result
	gaveUp bool // on the opponent's last messages
	done   bool
	err    error
	out    output
}

// An output is what a session wants done, in this order.
type output struct {
	Record    []byte   // append to the stored record, and wait until it is durable
	Frames    [][]byte // send on the present pipe
	ClosePipe bool     // the pipe carried nonsense, or has stalled; get another
	Referee   [][]byte // send on the present line
	Updates   []Update // show
	Clocks    []byte   // keep, if set

	Wake time.Time // call Tick then, if it is set
	Done bool      // the opponent needs nothing more; only notes can follow
	Err  error     // the session has stopped for good
}

// newSession starts the match in saved, or goes on with it if saved has a record.
// A match that was cut off before it had one needs an empty record, not nil.
// Store saved, with the session's record in it, before anything is sent.
func newSession(key ed25519.PrivateKey, saved Saved, random io.Reader, now time.Time) (*session, error) {
	if err := checkSaved(key, saved); err != nil {
		return nil, err
	}
	s := &session{key: key, seat: saved.Pairing.Seat, secret: saved.Secret, random: random, foundAway: saved.Pairing.Away}
	s.timing = timing{now: now, began: now, lost: now}
	// A pairing that cannot be read binds nobody, and each peer then judges alone.
	s.referee.pairing, _ = ruling.ReadPairing(saved.Pairing.Signed)
	s.referee.rematch = saved.Rematch

	var err error
	if s.hello, err = newHello(saved, key, s.referee.mark()); err != nil {
		return nil, err
	}
	if err := s.checkEntrant(); err != nil {
		return nil, err
	}
	if s.screen, err = newScreen(s.seat, s.hello.Settings); err != nil {
		return nil, err
	}
	if err := s.restore(saved); err != nil {
		return nil, fmt.Errorf("the saved match cannot go on: %w", err)
	}
	if saved.Record != nil {
		s.restoreClocks(saved.Clocks)
	}
	s.settle()
	s.stored = len(s.Record()) // with the answer to what a torn write left unanswered
	return s, nil
}

func checkSaved(key ed25519.PrivateKey, saved Saved) error {
	switch {
	case len(key) != ed25519.PrivateKeySize:
		return errors.New("the key is no ed25519 private key")
	case saved.Version < savedVersion || saved.Version > savedVersionSigned:
		return fmt.Errorf("the saved match has version %d, and this highlow reads up to %d", saved.Version, savedVersionSigned)
	case len(saved.Secret) != digest.Size:
		return fmt.Errorf("a match's secret has %d bytes, not %d", digest.Size, len(saved.Secret))
	case saved.Pairing.Seat != 0 && saved.Pairing.Seat != 1:
		return fmt.Errorf("there is no seat %d", saved.Pairing.Seat)
	}
	return saved.Pairing.Settings.Validate()
}

// restore lives through a stored record again, in silence.
func (s *session) restore(saved Saved) error {
	s.screen.silent = true
	defer func() { s.screen.silent = false }()
	ours := false
	take := func(l *ledger.Ledger) bool {
		if s.ledger == nil {
			s.ledger, ours = l, s.recognise(saved, l.View().Hellos[s.seat])
		}
		return ours
	}
	l, err := ledger.Read(bytes.Clone(saved.Record), s.seat, func(l *ledger.Ledger, _ *ledger.Message) {
		if take(l) {
			s.inspect()
		}
	})
	switch {
	case l == nil:
	case !take(l):
		return errors.New("its record belongs to another key or match")
	default:
		s.referee.restored = len(l.Frames())
	}
	return err
}

// Record returns the record so far, without the torn tail that a saved one may
// have had. It is empty until the peers have met.
func (s *session) Record() []byte {
	if s.ledger == nil {
		return nil
	}
	return s.ledger.Record()
}

// Handle takes one event of the [Conn].
func (s *session) Handle(e ConnEvent, now time.Time) {
	s.advanceTo(now)
	if s.err != nil {
		return
	}
	switch e.Kind {
	case PipeOpened:
		s.openPipe(e.Pipe.Path)
	case FrameReceived:
		s.receive(e.Frame)
	case PipeLost:
		s.losePipe()
	case OpponentLeft:
		s.left = true
		s.losePipe()
	case ServerLost:
		s.timing.serverLost = true
	case ServerFound:
		s.timing.serverLost, s.timing.serverFound = false, now
	case RefereeFound, RefereeLost:
		s.referee.line, s.out.Referee = line{online: e.Kind == RefereeFound}, nil
	case RefereeSpoke:
		s.hearReferee(e.Frame)
	case ConnFailed:
		s.left = true
		s.losePipe()
		s.referee.line, s.timing.serverLost = line{}, false
		if s.result == nil {
			s.err = e.Err
		}
	}
	s.settle()
}

// Do carries out the player's command. A refused one changes nothing.
func (s *session) Do(c Command, now time.Time) error {
	s.advanceTo(now)
	defer s.settle()
	switch {
	case s.err != nil:
		return s.err
	case s.ledger == nil:
		return errors.New("the match has not begun")
	}
	switch c.Kind {
	case CommandAct:
		err := s.act(c.Action)
		if err == nil {
			s.move.Lapses = 0
		}
		return err
	case CommandShown:
		s.noteShown(c.Choice)
		return nil
	case CommandResign:
		return s.resign()
	case CommandEmote:
		return s.emote(c.Emote)
	case CommandRematch:
		return s.offerRematch()
	}
	return fmt.Errorf("unknown command %.20q", c.Kind)
}

// Tick tells the time. Calling it early or often does no harm.
func (s *session) Tick(now time.Time) {
	s.advanceTo(now)
	s.settle()
}

// Flush returns what is to be done, once.
func (s *session) Flush() output {
	out, record := s.out, s.Record()
	out.Record, s.stored = record[s.stored:], len(record)
	out.Clocks, out.Wake, out.Done, out.Err = s.clocksToKeep(), s.timing.wake, s.done, s.err
	s.out = output{}
	return out
}

// Result returns the match's result or, before it has ended, what a player who
// stopped now would be left with.
func (s *session) Result() Result {
	if s.result != nil {
		return *s.result
	}
	r := Result{Seat: s.seat, Path: s.path, Resumes: s.resumes, Record: s.Record()}
	if s.ledger == nil {
		r.Outcome = Outcome{Settings: settingsOf(s.hello), Winner: game.Nobody, Reason: ReasonUnfinished}
		r.Players[s.seat] = identityOf(s.hello)
		return r
	}
	r.Outcome, r.Proven = outcomeOf(s.ledger), s.ledger.Outcome().Proven
	if r.Reason == ReasonResigned && s.timedOut[r.Winner.Other()] {
		r.Cause = CauseLapses
	}
	return r
}

// settle does all that follows from the last input without the player.
func (s *session) settle() {
	if s.err != nil {
		s.timing.wake = time.Time{}
		return
	}
	s.obeyReferee()
	s.answerAll()
	s.notePause()
	s.runClocks()
	if s.result == nil && s.ledger != nil && s.ledger.View().Finished {
		s.finish(s.Result())
	}
	s.heedReferee()
	s.report()
	s.done = s.done || s.result != nil && s.mayLeave()
	s.noteClub()
	s.timing.wake = s.nextWake()
	s.showChanges()
}

func (s *session) finish(r Result) {
	s.result, s.timing.ended = &r, s.timing.now
	s.showEnd()
	s.sendNote(wire.Bye, "")
}

// isFinal reports whether err means that the match can never be resumed.
func isFinal(err error) bool {
	return errors.Is(err, ErrNoOpponent) || errors.Is(err, ErrIncompatible) || errors.Is(err, errAmnesia)
}
