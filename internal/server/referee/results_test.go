package referee

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/reserve"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/peer"
)

// The least and the most that a player who has gone is awaited.
const (
	leastWait = reserve.Free + reserve.Stretch
	mostWait  = leastWait + reserve.Patience + time.Second
)

func TestAMatchThatGoesWellTellsTheRefereeNothing(t *testing.T) {
	withSite(t, &site{}, func(s *site) {
		a, b := s.begin()
		first, _ := a.result(time.Now())
		second, _ := b.result(time.Now())
		if s.checkValid(first, second); s.heard != 0 || first.Refereed || second.Refereed || s.referee.Stats().Matches != 0 {
			s.Errorf("it heard %d messages, and counts %+v", s.heard, s.referee.Stats())
		}
	})
}

func TestWhoeverLeavesLoses(t *testing.T) {
	withEither(t, func(s *site) {
		a, b := s.begin()
		b.stepAway()
		left := time.Now()
		time.Sleep(10 * time.Second)
		if until := a.update().Countdown.Sub(left); until < leastWait || until > mostWait {
			s.Errorf("the countdown is of %v", until)
		}
		a.winsByAbsence(left, leastWait, mostWait)
	})
}

func TestWhoeverComesBackInTimePlaysOn(t *testing.T) {
	withEither(t, func(s *site) {
		a, b := s.begin()
		b.stepAway()
		time.Sleep(100 * time.Second)
		b.run()
		first, _ := a.result(time.Now())
		second, _ := b.result(time.Now())
		if s.checkValid(first, second); !s.plain {
			s.checkRuling(first, ledger.Played)
			s.checkRuling(second, ledger.Played)
		}
	})
}

func TestAQuitterCannotCancelTheWinByFlooding(t *testing.T) {
	for seat := range 2 {
		t.Run(fmt.Sprint("seat ", seat), func(t *testing.T) {
			withEither(t, func(s *site) {
				quitter, stayer := s.begin()
				if seat == 1 {
					quitter, stayer = stayer, quitter
				}
				quitter.stepAway()
				left := time.Now()
				s.flood(quitter, time.Minute)
				stayer.winsByAbsence(left, leastWait, leastWait+time.Minute+reserve.Patience)
				if refusals := s.server.Stats().Refusals; refusals["too_fast"] != 0 {
					s.Errorf("refusals: %v", refusals)
				}
			})
		})
	}
}

// flood has a quitter return with its ticket again and again, and propose 15 pipes a second.
func (s *site) flood(quitter *player, span time.Duration) {
	say, hangUp := s.speak(quitter.address)
	defer hangUp()
	for n := range int(span.Seconds()) * 15 {
		if n%2 == 0 {
			say(link.Message{Type: link.TypeResume, Ticket: quitter.pending.Saved.Pairing.Ticket}.Encode())
		}
		kind := []string{"offer", "fallback", "closed"}[n%3]
		say(fmt.Appendf(nil, `{"type":"signal","data":{"type":%q,"pipe":%d,"sdp":"v=0"}}`, kind, n+1))
		time.Sleep(time.Second / 15)
	}
}

func TestARestartDuringTheCountdownDoesNotCostTheWin(t *testing.T) {
	for _, after := range []time.Duration{time.Second, time.Minute, 2 * time.Minute} {
		t.Run(after.String(), func(t *testing.T) {
			withEither(t, func(s *site) {
				a, b := s.begin()
				b.stepAway()
				left := time.Now()
				time.Sleep(after)
				s.restart(time.Second)
				least := max(leastWait-reserve.Heartbeat, after+reserve.Respite)
				a.winsByAbsence(left, least, least+2*reserve.Heartbeat)
			})
		})
	}
}

func TestAMatchWaitsOutALongOutage(t *testing.T) {
	withEither(t, func(s *site) {
		a, b := s.begin()
		s.stop()
		time.Sleep(10 * time.Second)
		if u := a.update(); !u.Paused || u.OwnCountdown.IsZero() {
			s.Errorf("paused %t, own countdown %v", u.Paused, u.OwnCountdown)
		}
		a.think, b.think = 0, 0
		time.Sleep(140 * time.Second)
		s.start()
		first, _ := a.result(time.Now())
		second, _ := b.result(time.Now())
		s.checkValid(first, second)
	})
}

func TestAHostageTakerRunsOutOfReserve(t *testing.T) {
	for delay, most := range map[time.Duration]time.Duration{110 * time.Second: 5 * time.Minute, 40 * time.Second: 6 * time.Minute} {
		t.Run(delay.String(), func(t *testing.T) {
			withEither(t, func(s *site) {
				a, b := s.begin(func(a, _ *player) { a.search.Settings.Sets = 3 })
				began := time.Now()
				for a.update().Result == nil { // it stops, and comes back for a move
					b.stepAway()
					time.Sleep(delay)
					b.run()
					time.Sleep(1500 * time.Millisecond)
				}
				if r, took := a.result(began); r.Winner != r.Seat || r.Reason != peer.ReasonAbandoned || took > most {
					s.Errorf("winner %d (%s) after %v", r.Winner, r.Reason, took)
				}
			})
		})
	}
}

