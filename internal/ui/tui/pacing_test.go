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
