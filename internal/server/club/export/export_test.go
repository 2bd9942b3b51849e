package export

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/server/club/board"
	"github.com/logic-highlow/highlow/internal/server/club/judged"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

const released = "testdata/export-v1"

func rate(t *testing.T, paths ...string) *Reading {
	t.Helper()
	files, err := Find(paths)
	rig.Check(t, err)
	read, err := files.Rate(t.Context(), new(atomic.Int64))
	rig.Check(t, err)
	return read
}

// figures leaves out skill, since the coach's estimates are not promised.
func figures(b *board.Board) string {
	var text strings.Builder
	for _, format := range board.Formats {
		for _, s := range b.All(format) {
			s.Skill = 0
			_ = json.NewEncoder(&text).Encode(s)
		}
	}
	return text.String()
}

func TestAStoredClubAndItsExportStillGiveTheirBoard(t *testing.T) {
	golden.Check(t, "testdata/board-v1.jsonl", figures(rate(t, released).Board))
	rig.WithEitherDatabase(t, func(t *testing.T, fresh func(testing.TB) string) {
		address, file := fresh(t), golden.Read(t, "testdata/club-v1.db")
		if !store.IsPostgres(address) {
			rig.Check(t, os.WriteFile(address, []byte(file), 0o600))
		}
		db, err := store.Open(t.Context(), address)
		rig.Check(t, err)
		defer db.Close()
		if store.IsPostgres(address) {
			rig.Check(t, db.Restore(t.Context(), "", strings.NewReader(file), false))
		}
		all, err := db.Changes(t.Context(), 0)
		rig.Check(t, err)
		var tally board.Tally
		all.Apply(&tally)
		golden.Check(t, "testdata/board-v1.jsonl", figures(tally.Board()))
		_, err = Write(t.Context(), db, func(name string, content []byte) error {
			golden.Check(t, filepath.Join(released, name), string(content))
			return nil
		})
		rig.Check(t, err)
	})
}

func copyOf(t *testing.T) (dir string, records []string) {
	dir = filepath.Join(t.TempDir(), "export")
	rig.Check(t, os.CopyFS(dir, os.DirFS(released)))
	records, _ = filepath.Glob(filepath.Join(dir, "*.hlr"))
	return dir, records
}

func rulingOf(record string) string { return strings.TrimSuffix(record, ".hlr") + ".ruling" }

func TestATamperedExportHasFaults(t *testing.T) {
	edit := func(t *testing.T, path string, change func([]byte) []byte) {
		rig.Check(t, os.WriteFile(path, change([]byte(golden.Read(t, path))), 0o600))
	}
	for want, tamper := range map[string]func(t *testing.T, dir string, records []string){
		"is damaged": func(t *testing.T, _ string, records []string) {
			edit(t, records[0], func(b []byte) []byte { b[len(b)/2] ^= 1; return b })
		},
		"lacks messages": func(t *testing.T, _ string, records []string) {
			edit(t, records[0], func(b []byte) []byte { return b[:len(b)/2] })
		},
		"false signature": func(t *testing.T, _ string, records []string) {
			edit(t, rulingOf(records[0]), func(b []byte) []byte { return bytes.Replace(b, []byte(`"time":"20`), []byte(`"time":"21`), 1) })
		},
		"on another match": func(t *testing.T, _ string, records []string) {
			rig.Check(t, os.Rename(rulingOf(records[1]), rulingOf(records[0])))
		},
		"no ruling beside it":  func(t *testing.T, _ string, records []string) { rig.Check(t, os.Remove(rulingOf(records[0]))) },
		"no sound record here": func(t *testing.T, _ string, records []string) { rig.Check(t, os.Remove(records[0])) },
		"another server's": func(t *testing.T, dir string, _ []string) {
			for _, name := range []string{"forfeit-v1.hlr", "forfeit-v1.ruling"} {
				rig.Check(t, os.WriteFile(filepath.Join(dir, name), []byte(golden.Read(t, "../../../../peer/testdata/"+name)), 0o600))
			}
		},
		"does not list it": func(t *testing.T, dir string, records []string) {
			id := []byte(strings.TrimSuffix(filepath.Base(records[0]), ".hlr"))
			edit(t, filepath.Join(dir, ManifestName), func(b []byte) []byte { return bytes.Replace(b, id, []byte("00"), 1) })
		},
	} {
		t.Run(want, func(t *testing.T) {
			dir, records := copyOf(t)
			tamper(t, dir, records)
			if faults := rate(t, dir).Faults; !slices.ContainsFunc(faults, func(err error) bool { return strings.Contains(err.Error(), want) }) {
				t.Errorf("the faults are %v", faults)
			}
		})
	}
}

func TestEachMatchCountsOnceByItsBestRecord(t *testing.T) {
	whole, records := copyOf(t)
	cut, others := copyOf(t)
	for _, dir := range []string{whole, cut} {
		rig.Check(t, os.Remove(filepath.Join(dir, ManifestName)))
	}
	want := figures(rate(t, whole).Board)

	// The loser of one has had a forfeit for a record that it cut short.
	file, rulingFile := []byte(golden.Read(t, records[0])), []byte(golden.Read(t, rulingOf(records[0])))
	m, err := judged.Read(file, rulingFile)
	rig.Check(t, err)
	l, err := judged.Open(file[:len(file)/2])
	rig.Check(t, err)
	forfeit := m.Ruling.Under.Rule(l, 0, m.Winner.Other(), ruling.Forfeit, time.Now(), ruling.KeyOf([]byte(strings.Repeat("s", 32))))
	rig.Check(t, os.WriteFile(others[0], l.Record(), 0o600))
	rig.Check(t, os.WriteFile(rulingOf(others[0]), forfeit.File(), 0o600))
	rig.Check(t, os.Remove(rulingOf(others[1])))

	if alone := rate(t, others[0]); alone.Faults != nil || alone.All(m.Format)[0].Name != m.Players[m.Winner.Other()].Name {
		t.Errorf("the forfeit alone gives %v, with %v", alone.All(game.FormatSets), alone.Faults)
	}
	if both := rate(t, cut, whole, records[0]); figures(both.Board) != want || both.Copies != len(records) || both.Faults != nil {
		t.Errorf("%s, with %d copies and %v", figures(both.Board), both.Copies, both.Faults)
	}
}
