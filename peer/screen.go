package peer

import (
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// A screen is what the session has told its player. It trails the ledger: a
// moment is shown only once the seat's own checks have passed.
type screen struct {
	knowledge game.Knowledge
	state     game.State
	silent    bool // while a record is restored, events gather for one update

	moments     int
	sealed      [2]*message
	resignation *message
	emotes      [2]Emote

	pending bool // something has been observed, and no update has followed
	status  status
}

// status is the part of an Update that changes outside the steps of the match.
type status struct {
	met                 bool
	path                Path
	deadline, countdown time.Time
	lapses              int
	rematch             [2]bool
	left, ended         bool
}

func newScreen(seat game.Seat, settings Settings) (screen, error) {
	state, err := game.New(settings.Settings)
	return screen{knowledge: game.NewKnowledge(seat), state: state, moments: 1, pending: true}, err
}

func (s *session) showMoments() {
	l, sc := s.ledger, &s.screen
	if r := l.resignation; r != nil {
		if sc.resignation != r {
			sc.resignation = r
			s.showLastMoment()
		}
		return
	}
	for ; sc.moments < len(l.moments); sc.moments++ {
		s.showMoment(l.moments[sc.moments])
	}
	commits := l.sealed
	if l.stage.owed[0] == wire.Commit {
		commits = l.stage.got
	}
	for seat, commit := range commits {
		if commit != nil && commit != sc.sealed[seat] {
			s.flushMoment()
			sc.sealed[seat] = commit
			s.observe(game.Event{Kind: game.EventSealed, Seat: game.Seat(seat)})
		}
	}
}

// showMoment leaves the moment pending: the last of a series goes out only when
// its deadline and its legal actions are known.
func (s *session) showMoment(m *moment) {
	s.flushMoment()
	var looks game.Layout
	if m.dealing != nil && m.dealing == s.hand.of {
		looks = layoutOf(s.hand.Known())
	}
	m.tell(&s.screen.knowledge, looks)
	s.screen.state, s.screen.pending = m.state, true
}

func (s *session) showLastMoment() {
	moments, _ := s.ledger.course()
	s.showMoment(moments[len(moments)-1])
}

func (s *session) observe(e game.Event) {
	s.screen.knowledge.Observe(e)
	s.screen.pending = true
}

// showEnd adds what only the result tells: the cards of a resigned deck, or the
// end of a match whose loser kept its seed.
func (s *session) showEnd() {
	moments, reason := s.ledger.course()
	last := moments[len(moments)-1]
	cards := last.dealing.cards(last.shuffles).Only(last.hidden)
	switch {
	case reason == ReasonResigned && cards != game.Layout{}:
		s.observe(game.Event{Kind: game.EventAudited, Seat: game.Nobody, Slots: last.hidden, Cards: cards})
	case reason == ReasonPlayed && last.state != s.screen.state:
		s.showMoment(last)
	}
}

// flushMoment sends out a moment that the match has already moved on from.
func (s *session) flushMoment() {
	if !s.screen.pending || s.screen.silent {
		return
	}
	u := s.takeUpdate()
	u.View.Legal, u.Deadline, u.Countdown, u.Result = u.View.Legal[:0], time.Time{}, time.Time{}, nil
	s.out.Updates = append(s.out.Updates, u)
}

// showChanges sends out the present, if it differs from what was last sent.
func (s *session) showChanges() {
	sc := &s.screen
	now := s.status()
	if !sc.pending && now == sc.status && sc.emotes == [2]Emote{} {
		return
	}
	sc.status = now
	u := s.takeUpdate()
	if s.ledger == nil || s.result != nil {
		u.View.Legal = u.View.Legal[:0]
	}
	s.out.Updates = append(s.out.Updates, u)
}

func (s *session) status() status {
	st := status{
		met: s.ledger != nil, deadline: s.clock(), countdown: s.countdown(),
		lapses: s.timing.lapses, rematch: s.rematch, left: s.left, ended: s.result != nil,
	}
	if s.pipe.proved() {
		st.path = s.path
	}
	return st
}

func (s *session) takeUpdate() Update {
	sc, st := &s.screen, s.status()
	u := Update{
		View: sc.knowledge.View(sc.state), Settings: s.hello.settings, Path: st.path,
		Deadline: st.deadline, Countdown: st.countdown, Lapses: st.lapses,
		Emotes: sc.emotes, Rematch: st.rematch, OpponentLeft: st.left, Result: s.result,
	}
	u.Players[s.seat] = s.hello.identity()
	if l := s.ledger; l != nil {
		u.Match, u.SafetyCode = l.match.String(), l.safety
		u.Players[s.seat.Other()] = l.hellos[s.seat.Other()].identity()
	}
	sc.pending, sc.emotes = false, [2]Emote{}
	return u
}
