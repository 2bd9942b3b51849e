package peer

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/record"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// briefDuel is a match that was resigned in its first deck, and is quick to judge.
func briefDuel(t testing.TB) *duel {
	d := startDuel(t, 1, oneSet)
	d.choose(d.chooser())
	d.deliverAll()
	d.do(0, Command{Kind: CommandResign})
	d.deliverAll()
	return d
}

// readBothWays checks that Verify and Replay agree on a file.
func readBothWays(t *testing.T, file []byte) Report {
	report, err := Verify(bytes.NewReader(file))
	replayed, steps, replayErr := Replay(bytes.NewReader(file))
	if !reflect.DeepEqual(report, replayed) || (err == nil) != (replayErr == nil) || report.Verdict == Corrupt && len(steps) > 0 {
		t.Fatalf("Verify gives %+v, %v; Replay gives %+v, %v and %d steps", report, err, replayed, replayErr, len(steps))
	}
	return report
}

// Without a key, no edit convicts anyone or makes another result.
func FuzzRecord(f *testing.F) {
	d := briefDuel(f)
	honest, file := d.agreed(), d.sides[0].saved.Record
	for _, seed := range [][]byte{file, file[:len(file)/2], []byte(record.Header), nil} {
		f.Add(seed)
	}
	separator := []byte("\n--\n")
	f.Add(bytes.Join(framesOf(f, file), separator))
	f.Fuzz(func(t *testing.T, data []byte) {
		// The second reading mends the checksums, which no fuzzer would get past.
		for _, file := range [][]byte{data, fileOf(bytes.Split(data, separator))} {
			report := readBothWays(t, file)
			if report.Match == honest.Match && (report.Verdict == Cheat || report.Verdict == Valid && !sameOutcome(report.Outcome, honest.Outcome)) {
				t.Errorf("%+v", report)
			}
		}
	})
}

// Whatever a seat signs at any point of a match, the record blames no other. Fuzz it with
// -fuzzminimizetime 10x: no shorter list of points is valid, so minimising one takes the whole
// minute that it is allowed.
func FuzzSignedMessage(f *testing.F) {
	d := startDuel(f, 1, oneSet)
	d.playOut()
	frames := framesOf(f, d.sides[0].saved.Record)
	frames = frames[:min(len(frames), 40)]
	var messages []wire.Message
	var places [][2]wire.Message // each seat's next, before each of those
	for i, data := range frames[2:] {
		var m wire.Message
		if frame, err := wire.Parse(data); err != nil || frame.Decode(&m) != nil {
			f.Fatalf("message %d is unreadable", i)
		}
		l, err := ledger.Read(fileOf(frames[:2+i]), game.Nobody, nil)
		if err != nil {
			f.Fatal(err)
		}
		messages, places = append(messages, m), append(places, [2]wire.Message{l.View().Next(0), l.View().Next(1)})
		f.Add(uint8(i), false, m.Kind, m.Action, m.Value, m.Points, m.Cards)
	}
	for _, kind := range []string{wire.Resign, wire.Close, wire.Accuse} {
		f.Add(uint8(12), true, kind, "", make([]byte, digest.Size), []byte{}, []byte{})
	}
	f.Fuzz(func(t *testing.T, at uint8, otherSeat bool, kind, action string, value, points, cards []byte) {
		n := int(at) % len(messages)
		seat := game.Seat(messages[n].Seat)
		if otherSeat {
			seat = seat.Other()
		}
		m := places[n][seat]
		m.Kind, m.Action, m.Value, m.Points, m.Cards = kind, action, value, points, cards
		frame := d.sign(seat, m)
		report := readBothWays(t, record.Append(fileOf(frames[:2+n]), frame))
		if report.Verdict == Cheat && report.Violation.Seat != seat || report.Verdict == Corrupt && len(frame) <= MaxFrame {
			t.Errorf("seat %d signed it: %s", seat, report.Detail)
		}
	})
}

// A saved match that is taken up can be saved and taken up again.
func FuzzSaved(f *testing.F) {
	d := briefDuel(f)
	key, saved := d.sides[0].key, d.sides[0].saved
	file := saved.Record
	saved.Record = nil
	header, _ := json.Marshal(saved)
	for _, size := range []int{0, len(file) / 2, len(file) - 1, len(file)} {
		f.Add(header, file[:size])
	}
	f.Fuzz(func(t *testing.T, header, file []byte) {
		var saved Saved
		if json.Unmarshal(header, &saved) != nil {
			return
		}
		saved.Record = file
		random := rand.NewChaCha8([32]byte{})
		first, err := newSession(key, saved, random, d.now)
		if err != nil {
			return
		}
		saved.Record = append(first.Record(), first.Flush().Record...)
		if again, err := newSession(key, saved, random, d.now); err != nil || !bytes.Equal(again.Record(), saved.Record) {
			t.Errorf("the second time: %v", err)
		}
	})
}

// Whatever clocks were saved, a match is taken up, and its screen can be drawn.
func FuzzSavedClocks(f *testing.F) {
	d := startDuel(f, 1, oneSet)
	side := d.sides[d.chooser()]
	f.Add(string(side.saved.Clocks))
	f.Add(fmt.Sprintf(`{"version":1,"match":%q,"seen":"9999-12-31T23:59:59Z","opponent_used":-1,"opponent_delay":9223372036854775807,"memo":"x"}`, side.latest().Match))
	f.Fuzz(func(t *testing.T, clocks string) {
		saved := side.saved
		saved.Record, saved.Clocks = bytes.Clone(saved.Record), []byte(clocks)
		s, err := newSession(side.key, saved, rand.NewChaCha8([32]byte{}), d.now)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := json.Marshal(s.Flush().Updates); err != nil || !bytes.HasPrefix(s.Record(), saved.Record) {
			t.Errorf("the record has changed, or: %v", err)
		}
	})
}

func TestSignedNamesAreShownClean(t *testing.T) {
	t.Parallel()
	d := newDuel(t, 1, oneSet)
	for seat, name := range []string{"\u3164", "x" + strings.Repeat("\u0300", 23)} {
		d.sides[seat].saved.Name = name
		d.restart(game.Seat(seat))
	}
	d.connect()
	d.deliverAll()
	for _, players := range [][2]Identity{d.sides[0].latest().Players, mustVerify(t, d.sides[1].saved.Record).Players} {
		if players[0].Name != "Player" || players[1].Name != "x\u0300\u0300\u0300\u0300" {
			t.Errorf("%+q and %+q", players[0].Name, players[1].Name)
		}
	}
}
