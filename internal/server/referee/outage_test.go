package referee

import (
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
)

// claim brings a player back, for long enough to be given any forfeit.
func (p *player) claim() {
	p.run()
	time.Sleep(5 * time.Minute)
	p.stepAway()
}

func (s *site) wantNoWinner(c *memoryClub, match string) {
	s.Helper()
	if given := c.rulingOn(match).Ruling; given != nil && given.Winner != game.Nobody {
		s.Errorf("seat %d has won by %s", given.Winner, given.Reason)
	}
}

func TestAStrangerWhoWasPassedOverCannotComeBackAndWin(t *testing.T) {
	withClub(t, func(s *site, c *memoryClub) {
		ready, stranger := s.newPlayer(1, ""), s.newPlayer(2, "")
		rated(ready, stranger)
		stranger.think = time.Hour
		ready.run()
		stranger.run()
		time.Sleep(3 * time.Second)
		match := ready.update().Match
		stranger.stepAway()
		time.Sleep(20 * time.Second)
		stranger.think = time.Second
		stranger.claim()
		if given := c.rulingOn(match).Ruling; given == nil || given.Reason != ruling.Aborted {
			s.Errorf("the ruling is %+v", given)
		}
	})
}

func TestARestartDoesNotSpareALeaverItsRatedLoss(t *testing.T) {
	for _, down := range []time.Duration{30 * time.Second, 90 * time.Second, 6 * time.Minute} {
		t.Run(down.String(), func(t *testing.T) {
			withClub(t, func(s *site, _ *memoryClub) {
				stayer, leaver := s.begin(rated)
				left := time.Now()
				leaver.stepAway()
				time.Sleep(5 * time.Second)
				s.restart(down)
				stayer.winsByAbsence(left, down, down+3*time.Minute)
			})
		})
	}
}

func TestALeaverCannotBeatOneWhoWaitedOutAnOutage(t *testing.T) {
	restart := func(down time.Duration) func(*site) { return func(s *site) { s.restart(down) } }
	for name, c := range map[string]struct {
		rated  bool
		outage func(*site)
	}{
		"of the server, in an unrated match":      {false, restart(3 * time.Minute)},
		"of the server, and was told to give up":  {true, restart(9 * time.Minute)},
		"of the server, and gave up in its midst": {true, restart(11 * time.Minute)},
		"of the database": {true, func(s *site) {
			s.referee.SetClubDown(true)
			time.Sleep(11 * time.Minute)
			s.referee.SetClubDown(false)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			withClub(t, func(s *site, club *memoryClub) {
				stayer, leaver := s.begin(func(a, b *player) { a.search.Rated, b.search.Rated = c.rated, c.rated })
				leaver.stepAway()
				time.Sleep(5 * time.Second)
				c.outage(s)
				r, _ := stayer.result(time.Now())
				time.Sleep(time.Hour)
				leaver.claim()
				s.wantNoWinner(club, r.Match)
			})
		})
	}
}

// A tournament would give the table to the seat that was not late.
func TestNobodyIsLateInAMatchThatMayHaveBeenRuledOn(t *testing.T) {
	withClub(t, func(s *site, c *memoryClub) {
		stayer, leaver := s.begin()
		leaver.stepAway()
		time.Sleep(5 * time.Second)
		s.restart(90 * time.Second)
		r, _ := stayer.result(time.Now())
		if of := c.rulingOn(r.Match); of.Ruling == nil || of.Ruling.Reason != ruling.Aborted || of.Late != game.Nobody {
			s.Errorf("seat %d is late for %+v", of.Late, of.Ruling)
		}
	})
}

func TestARenewedTicketWinsNoForfeitOnceRulingsHaveExpired(t *testing.T) {
	withClub(t, func(s *site, c *memoryClub) {
		keeper, other := s.begin(rated)
		match := keeper.update().Match
		keeper.stepAway()
		other.stepAway()
		time.Sleep(link.TicketLife - time.Minute)
		keeper.claim()
		s.wantNoWinner(c, match)
	})
}

// A seat that is sure of its match calls again whenever it is told that the referee has forgotten.
func TestAnOldPairingIsStillPlayedInPeace(t *testing.T) {
	withClub(t, func(s *site, _ *memoryClub) {
		a, b := s.begin(rated)
		a.stepAway()
		b.stepAway()
		time.Sleep(link.TicketLife - 10*time.Second)
		a.think, b.think = 10*time.Second, 10*time.Second
		a.run()
		b.run()
		r, _ := a.result(time.Now())
		b.result(time.Now())
		if s.checkValid(r); s.heard > 1000 {
			s.Errorf("the referee heard %d messages", s.heard)
		}
	})
}
