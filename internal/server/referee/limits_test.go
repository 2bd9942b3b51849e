package referee

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/protocol/reserve"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/peer"
)

// leaveBehind has two players of one address leave a resignation with the referee.
func (s *site) leaveBehind(address int, room string) (winner *player) {
	a, _ := s.begin(func(a, b *player) {
		a.address = s.newPlayer(address, "").address
		b.address, a.search.Room, b.search.Room = a.address, room, room
		s.Cleanup(func() { a.stop(nil) })
		time.AfterFunc(3600*time.Millisecond, func() {
			a.stop(nil)
			<-a.done
			b.stop(lifecycle.ErrLeave)
		})
	})
	time.Sleep(2 * shelveAfter)
	return a
}

func TestTheAddressThatTakesTheMostIsForgottenFirst(t *testing.T) {
	withSite(t, &site{tune: func(r *Referee) { r.shelves.most = 150 << 10 }}, func(s *site) {
		modest := s.leaveBehind(1, "MODEST")
		for n := range 24 {
			s.leaveBehind(2, fmt.Sprint("GREEDY", n))
		}
		if stats := s.referee.Stats(); stats.Refusals["full"] == 0 || stats.Bytes > 150<<10 {
			s.Fatalf("%+v", stats)
		}
		back := time.Now()
		modest.run()
		if r, took := modest.result(back); r.Reason != peer.ReasonResigned || took > 0 {
			s.Errorf("%s after %v", r.Reason, took)
		}
	})
}

func TestALiveMatchThatIsForgottenIsCalledAgain(t *testing.T) {
	withSite(t, &site{}, func(s *site) {
		a, b := s.begin()
		b.stepAway()
		left := time.Now()
		time.Sleep(time.Minute)
		s.referee.mu.Lock()
		s.referee.evict(s.referee.shelves.heaviest().oldest())
		s.referee.mu.Unlock()
		a.winsByAbsence(left, leastWait, mostWait+reserve.Heartbeat)
	})
}

func TestARulingIsKeptForTheLifeOfATicket(t *testing.T) {
	withSite(t, &site{}, func(s *site) {
		s.leaveBehind(1, "ROOM")
		if time.Sleep(link.TicketLife - sweepEvery); s.referee.Stats().Matches != 1 {
			s.Error("it is forgotten early")
		}
		if time.Sleep(3 * sweepEvery); s.referee.Stats().Matches != 0 || s.referee.Stats().Bytes != 0 {
			s.Errorf("it is still kept: %+v", s.referee.Stats())
		}
	})
}

func TestACallThatHasNoRoomToWaitIsAskedForAgain(t *testing.T) {
	withSite(t, &site{tune: func(r *Referee) { r.lanes.most = 1 }}, func(s *site) {
		a, b := s.begin()
		for range cap(s.referee.cores) { // as if others kept it busy
			s.referee.cores <- struct{}{}
		}
		b.stepAway()
		time.Sleep(10 * time.Second)
		s.referee.mu.Lock()
		s.referee.lanes.most = maxLaneBytes
		s.referee.mu.Unlock()
		for range cap(s.referee.cores) {
			<-s.referee.cores
		}
		if a.winsByAbsence(time.Now(), leastWait, mostWait); s.referee.Stats().Refusals["busy"] == 0 {
			s.Error("nothing was refused")
		}
	})
}

func TestNonsenseCountsAgainstNobodyButItsSender(t *testing.T) {
	withSite(t, &site{}, func(s *site) {
		a, b := s.begin()
		b.stepAway()
		left, saved := time.Now(), b.pending.Saved
		say, hangUp := s.speak(b.address)
		defer hangUp()
		say(link.Message{Type: link.TypeResume, Ticket: saved.Pairing.Ticket, Service: true}.Encode())
		nonsense := [][]byte{
			[]byte(`[]`), []byte(`{"call":{}}`), []byte(`{"call":{"pairing":"` + strings.Repeat("{", 2000) + `"}}`),
			ruling.ToReferee{Call: &ruling.Call{Pairing: saved.Pairing.Signed}}.Encode(),
			ruling.ToReferee{Call: &ruling.Call{Pairing: saved.Pairing.Signed}, Batch: ruling.Batch{Frames: [][]byte{{1}, {2}}}}.Encode(),
		}
		for _, data := range nonsense {
			say(link.Message{Type: link.TypeService, Data: data}.Encode())
		}
		if synctest.Wait(); s.referee.Stats().Refusals["false"] != uint64(len(nonsense)) {
			s.Errorf("%+v", s.referee.Stats())
		}
		a.winsByAbsence(left, leastWait, mostWait)
	})
}
