package signaling

import (
	"fmt"
	"net/netip"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
)

const (
	openKept   = "{'type':'join','name':'Aoi','room':'K7QD','keep':true,'settings':{'sets':3}}"
	followLink = "{'type':'join','name':'Ren','room':'K7QD','keep':true,'existing':true,'client':'ren'}"
)

// turnAway opens a room, and loses its socket as a phone does.
func (s *site) turnAway(join string) {
	opener := s.visit(join)
	opener.expect(link.TypeWaiting)
	opener.hangUp()
}

func (v *visitor) expectToWaitForAoi() {
	v.t.Helper()
	if m := v.expect(link.TypeWaiting); m.Opponent != "Aoi" || !m.Away {
		v.t.Fatalf("the guest was told %+v", m)
	}
}

func expectAoiToHost(opener, guest *visitor) {
	opener.t.Helper()
	a, b := opener.expect(link.TypePaired), guest.expect(link.TypePaired)
	if *a.Seat != 0 || b.Opponent != "Aoi" || string(b.Settings) != `{"sets":3}` {
		opener.t.Fatalf("the opener was told %+v, and the guest %+v", a, b)
	}
}

func TestAGuestWaitsForAnOpenerWhoHasTurnedAway(t *testing.T) {
	withEither(t, Config{}, func(_ *testing.T, s deployment) {
		s.turnAway(openKept)
		time.Sleep(time.Minute)
		first := s.visit(followLink)
		first.expectToWaitForAoi()
		s.visit("{'type':'join','room':'K7QD','keep':true,'existing':true}").expectRefusal(link.CodeRoomFull)

		guest := s.visit(followLink)
		first.expectRefusal(link.CodeReplaced)
		guest.expectToWaitForAoi()
		guest.say("{'type':'release'}") // which is not its to say
		opener := s.visit(openKept)
		expectAoiToHost(opener, guest)

		opener.say("{'type':'release'}")
		opener.hangUp()
		guest.hangUp()
		s.visit(followLink).expectRefusal(link.CodeNoRoom)
	})
}

func TestARoomOutlivesAPairingWithASleepingPhone(t *testing.T) {
	withSite(t, Config{}, func(_ *testing.T, s *site) {
		asleep := s.visit(openKept)
		asleep.expect(link.TypeWaiting)
		guest := s.visit(followLink)
		guest.expect(link.TypePaired)
		guest.say(followLink) // as no pipe opens
		guest.expectToWaitForAoi()
		expectAoiToHost(s.visit(openKept), guest)
		asleep.hangUp()
		guest.expectNothing()
	})
}

func TestAKeptRoomEndsAfterAnHourOrWhenCancelled(t *testing.T) {
	withSite(t, Config{}, func(_ *testing.T, s *site) {
		opener := s.visit(openKept)
		time.Sleep(2 * link.RoomKeptFor) // which does not count while the opener is there
		opener.hangUp()
		guest := s.visit(followLink)
		guest.expectToWaitForAoi()
		time.Sleep(link.RoomKeptFor - time.Second)
		guest.expectNothing()
		time.Sleep(time.Second)
		guest.expectRefusal(link.CodeNoRoom)

		s.visit(openKept, "{'type':'release'}").hangUp()
		s.visit(followLink).expectRefusal(link.CodeNoRoom)
	})
}

func TestTheFirstReleasesClientsKnowNoKeptRoom(t *testing.T) {
	withSite(t, Config{}, func(_ *testing.T, s *site) {
		s.turnAway("{'type':'join','room':'K7QD'}")
		s.visit(followLink).expectRefusal(link.CodeNoRoom)

		s.turnAway(openKept)
		s.visit("{'type':'join','room':'K7QD','existing':true}").expectRefusal(link.CodeNoRoom)
		s.turnAway("{'type':'join','room':'K7QD'}")
		s.visit(followLink).expectRefusal(link.CodeNoRoom)
	})
}

func TestKeptRoomsAreLimitedByAddressAndInAll(t *testing.T) {
	withSite(t, Config{MaxClients: 3, MaxClientsPerAddress: 2}, func(_ *testing.T, s *site) {
		for i, c := range []struct {
			address string
			kept    bool
		}{{"192.0.2.1", true}, {"192.0.2.1", true}, {"192.0.2.1", false}, {"192.0.2.2", true}, {"192.0.2.3", false}} {
			s.from = netip.MustParseAddrPort(c.address + ":1")
			join := fmt.Sprintf("{'type':'join','name':'Aoi','room':'ROOM%d','keep':true", i)
			s.turnAway(join + "}")
			if guest := s.visit(join + ",'existing':true}"); c.kept {
				guest.expectToWaitForAoi()
				guest.hangUp()
			} else {
				guest.expectRefusal(link.CodeNoRoom)
			}
		}
	})
}

// Timers of one instant run in any order, so it takes many tries to meet each.
func TestARefusalThatFallsOnAPingIsHeard(t *testing.T) {
	for range 40 {
		withSite(t, Config{}, func(_ *testing.T, s *site) {
			s.visit(openKept).hangUp()
			guest := s.visit(followLink)
			guest.expectToWaitForAoi()
			time.Sleep(link.RoomKeptFor) // a whole number of pings
			guest.expectRefusal(link.CodeNoRoom)
		})
	}
}
