package referee

import (
	"bytes"
	"slices"
	"time"

	"github.com/logic-highlow/highlow/game"
)

// While the peers have a pipe, each frame comes from both within moments. An honest seat
// has checked what it sends, so such a frame is judged at once and its signature later,
// with others, which takes half the time. Nor need it be passed on.
const (
	// echoTime is how long a frame waits for the other seat to send it too.
	echoTime = 500 * time.Millisecond
	// maxUnechoed frames of a seat wait so.
	maxUnechoed = 16
	// vouchedBatch is how many signatures are then checked together.
	vouchedBatch = 64
)

// takeFrames judges what the seats have sent, but for what is still worth waiting with.
func (p *Pair) takeFrames() {
	for p.takeEchoed(0) || p.takeEchoed(1) { //nolint:revive // the condition does the work
	}
	for who := range game.Seat(2) {
		s := &p.seats[who]
		if wait := s.sentAt.Add(echoTime).Sub(p.now); len(s.sent) > 0 && wait > 0 && p.expectsEcho(who) {
			p.wakeIn(wait)
		} else {
			p.takeUnechoed(who)
		}
	}
}

func (p *Pair) expectsEcho(who game.Seat) bool {
	s, m := &p.seats[who], p.seats[who].match
	return len(s.sent) <= maxUnechoed && p.isHere(0, m) && p.isHere(1, m) && p.seats[0].pipe && p.seats[1].pipe &&
		min(m.timers[0].Left(), m.timers[1].Left()) > echoTime
}

// takeEchoed takes the next frame of a seat if the other has sent it too.
func (p *Pair) takeEchoed(who game.Seat) (taken bool) {
	s, other := &p.seats[who], &p.seats[who.Other()]
	if len(s.sent) == 0 {
		return false
	}
	frame := s.sent[0]
	_, known := s.match.places[string(frame)]
	echoed := s.match == other.match && slices.ContainsFunc(other.sent, func(f []byte) bool { return bytes.Equal(f, frame) })
	if !known && !echoed {
		return false
	}
	s.sent = s.sent[1:]
	p.refuse(who, s.match.addVouched(frame, s.has))
	return true
}

func (p *Pair) takeUnechoed(who game.Seat) {
	s := &p.seats[who]
	if frames := s.sent; len(frames) > 0 {
		s.sent = nil
		p.refuse(who, s.match.add(frames, s.has))
	}
}

// sound checks the signatures that both seats vouched for. If one is false, both have
// lied, and their match is forgotten.
func (p *Pair) sound(m *match) bool {
	if m.vouched = 0; m.ledger == nil || m.ledger.CheckVouched() == nil {
		return true
	}
	for who := range game.Seat(2) {
		if s := &p.seats[who]; s.match == m {
			s.match = nil
			p.refuse(who, errBothLied)
		}
	}
	return false
}
