package tui

import (
	"testing"
	"time"

	"github.com/logic-highlow/highlow/peer"
)

func TestTheClockStartsWhenItsChoiceIsShown(t *testing.T) {
	m := atTable(t).model
	next := m.frame
	next.Anew, next.Choice, next.ShowBy, next.Deadline = false, 7, m.now().Add(10*time.Second), m.now().Add(40*time.Second)
	m.backlog, m.heldUntil = []news{next}, m.now().Add(3*time.Second)
	if m.catchUp(); len(m.visit.commands) > 0 {
		t.Fatal("it starts during the show")
	}
	m.skipPauses()
	if c := <-m.visit.commands; c != (peer.Command{Kind: peer.CommandShown, Choice: 7}) || !m.Deadline.Before(next.Deadline) {
		t.Errorf("sent %+v, with %v to go", c, m.Deadline.Sub(m.now()))
	}
}

func TestAKeyStruckTwiceMakesOneCall(t *testing.T) {
	s, now := atTable(t), time.Now()
	s.dwell, s.now = dwellOn, func() time.Time { return now }
	call := "h"
	if s.View.Odds.Low > s.View.Odds.High {
		call = "l"
	}
	s.hit(call)
	steps := len(s.venue.Recorded().Steps)
	if len(s.backlog) > 0 || !s.isAsked() {
		t.Fatal("the call was wrong, which proves nothing")
	}
	now = now.Add(450 * time.Millisecond)
	if s.hit(call); len(s.venue.Recorded().Steps) != steps || s.catchUp() == nil {
		t.Error("a second call was made, or nothing will bring the choice back")
	}
	now = now.Add(readingTime)
	if s.hit(call); len(s.venue.Recorded().Steps) == steps {
		t.Error("no call is taken once the card has been on show")
	}
}
