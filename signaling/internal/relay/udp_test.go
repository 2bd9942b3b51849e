package relay

import (
	"net"
	"testing"

	"github.com/pion/stun/v4"

	"github.com/logic-highlow/highlow/internal/server/quota"
)

func TestAFloodOfRequestsIsDroppedAndSparesThoseWhoPlay(t *testing.T) {
	const burst, flood = 10, 100
	r := start(t, func(c *Config) { c.Limits.Requests = quota.Rate{PerSecond: 1, Burst: burst} })
	a, b := sit(t, r, "udp", "M", 0), sit(t, r, "udp", "M", 1)
	stranger, relay := ownSocket(t), net.UDPAddrFromAddrPort(r.Addr())
	for range flood {
		_, err := stranger.WriteTo(stun.MustBuild(stun.TransactionID, stun.BindingRequest).Raw, relay)
		check(t, err)
	}
	awaitRefusals(t, r, refusedRequests, flood/2)
	talk(t, a, b) // which takes requests for permissions, from the same address
}

func TestEveryRequestCounts(t *testing.T) {
	for n := range 1 << 16 {
		value := uint16(n)
		var kind stun.MessageType
		kind.ReadValue(value)
		channelData := value>>14 == 1
		if got := isRequest([]byte{byte(value >> 8), byte(value)}); got != (kind.Class == stun.ClassRequest && !channelData) {
			t.Fatalf("%#04x, a %s: %v", value, kind, got)
		}
	}
}
