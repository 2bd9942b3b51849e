package rtc

import (
	"fmt"

	"github.com/pion/ice/v4"
	"github.com/pion/stun/v4"
	"github.com/pion/webrtc/v4"
)

// maxPrompts bounds the extra rounds of checks that an opponent can set off.
const maxPrompts = 12

// hearCheck runs on pion's ICE loop for each of the opponent's checks. It never
// selects the pair, which is left to ICE's own nomination.
func (c *channel) hearCheck(*stun.Message, ice.Candidate, ice.Candidate, *ice.CandidatePair) bool {
	if c.checksHeard++; c.checksHeard == 1 {
		c.turn.needIn(directPatience)
	}
	if c.offers && c.checksHeard <= maxPrompts && !c.connected.Load() {
		go c.prompt(c.checksHeard)
	}
	return false
}

// prompt makes pion check or nominate now. On the side that offers it would wait
// for a tick of 200 ms, which only a new candidate cuts short. So it gets one that
// pairs with nothing: passive TCP, while active TCP is off.
func (c *channel) prompt(serial int) {
	candidate := fmt.Sprintf("candidate:0 1 tcp 1 127.0.0.1 %d typ host tcptype passive", serial)
	_ = c.conn.AddICECandidate(webrtc.ICECandidateInit{Candidate: candidate}) // the tick still comes
}
