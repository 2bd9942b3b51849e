package narrate_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/internal/ui/narrate"
)

var oneSet = game.Settings{Sets: 1}

// eventsOfMatch returns what seat 0 is told of a match in which both use every
// item as soon as they may, and push at a coin's odds.
func eventsOfMatch(t *testing.T, settings game.Settings, seed uint64) []game.Event {
	t.Helper()
	table, err := game.NewTable(settings, seed)
	if err != nil {
		t.Fatal(err)
	}
	var events []game.Event
	for {
		views := [2]game.View{table.View(0), table.View(1)}
		events = append(events, views[0].Events...)
		v := views[0]
		if !table.Awaits(0) {
			v = views[1]
		}
		if v.Phase == game.PhaseOver {
			return events
		}
		action := v.Default()
		if last := v.Legal[len(v.Legal)-1]; last.Kind == game.Use || last.Kind == game.Push && max(v.Odds.High, v.Odds.Low) < 0.6 {
			action = last
		}
		if err := table.Apply(v.Seat, action); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTranscriptOfAMatch(t *testing.T) { checkTranscript(t, "match", oneSet) }
func TestTranscriptOfAZMatch(t *testing.T) {
	checkTranscript(t, "z", game.Settings{Format: game.FormatZ})
}

func checkTranscript(t *testing.T, name string, settings game.Settings) {
	for _, lang := range languages {
		var got strings.Builder
		transcript := narrate.NewTranscript(&got, narrator(lang))
		for _, e := range eventsOfMatch(t, settings, 3) {
			if err := transcript.Print(e); err != nil {
				t.Fatal(err)
			}
		}
		golden.Check(t, "testdata/"+name+"."+lang+".txt", got.String())
	}
}

func TestRunningScoreEndsAtTheSetsScore(t *testing.T) {
	for seed := range uint64(100) {
		var out strings.Builder
		events := eventsOfMatch(t, oneSet, seed)
		setWon := len(events) - 2
		if err := narrate.NewTranscript(&out, narrator("en")).Print(events[:setWon]...); err != nil {
			t.Fatal(err)
		}
		score := events[setWon].Score
		last := out.String()[strings.LastIndex(out.String(), "["):]
		if want := fmt.Sprintf("[Aoi %d - %d Ren]", score[0], score[1]); !strings.HasPrefix(last, want) {
			t.Fatalf("seed %d: the last score is %q, want %s", seed, last, want)
		}
	}
}

var callHigh = game.Event{Kind: game.EventActed, Action: game.Action{Kind: game.High}}

func TestACallWithoutItsCardIsNotLost(t *testing.T) {
	var resigned, brokenOff strings.Builder
	err := narrate.NewTranscript(&resigned, narrator("en")).Print(callHigh, game.Event{Kind: game.EventResigned, Seat: 1})
	if want := "    Aoi calls HIGH.\n\nRen resigns.\n"; err != nil || resigned.String() != want {
		t.Errorf("before a resignation: got %q, %v; want %q", &resigned, err, want)
	}

	transcript := narrate.NewTranscript(&brokenOff, narrator("en"))
	err = errors.Join(transcript.Print(callHigh), transcript.Flush(), transcript.Flush())
	if want := "    Aoi calls HIGH.\n"; err != nil || brokenOff.String() != want {
		t.Errorf("flushed: got %q, %v; want %q", &brokenOff, err, want)
	}
}

var errDiskFull = errors.New("disk full")

type fullDisk struct{ writes int }

func (d *fullDisk) Write([]byte) (int, error) {
	d.writes++
	return 0, errDiskFull
}

func TestTranscriptStopsAtTheFirstError(t *testing.T) {
	var disk fullDisk
	err := narrate.NewTranscript(&disk, narrator("en")).Print(eventsOfMatch(t, oneSet, 1)...)
	if !errors.Is(err, errDiskFull) || disk.writes != 1 {
		t.Errorf("got %v after %d writes, want %v after one", err, disk.writes, errDiskFull)
	}
}
