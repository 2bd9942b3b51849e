package peer

import (
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
)

// A screen is what the session has told its player. It trails the ledger: a
// moment is shown only once the seat's own checks have passed.
type screen struct {
	knowledge game.Knowledge
	state     game.State
	silent    bool // while a record is restored, events gather for one update

	moments  int
	sealed   [2]*ledger.Message
	ranking  game.Action // this seat's, as sealed last
	resigned game.Seat
	emotes   [2]Emote
	ruling   *ruling.Ruling // that the result bears

	pending bool // something has been observed, and no update has followed
	status  status
}

// status is the part of an Update that changes outside the steps of the match.
type status struct {
	met                     bool
	path                    Path
	clock                   moveClock
	countdown, ownCountdown time.Time
	paused                  bool
	lapses                  int
	rematch                 [2]bool
	left, ended             bool
	club                    Club
}

func newScreen(seat game.Seat, settings game.Settings) (screen, error) {
	state, err := game.New(settings)
	return screen{knowledge: game.NewKnowledge(seat), state: state, moments: 1, resigned: game.Nobody, pending: true}, err
}

func (s *session) showMoments() {
	v, sc := s.ledger.View(), &s.screen
	if v.Resigned != game.Nobody {
		if sc.resigned != v.Resigned {
			sc.resigned = v.Resigned
			s.showMoment(s.ledger.Outcome().Last())
		}
		return
	}
	for ; sc.moments < len(v.Moments); sc.moments++ {
		s.showMoment(v.Moments[sc.moments])
	}
	for seat := range game.Seat(2) {
		if commit := s.ledger.Account(seat).Sealed; commit != nil && commit != sc.sealed[seat] {
			s.flushMoment()
			if sc.sealed[seat] = commit; seat == s.seat {
				sc.ranking, _ = s.recallSealed()
			}
			s.observe(game.Event{Kind: game.EventSealed, Seat: seat})
		}
	}
}

// showMoment leaves the moment pending: the last of a series goes out only when
// its deadline and its legal actions are known.
func (s *session) showMoment(m *ledger.Moment) {
	s.flushMoment()
	var looks game.Layout
	if m.Deck != nil && m.Deck == s.hand.of {
		looks = ledger.Layout(s.hand.Known())
	}
	m.Tell(&s.screen.knowledge, looks)
	s.screen.state, s.screen.pending = m.State, true
}

func (s *session) observe(e game.Event) {
	s.screen.knowledge.Observe(e)
	s.screen.pending = true
}

// showEnd adds what only the result tells: the cards of a resigned deck, or the
// end of a match whose loser kept its seed.
func (s *session) showEnd() {
	o := s.ledger.Outcome()
	last := o.Last()
	cards := last.Cards().Only(last.Hidden)
	switch {
	case o.Reason == ledger.Resigned && cards != game.Layout{}:
		s.observe(game.Event{Kind: game.EventAudited, Seat: game.Nobody, Slots: last.Hidden, Cards: cards})
	case o.Reason == ledger.Played && last.State != s.screen.state:
		s.showMoment(last)
	}
}

// flushMoment sends out a moment that the match has already moved on from.
func (s *session) flushMoment() {
	if !s.screen.pending || s.screen.silent {
		return
	}
	u := s.takeUpdate()
	u.View.Legal, u.Result, u.Choice, u.Paused = u.View.Legal[:0], nil, 0, false
	u.Deadline, u.ShowBy, u.Countdown, u.OwnCountdown = time.Time{}, time.Time{}, time.Time{}, time.Time{}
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
		met: s.ledger != nil, clock: s.clock(), countdown: steady(s.countdown(), s.screen.status.countdown),
		ownCountdown: steady(s.ownCountdown(), s.screen.status.ownCountdown),
		lapses:       s.move.Lapses, rematch: s.rematch, left: s.left, ended: s.result != nil, club: s.club(),
	}
	st.paused = !st.countdown.IsZero() && s.paused()
	if s.handshake.proved() {
		st.path = s.path
	}
	return st
}

// steady keeps a countdown that has been shown, unless it is off by a second.
func steady(at, shown time.Time) time.Time {
	if at.Sub(shown).Abs() < time.Second {
		return shown
	}
	return at
}

func (s *session) takeUpdate() Update {
	sc, st := &s.screen, s.status()
	u := Update{
		View: sc.knowledge.View(sc.state), Settings: settingsOf(s.hello), Path: st.path,
		Deadline: st.clock.End, Countdown: st.countdown, Paused: st.paused, OwnCountdown: st.ownCountdown, Lapses: st.lapses,
		Emotes: sc.emotes, Rematch: st.rematch, OpponentLeft: st.left, Result: s.result, Club: st.club,
		Watchable: s.referee.watchable(),
	}
	if !st.clock.ShowBy.IsZero() {
		u.ShowBy, u.Choice = st.clock.ShowBy, st.clock.Wait
	}
	if u.View.Phase == game.PhaseRank && u.View.Sealed[s.seat] {
		u.Sealed = sc.ranking
	}
	u.Players[s.seat] = identityOf(s.hello)
	if s.ledger != nil {
		v := s.ledger.View()
		u.Match, u.SafetyCode = v.Match.String(), v.Safety
		u.Players[s.seat.Other()] = identityOf(v.Hellos[s.seat.Other()])
	}
	sc.pending, sc.emotes = false, [2]Emote{}
	return u
}
