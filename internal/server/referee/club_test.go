package referee

import (
	"context"
	"crypto/ed25519"
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/signaling"
)

// A memoryClub outlives its site's restarts.
type memoryClub struct {
	mu      sync.Mutex
	broken  bool
	kept    map[string]Case
	leavers []ed25519.PublicKey
}

func withClub(t *testing.T, test func(*site, *memoryClub)) {
	c := &memoryClub{kept: map[string]Case{}}
	withSite(t, &site{tune: func(r *Referee) { r.KeepIn(c) }}, func(s *site) { test(s, c) })
}

func rated(a, b *player) { a.search.Rated, b.search.Rated = true, true }

func (c *memoryClub) Terms(pair signaling.Pair) ruling.Terms {
	a, b := pair.Players[0], pair.Players[1]
	return ruling.Terms{Club: true, Rated: a.Rated && b.Rated, Players: [2]ruling.Entrant{{Key: a.Key}, {Key: b.Key}}}
}

func (c *memoryClub) Look(ctx context.Context, of Case) (Entry, error) { return c.Keep(ctx, of) }

func (c *memoryClub) Keep(_ context.Context, of Case) (Entry, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.broken {
		return Entry{}, errors.New("the disk is full")
	}
	if before := c.kept[of.Match].Ruling; of.Ruling != nil && (before == nil || of.Ruling.Proven && !before.Proven) {
		c.kept[of.Match] = of
	}
	if kept := c.kept[of.Match]; kept.Ruling != nil {
		return Entry{Ruling: kept.Ruling.Line, Record: kept.Record, Club: []byte(`{"counted":true}`)}, nil
	}
	return Entry{}, nil
}

func (c *memoryClub) Blame(_ context.Context, _ Case, key ed25519.PublicKey) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.leavers = append(c.leavers, key)
	return nil
}

func (c *memoryClub) Recall(context.Context, string) (Show, error) {
	return Show{}, errors.New("none is public")
}

func (c *memoryClub) setBroken(broken bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.broken = broken
}

func TestARulingOutlivesARestart(t *testing.T) {
	withClub(t, func(s *site, _ *memoryClub) {
		winner, loser := s.begin()
		left := time.Now()
		loser.stepAway()
		winner.winsByAbsence(left, 125*time.Second, 130*time.Second)
		s.restart(time.Hour)
		back := time.Now()
		loser.run()
		if r, took := loser.result(back); r.Winner == r.Seat || r.Winner == game.Nobody || took > time.Second || string(r.Ruling) != string(winner.ending.Ruling) {
			s.Fatalf("after %v: %+v", took, r)
		}
	})
}

func TestALoserCannotClaimAFinishedMatchByACutRecord(t *testing.T) {
	withClub(t, func(s *site, c *memoryClub) {
		a, b := s.begin(rated)
		a.stepAway()
		cut := *a.pending
		cut.Saved.Record, cut.Saved.Clocks = append([]byte{}, cut.Saved.Record...), append([]byte{}, cut.Saved.Clocks...)
		a.run()
		r, _ := a.result(time.Now())
		b.result(time.Now())
		s.restart(time.Second)
		a.pending = &cut
		a.run()
		time.Sleep(10 * time.Minute)
		if kept := c.kept[r.Match].Ruling; !r.Club.Counted || kept.Reason != ledger.Played || s.referee.Stats().Rulings["forfeit"] != 0 {
			s.Fatalf("%+v, and then %+v", r.Club, kept)
		}
	})
}

func TestStoringAForfeitDoesNotLookLikeAnOutage(t *testing.T) {
	withClub(t, func(s *site, _ *memoryClub) {
		winner, loser := s.begin(rated)
		loser.stepAway()
		if winner.winsByAbsence(time.Now(), leastWait, mostWait); winner.paused {
			s.Error("the winner was told to wait for the server")
		}
	})
}

func TestNobodyIsToldOfAForfeitThatIsNotStored(t *testing.T) {
	withClub(t, func(s *site, c *memoryClub) {
		winner, loser := s.begin(rated)
		c.setBroken(true)
		left := time.Now()
		loser.stepAway()
		time.Sleep(5 * time.Minute)
		c.setBroken(false)
		if winner.winsByAbsence(left, 5*time.Minute, 5*time.Minute+2*errandPause); !winner.ending.Club.Counted {
			s.Fatalf("%+v", winner.ending.Club)
		}
	})
}

