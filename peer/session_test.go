package peer

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

func TestHonestPeersAgree(t *testing.T) {
	t.Parallel()
	used := map[game.Item]bool{}
	for seed := range uint64(12) {
		settings := Settings{Settings: game.Settings{Draft: draft.Style(seed % 2), Sets: int(seed % 3)}}
		d := startDuel(t, seed, settings)
		d.playOut()
		if report := d.agreed(); report.Reason != ReasonPlayed {
			t.Errorf("seed %d: reason %s", seed, report.Reason)
		}
		if a, b := d.sides[0].latest().SafetyCode, d.sides[1].latest().SafetyCode; a != b || len(a) != len("123 456") {
			t.Errorf("seed %d: safety codes %q and %q", seed, a, b)
		}
		for _, e := range shownEvents(d.sides[0]) {
			used[e.Action.Item] = true
		}
	}
	for _, item := range game.Items() {
		if !used[item] {
			t.Errorf("no match used %v, so its messages are untested", item)
		}
	}
}

func shownEvents(s *side) (events []game.Event) {
	for _, u := range s.updates {
		for _, e := range u.View.Events {
			if e.Kind != game.EventSealed {
				events = append(events, e)
			}
		}
	}
	return events
}

func TestReplayShowsWhatEachSeatSaw(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 3, Settings{})
	d.playOut()
	_, steps, err := Replay(bytes.NewReader(d.sides[0].saved.Record))
	if err != nil {
		t.Fatal(err)
	}
	for seat, s := range d.sides {
		var replayed []game.Event
		for i, step := range steps {
			view := step.Views[seat]
			replayed = append(replayed, view.Events...)
			if a := step.Actions[seat]; a != (game.Action{}) && !view.Allows(a) {
				t.Errorf("step %d: %v is not among seat %d's legal actions", i, a, seat)
			}
			if view.Phase == game.PhaseCall && step.Hidden[game.DeckSize-len(view.Deck)] != steps[i+1].Views[seat].Base {
				t.Errorf("step %d: the hidden next card is not the one then turned", i)
			}
		}
		if !reflect.DeepEqual(replayed, shownEvents(s)) {
			t.Errorf("seat %d's replay differs from its match", seat)
		}
	}
}

func TestPeersThatCannotMeetSaySo(t *testing.T) {
	t.Parallel()
	for name, spoil := range map[string]func(*duel){
		"settings": func(d *duel) { d.sides[1].saved.Pairing.Settings.Clock = 5 },
		"key":      func(d *duel) { d.sides[1].key = d.sides[0].key },
		"seat":     func(d *duel) { d.sides[1].saved.Pairing.Seat = 0 },
	} {
		d := newDuel(t, 1, Settings{})
		spoil(d)
		d.restart(1)
		d.connect()
		d.deliverAll()
		for seat, s := range d.sides {
			if !errors.Is(s.last.Err, ErrIncompatible) || len(s.Record()) > 0 {
				t.Errorf("%s: seat %d has error %v and %d bytes of record", name, seat, s.last.Err, len(s.Record()))
			}
		}
	}
}

func TestAnotherVersionIsNamed(t *testing.T) {
	t.Parallel()
	d := newDuel(t, 1, Settings{})
	d.connect()
	// A later hello may have any fields after its two versions.
	d.inject(0, wire.Frame{Type: wire.TypeHello, Body: []byte{0x93, 2, 1, 0x80}}.Bytes())
	if err := d.sides[0].last.Err; !errors.Is(err, ErrIncompatible) {
		t.Errorf("error %v", err)
	}
}

func TestNonsenseCostsThePipeNotTheMatch(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, oneSet)
	d.chooser()
	next := d.sides[1].ledger.View().Next(1)
	next.Kind = wire.Resign
	unknownAck, gap := next, next
	unknownAck.Ack, gap.Number = digest.Hash{1}, next.Number+1
	for name, frame := range map[string][]byte{
		"garbage":         []byte("nonsense"),
		"oversized":       make([]byte, MaxFrame+1),
		"another key":     d.sign(0, next),
		"another match":   wire.Sign(&next, d.sides[1].key, digest.Hash{1}).Bytes(),
		"unknown history": d.sign(1, unknownAck),
		"a gap":           d.sign(1, gap),
		"a second hello":  d.sides[1].hello.Frame.Bytes(),
	} {
		d.inject(0, frame)
		if out := d.sides[0].last; !out.ClosePipe || len(out.Record) > 0 || out.Err != nil {
			t.Errorf("%s: %+v", name, out)
		}
		d.connect()
		d.deliverAll()
	}
	d.playOut()
	d.agreed()
}

