package peer

import (
	"context"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

func TestSeedThatCrossesAResignationIsAudited(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, oneSet)
	d.chooser()
	d.do(0, Command{Kind: CommandResign})
	// Seat 0's resignation counts, so this one only gets rid of the seed.
	d.sides[1].say(wire.Message{Kind: wire.Resign, Value: make([]byte, 32)})
	d.flush(1)
	d.deliver(1)
	d.wait(grace, 0)
	d.convicted(1, ledger.FalseSeed)
}

func TestLeavingDoesNotDodgeTheAuditOfAResignedDeck(t *testing.T) {
	t.Parallel()
	for _, kind := range []ConnEventKind{PipeLost, OpponentLeft} {
		d := startDuel(t, 1, oneSet)
		d.chooser()
		d.do(0, Command{Kind: CommandResign})
		d.tell(0, ConnEvent{Kind: kind})
		d.wait(grace, 0)
		if result, report := d.result(0); result.Winner != 0 || result.Reason != ReasonAbandoned || report.Verdict != Unfinished {
			t.Errorf("event %d: seat %d won (%s), and the record is %s", kind, result.Winner, result.Reason, report.Verdict)
		}
	}
}

func TestResignationThatWasNeverSentStillLoses(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, oneSet)
	d.chooser()
	d.disconnect()
	d.do(0, Command{Kind: CommandResign})
	d.wait(grace, 0, 1)
	for seat := range game.Seat(2) {
		if result, _ := d.result(seat); result.Winner != 1 {
			t.Errorf("seat %d says that seat %d won (%s)", seat, result.Winner, result.Reason)
		}
	}
}

type eventSpy chan []game.Event

func (spy eventSpy) Choose(_ context.Context, view game.View) (game.Action, error) {
	spy <- view.Events
	return view.Default(), nil
}

func TestBotBeginsARematchWithoutOldEvents(t *testing.T) {
	t.Parallel()
	first := startDuel(t, 1, oneSet)
	first.playOut()
	spy := make(eventSpy, 1)
	a := newAdviser(spy)
	for _, d := range []*duel{first, startDuel(t, 2, oneSet)} {
		for _, u := range d.sides[0].updates {
			a.observe(u)
		}
	}
	a.ask(t.Context())
	if events := <-spy; len(events) > 0 {
		t.Errorf("it is shown %d events before its first choice", len(events))
	}
}
