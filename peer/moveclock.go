package peer

import (
	"time"

	"github.com/logic-highlow/highlow/internal/protocol/reserve"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

const (
	// secondChance is the most that a player gets once, on finding that the clock ran
	// out while the program was not running.
	secondChance = 5 * time.Second
	// missedBy is how far past its end a clock must be to have been missed so.
	missedBy = time.Second
)

// MaxLapses is how many of a seat's clocks must run out in a row for it to resign.
const MaxLapses = 3

// A moveClock times the latest choice. It runs on while the program does not.
type moveClock struct {
	Wait     int       `json:"wait"`             // the ledger's number for the choice
	ShowBy   time.Time `json:"show_by,omitzero"` // when it starts, unless the screen is ready sooner
	End      time.Time `json:"end,omitzero"`     // zero if the clock is off
	Extended bool      `json:"extended,omitzero"`
	Lapses   int       `json:"lapses,omitzero"` // of this seat, in a row
}

// choosing reports whether either player has a choice to make.
func (s *session) choosing() bool {
	l := s.ledger
	return l != nil && s.result == nil && (l.Account(0).Chooses() || l.Account(1).Chooses())
}

// clock returns the clock of the present choice, or the zero value.
func (s *session) clock() moveClock {
	if !s.choosing() {
		return moveClock{}
	}
	return s.move
}

func (s *session) runMoveClock() {
	s.startMoveClock()
	if !s.ledger.Account(s.seat).Chooses() || !s.reached(s.move.End) {
		return
	}
	if late, clock := s.timing.now.Sub(s.move.End), s.ledger.View().Clock(); late > missedBy && !s.move.Extended {
		s.move.End, s.move.ShowBy, s.move.Extended = s.in(min(secondChance, clock/2)), time.Time{}, true
		s.absence.Spent += max(min(clock+late, reserve.Stretch)-s.absence.Blind, 0) // the whole wait is charged
		return
	}
	s.lapse()
	s.answerAll()
	s.startMoveClock()
}

func (s *session) startMoveClock() {
	view := s.ledger.View()
	if view.Wait == s.move.Wait || !s.choosing() {
		return
	}
	s.move = moveClock{Wait: view.Wait, Lapses: s.move.Lapses}
	switch clock := view.Clock(); {
	case clock == 0:
	case s.paced:
		s.move.ShowBy, s.move.End = s.in(reserve.ShowTime), s.in(reserve.ShowTime+clock)
	default:
		s.move.End = s.in(clock)
	}
}

// noteShown starts the clock of a choice that the screen has now reached.
func (s *session) noteShown(choice int) {
	if m := &s.move; choice == m.Wait && !m.ShowBy.IsZero() {
		m.End, m.ShowBy = m.End.Add(min(s.timing.now.Sub(m.ShowBy), 0)), time.Time{}
		s.screen.status.clock = s.clock() // the screen knows, and need not draw again
	}
}

// lapse plays for a player whose time is up.
func (s *session) lapse() {
	var err error
	if s.move.Lapses++; s.move.Lapses >= MaxLapses {
		s.tellOfTimeout()
		err = s.resign()
	} else if r := &s.referee; r.rated() && r.pairing.Table.Tournament == "" && s.nextNumber() == 0 {
		err = s.resign() // which calls it off: nobody is put on the leaderboard by a clock
	} else {
		knowledge := s.screen.knowledge // a copy, to leave its events for the screen
		view := knowledge.View(s.ledger.View().State)
		err = s.act(view.Default())
	}
	if err != nil {
		panic("peer: a lapsed choice was refused: " + err.Error())
	}
}

// tellOfTimeout goes ahead of a resignation that the clock made, whose message cannot say so.
func (s *session) tellOfTimeout() {
	if s.move.Lapses >= MaxLapses {
		s.timedOut[s.seat] = true
		s.sendNote(wire.Timeout, "")
	}
}