func TestRepeatsAreIgnored(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 2, oneSet)
	d.playUntil(func() bool {
		if _, ok := d.queued(0); ok {
			d.inject(1, d.sides[0].outbox[0])
		}
		return false
	})
	d.agreed()
}

func TestRestartAtEveryPoint(t *testing.T) {
	t.Parallel()
	for seat := range game.Seat(2) {
		d := startDuel(t, 5+uint64(seat), oneSet)
		for d.step() {
			before := d.sides[seat].latest().View
			d.restart(seat)
			after := d.sides[seat].latest().View
			before.Events, after.Events = nil, nil
			if !reflect.DeepEqual(before, after) {
				t.Fatalf("seat %d came back to another view:\n%+v\n%+v", seat, before, after)
			}
			d.connect()
			// The handshake and one frame more, so that the next restart falls elsewhere.
			for range 4 {
				d.deliver(0)
				d.deliver(1)
			}
		}
		d.agreed()
	}
}

func TestTornWriteIsDropped(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, oneSet)
	seat := d.chooser()
	d.choose(seat)
	s := d.sides[seat]
	s.saved.Record = s.saved.Record[:len(s.saved.Record)-7] // so it was never sent
	d.restart(seat)
	d.connect()
	d.playOut()
	d.agreed()
	if result, _ := d.result(seat); result.Resumes != 1 {
		t.Errorf("%d resumes", result.Resumes)
	}
}

func TestPeerThatLostItsMessageSignsNothingMore(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, oneSet)
	seat := d.chooser()
	backup := bytes.Clone(d.sides[seat].saved.Record)
	d.choose(seat)
	d.deliverAll()

	d.sides[seat].saved.Record = backup
	d.restart(seat)
	d.connect()
	d.deliverAll()
	if err := d.try(seat, Command{Kind: CommandResign}); !errors.Is(err, errAmnesia) {
		t.Errorf("error %v", err)
	}
	if !bytes.Equal(d.sides[seat].saved.Record, backup) {
		t.Error("it signed another message")
	}
}

func TestResignationAtEveryPoint(t *testing.T) {
	t.Parallel()
	for _, resigners := range [][]game.Seat{{0}, {1}, {1, 0}} {
		t.Run(fmt.Sprint(resigners), func(t *testing.T) {
			t.Parallel()
			// The first deck, its audit and the next deal hold every kind of crossing.
			for steps := range 45 {
				d := startDuel(t, uint64(steps%3), oneSet)
				for range steps {
					d.step()
				}
				var loser game.Seat
				for _, loser = range resigners {
					d.do(loser, Command{Kind: CommandResign})
				}
				d.playOut()
				if report := d.agreed(); report.Winner != loser.Other() || report.Reason != ReasonResigned {
					t.Fatalf("after %d steps: %+v", steps, report)
				}
			}
		})
	}
}

func TestResignationVoidsTheCardThatCrossesIt(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 4, oneSet)
	decided := func(seat game.Seat) bool { return d.sides[seat].ledger.View().Decided() }
	d.playUntil(func() bool { return decided(0) || decided(1) })
	behind := game.Seat(0)
	if decided(0) {
		behind = 1
	}
	if err := d.try(behind.Other(), Command{Kind: CommandResign}); err == nil {
		t.Error("a seat that had seen the deciding card could resign")
	}
	d.do(behind, Command{Kind: CommandResign})
	d.playOut()
	if report := d.agreed(); report.Winner != behind.Other() || report.Reason != ReasonResigned {
		t.Errorf("%+v", report)
	}
}

func TestEmotesAreShownOnceASecond(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, Settings{})
	size := len(d.sides[1].Record())
	shown := func() (n int) {
		d.deliverAll()
		for _, u := range d.sides[1].updates {
			if u.Emotes[0] != "" {
				n++
			}
		}
		return n
	}
	for _, text := range []string{"<b>", "nice", "gg"} {
		d.sides[0].sendNote(wire.Emote, text)
	}
	d.flush(0)
	replayed := d.sides[0].outbox[1]
	if n := shown(); n != 1 {
		t.Errorf("%d emotes shown at once", n)
	}
	d.wait(time.Second, 0, 1)
	d.inject(1, replayed)
	if n := shown(); n != 1 {
		t.Error("a replayed emote was shown")
	}
	d.do(0, Command{Kind: CommandEmote, Emote: "ouch"})
	if n := shown(); n != 2 || len(d.sides[1].Record()) != size {
		t.Errorf("%d emotes shown, and the record grew by %d", n, len(d.sides[1].Record())-size)
	}
}