func TestOnlyRatedTimeStandsStillWhileTheClubIsDown(t *testing.T) {
	withClub(t, func(s *site, _ *memoryClub) {
		ratedWinner, ratedLoser := s.begin(rated)
		winner, loser := s.begin(func(a, b *player) { a.search.Room, b.search.Room = "OTHER", "OTHER" })
		left := time.Now()
		ratedLoser.stepAway()
		loser.stepAway()
		time.Sleep(2 * time.Minute)
		s.referee.SetClubDown(true)
		winner.winsByAbsence(left, 125*time.Second, 130*time.Second)
		time.Sleep(time.Until(left.Add(5 * time.Minute)))
		s.referee.SetClubDown(false)
		ratedWinner.winsByAbsence(left, 330*time.Second, 331*time.Second)
	})
}

func TestAResultThatTheClubCannotStoreIsKeptForLater(t *testing.T) {
	withClub(t, func(s *site, c *memoryClub) {
		a, b := s.begin(rated)
		c.setBroken(true)
		for _, p := range []*player{a, b} {
			if r, _ := p.result(time.Now()); r.Club.Counted || r.Refereed || r.Unsent == (peer.Unsent{}) || r.Club.Why != "pending" {
				s.Fatalf("%+v", r)
			}
		}
		c.setBroken(false)
		time.Sleep(2 * errandPause)
		if c.mu.Lock(); len(c.kept) != 1 {
			s.Error("the referee gave up")
		}
		c.mu.Unlock()
	})
}

func TestWhoIsBlamedForAMatchThatNeverBegan(t *testing.T) {
	for name, c := range map[string]struct {
		think  [2]time.Duration
		leave  func(*player)
		blamed bool
	}{
		"one who resigns":              {[2]time.Duration{time.Minute, time.Second}, (*player).resignAndGoHome, true},
		"one who goes without a word":  {[2]time.Duration{time.Minute, time.Second}, (*player).stepAway, true},
		"one whose clock runs out":     {[2]time.Duration{time.Hour, time.Second}, func(*player) {}, true},
		"not one who tires of waiting": {[2]time.Duration{time.Second, time.Minute}, (*player).resignAndGoHome, false},
	} {
		t.Run(name, func(t *testing.T) {
			withClub(t, func(s *site, club *memoryClub) {
				a, b := s.newPlayer(1, "ROOM"), s.newPlayer(2, "ROOM")
				a.think, b.think = c.think[0], c.think[1]
				rated(a, b)
				a.run()
				b.run()
				time.Sleep(5 * time.Second)
				c.leave(a)
				b.result(time.Now())
				club.mu.Lock()
				defer club.mu.Unlock()
				if got := club.leavers; (len(got) == 1) != c.blamed || c.blamed && !got[0].Equal(a.key.Public()) {
					s.Errorf("%d are blamed", len(got))
				}
			})
		})
	}
}

func TestARatedMatchIsPlayedOnlyByTheKeysThatWereProved(t *testing.T) {
	withClub(t, func(s *site, _ *memoryClub) {
		honest, cheat := s.newPlayer(1, "ROOM"), s.newPlayer(2, "ROOM")
		rated(honest, cheat)
		honest.run()
		cheat.search.Key = cheat.key
		conn, err := driver.Dial(s.Context(), &cheat.machine, cheat.search)
		if err != nil {
			s.Fatal(err)
		}
		defer func() { _ = conn.Close() }()
		if _, err := peer.Play(s.Context(), conn, peer.Config{}); err == nil {
			s.Error("it sat down under another key")
		}
		if _, err := peer.Play(s.Context(), unsigned{conn}, peer.Config{Key: cheat.key}); !errors.Is(err, peer.ErrNoOpponent) || honest.update().Match != "" {
			s.Errorf("without the mark: %v", err)
		}
	})
}

type unsigned struct{ peer.Conn }

func (u unsigned) Pairing() peer.Pairing {
	p := u.Conn.Pairing()
	p.Signed = ""
	return p
}

// rulingOn returns what the club has kept of a match.
func (c *memoryClub) rulingOn(match string) Case {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.kept[match]
}
