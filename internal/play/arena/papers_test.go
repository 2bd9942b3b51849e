package arena

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/recorded"
	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/peer"
)

func recordsIn(t *testing.T, dir string) (files [][]byte, matches []recorded.Match) {
	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, path := range paths {
		file, _ := os.ReadFile(path)
		m, err := recorded.Read(bytes.NewReader(file))
		if err != nil || m.Verdict != recorded.Unsigned {
			t.Fatalf("%s: %v, %v", path, m.Report, err)
		}
		files, matches = append(files, file), append(matches, m)
	}
	return files, matches
}

func TestRecordsAndTheLogTellTheMatchesThatWereCounted(t *testing.T) {
	var log bytes.Buffer
	config := Config{Bots: []Bot{Level("beginner"), Level("casual")}, Matches: 8, Paired: true, Records: t.TempDir(), Log: &log}
	counts := mustRun(t, config)
	files, matches := recordsIn(t, config.Records)
	var wins, moves int
	for _, m := range matches {
		if moves += m.Moves; m.Players[m.Winner].Name == "beginner" {
			wins++
		}
	}
	if len(matches) != 8 || wins != counts.AWins || moves != counts.Moves {
		t.Errorf("%d records, with %d wins and %d moves, of %+v", len(matches), wins, moves, counts)
	}
	for text := range strings.Lines(log.String()) {
		var line struct {
			logLine
			View game.View `json:"view"`
		}
		if err := errors.Join(json.Unmarshal([]byte(text), &line), line.View.Validate()); err != nil {
			t.Fatal(err)
		}
		m := matches[line.Match-1]
		if !line.View.Allows(line.Action) || line.Bot != m.Players[line.View.Seat].Name || line.Won != (m.Winner == line.View.Seat) {
			t.Fatal(text)
		}
		if line.Action.Kind != game.Ready {
			moves--
		}
	}
	if moves != 0 {
		t.Errorf("the log lacks %d moves", moves)
	}

	config.Only, config.Records = 6, t.TempDir()
	mustRun(t, config)
	if alone, _ := recordsIn(t, config.Records); len(alone) != 1 || !bytes.Equal(alone[0], files[5]) {
		t.Errorf("match 6 alone: %s", alone)
	}
}

func TestTheLogKeepsItsFormat(t *testing.T) {
	var log bytes.Buffer
	mustRun(t, Config{Bots: []Bot{Level("casual"), Level("random")}, Matches: 1, Settings: game.Settings{Sets: 1, Draft: 1}, Log: &log})
	golden.Check(t, "testdata/log-v1.jsonl", log.String())
}

// A listener is told of each end. It gives up in the second set, if it has a fault to give.
type listener struct {
	fault error
	ends  *[]string
}

func (l listener) Choose(_ context.Context, v game.View) (game.Action, error) {
	if v.SetNumber == 2 && l.fault != nil {
		return game.Action{}, l.fault
	}
	return v.Default(), nil
}

func (l listener) Finish(v game.View, reason string) {
	*l.ends = append(*l.ends, v.Phase.String()+" "+v.Events[len(v.Events)-1].Kind.String()+" "+reason)
}

func TestBothAreToldOfTheEndAndAFaultIsKept(t *testing.T) {
	for reason, fault := range map[peer.Reason]error{peer.ReasonPlayed: nil, peer.ReasonResigned: errors.New("crash")} {
		var ends []string
		listening := func(fault error) Bot {
			return entrant(func(uint64) (game.Player, error) { return listener{fault, &ends}, nil })
		}
		config := Config{Bots: []Bot{listening(nil), listening(fault)}, Matches: 1, Records: t.TempDir()}
		_, err := RunDuel(t.Context(), config, 0)
		_, kept := recordsIn(t, config.Records)
		if want := "over match_won " + string(reason); !errors.Is(err, fault) || len(ends) != 2 || ends[0] != want || ends[1] != want || kept[0].Reason != reason {
			t.Errorf("%v: told %q, and kept %v", err, ends, kept[0].Outcome)
		}
	}
}
