package rtc_test

import (
	"net"
	"testing"

	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
	"github.com/logic-highlow/highlow/signaling"
)

func TestDirectPeersLeaveTheRelayAlone(t *testing.T) {
	const pairings, eager = 10, 4 // each end would allocate over UDP and TCP
	s := newSiteWithRelay(t)
	for range pairings {
		if path := s.pair(rtc.Config{}, rtc.Config{})[0].pipe.Path(); path != peer.Direct {
			t.Errorf("the path is %s", path)
		}
	}
	// A stalled machine may miss the head start now and then.
	if made := s.server.Load().Stats().AllocationsTotal; made >= pairings*eager/2 {
		t.Errorf("%d pairings made %d allocations", pairings, made)
	}
}

func TestTheRelayIsAskedForNothingThatItRefuses(t *testing.T) {
	const address = "127.0.0.2:0" // not that of the peers' own candidates
	trial, err := net.Listen("tcp", address)
	if err != nil {
		t.Skip("needs a second loopback address:", err)
	}
	_ = trial.Close()
	s := newSiteWith(t, signaling.Config{PublicURL: "http://127.0.0.2/", Relay: &signaling.RelayConfig{Listen: address}})
	ends := s.pair(rtc.Config{RelayOnly: true}, rtc.Config{})
	converse(ends)
	if path, refused := ends[1].pipe.Path(), s.server.Load().Stats().RelayRefusals; path != peer.TURN || len(refused) > 0 {
		t.Errorf("the path is %s, and the relay refused %v", path, refused)
	}
}