func TestAResignationWaitsForAWinnerWhoIsAway(t *testing.T) {
	for _, away := range []time.Duration{10 * time.Second, 24 * time.Hour} {
		t.Run(away.String(), func(t *testing.T) {
			withSite(t, &site{}, func(s *site) {
				a, b := s.begin()
				a.stepAway()
				b.resignAndGoHome()
				time.Sleep(away)
				back := time.Now()
				a.run()
				r, took := a.result(back)
				if s.checkValid(r); r.Winner != r.Seat || r.Reason != peer.ReasonResigned || took > 0 || time.Since(back) > 0 {
					s.Errorf("winner %d (%s) after %v", r.Winner, r.Reason, took)
				}
				s.checkRuling(r, ledger.Resigned)
			})
		})
	}
}

func TestWhoeverIsBackTooLateIsToldAtOnce(t *testing.T) {
	check := func(s *site, between func(), most time.Duration) {
		a, b := s.begin()
		b.stepAway()
		a.winsByAbsence(time.Now(), leastWait, mostWait)
		between()
		back := time.Now()
		b.run()
		if r, took := b.result(back); r.Winner != r.Seat.Other() || r.Cause != peer.CauseAway || took > most {
			s.Errorf("winner %d (%s, %s) after %v", r.Winner, r.Reason, r.Cause, took)
		}
	}
	t.Run("by the same server", func(t *testing.T) { withEither(t, func(s *site) { check(s, func() {}, 0) }) })
	t.Run("by one that has forgotten", func(t *testing.T) {
		withSite(t, &site{}, func(s *site) { check(s, func() { s.restart(time.Second) }, 10*time.Second) })
	})
}

func TestWhenBothAreGoneTheFirstBackCanWin(t *testing.T) {
	withSite(t, &site{}, func(s *site) {
		a, b := s.begin()
		a.stepAway()
		b.stepAway()
		time.Sleep(time.Hour)
		back := time.Now()
		b.run()
		b.winsByAbsence(back, leastWait, mostWait)
	})
}

func TestLeavingBeforeTheFirstReadyCheckAborts(t *testing.T) {
	withSite(t, &site{}, func(s *site) {
		a, b := s.newPlayer(1, "ROOM"), s.newPlayer(2, "ROOM")
		b.think = time.Hour
		a.run()
		b.run()
		b.stepAway()
		r, _ := a.result(time.Now())
		if s.checkRuling(r, ruling.Aborted); r.Winner != game.Nobody || r.Reason != peer.ReasonUnfinished {
			s.Errorf("winner %d (%s)", r.Winner, r.Reason)
		}
	})
}

func TestFramesThatReachOnlyTheRefereeDelayNobody(t *testing.T) {
	withSite(t, &site{}, func(s *site) {
		began := time.Now()
		a, b := s.begin(func(_, b *player) {
			b.filter = func(m link.Message) *link.Message {
				if m.Type == link.TypeRelay && time.Since(began) > 3*time.Second {
					return nil
				}
				return &m
			}
		})
		first, _ := a.result(began)
		second, _ := b.result(began)
		s.checkValid(first, second)
	})
}

func TestAReleasedOpponentIsJudgedAlone(t *testing.T) {
	withSite(t, &site{}, func(s *site) {
		a, b := s.begin(func(_, b *player) {
			b.filter = func(m link.Message) *link.Message {
				m.Service = false
				return &m
			}
		})
		b.stepAway()
		s.plain = true
		if a.winsByAbsence(time.Now(), leastWait, mostWait); s.heard != 0 {
			s.Errorf("the referee heard %d messages", s.heard)
		}
	})
}

func TestResigningASavedMatchReachesTheOpponent(t *testing.T) {
	for _, there := range []bool{true, false} {
		t.Run(fmt.Sprint("who is there: ", there), func(t *testing.T) {
			withSite(t, &site{}, func(s *site) {
				a, b := s.begin()
				if b.stepAway(); !there {
					a.stepAway()
				}
				if r := lifecycle.Resign(s.Context(), b.config(), *b.pending); r.Reason != peer.ReasonResigned || r.Proven != there {
					s.Errorf("the resigner has %s, proven %t", r.Reason, r.Proven)
				}
				if !there {
					synctest.Wait() // for the server to see the resigner go, or its opponent waits a second for a pipe
					a.run()
				}
				r, took := a.result(time.Now())
				if s.checkValid(r); r.Winner != r.Seat || took > 0 {
					s.Errorf("winner %d after %v", r.Winner, took)
				}
			})
		})
	}
}
