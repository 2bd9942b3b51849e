package rtc

import (
	"fmt"
	"strings"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/stun/v4"
	"github.com/pion/webrtc/v4"
)

const (
	// maxPrompts bounds the extra rounds of checks that an opponent can set off.
	maxPrompts = 12
	// promptAgain is pion's own pause between two nominations.
	promptAgain = 200 * time.Millisecond

	// firstPairLine is in the description of a peer that needs no nomination.
	firstPairLine = "a=highlow-first-pair\r\n"
)

func takesFirstPair(sdp string) bool { return strings.Contains(sdp, "\n"+firstPairLine) }

// hearCheck runs on pion's ICE loop for each of the opponent's checks, and reports
// whether to select the pair. If the opponent does likewise, it takes the first direct
// pair that works, which saves the round trip of a nomination.
func (c *channel) hearCheck(_ *stun.Message, local, remote ice.Candidate, pair *ice.CandidatePair) bool {
	if c.checksHeard++; c.checksHeard == 1 {
		c.turn.needIn(directPatience)
	}
	if c.connected.Load() {
		return false
	}
	// The check alone proves one direction. A machine with a VPN, for one, sends
	// from addresses at which it cannot be answered.
	works := pair.ResponsesReceived() > 0
	direct := local.Type() != ice.CandidateTypeRelay && remote.Type() != ice.CandidateTypeRelay
	if c.firstPair.Load() && works && direct {
		c.connected.Store(true)
		if c.offers {
			go c.promptUntilOpen()
		}
		return true
	}
	if c.offers && c.checksHeard <= maxPrompts {
		go c.prompt()
	}
	return false
}

// promptUntilOpen stands in for the nominations that pion repeats: the other end
// selects its pair on hearing a check, and any one check may be lost.
func (c *channel) promptUntilOpen() {
	for range maxPrompts {
		c.prompt()
		select {
		case <-c.settled:
			return
		case <-time.After(promptAgain):
		}
	}
}

// prompt makes pion check or nominate now. On the side that offers it would wait
// for a tick of 200 ms, which only a new candidate cuts short. So it gets one that
// pairs with nothing: passive TCP, while active TCP is off.
func (c *channel) prompt() {
	candidate := fmt.Sprintf("candidate:0 1 tcp 1 127.0.0.1 %d typ host tcptype passive", c.prompts.Add(1))
	_ = c.conn.AddICECandidate(webrtc.ICECandidateInit{Candidate: candidate}) // the tick still comes
}
