package recorded

import (
	"bytes"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/peer"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// played makes at most so many moves at random, of which the first four are scripted.
func played(settings game.Settings, seed uint64, moves int) *Table {
	t := must(Deal([2]Player{{Name: "葵"}, {Name: "Casual", Bot: true}}, settings, seed))
	rng := rand.New(rand.NewPCG(seed, 0))
	for len(t.Moves()) < moves && (t.Awaits(0) || t.Awaits(1)) {
		seat := game.Seat(0)
		if !t.Awaits(seat) {
			seat = 1
		}
		legal := t.View(seat).Legal
		must(0, t.apply(Move{seat, legal[rng.IntN(len(legal))]}, len(t.Moves()) < 4))
	}
	return t
}

func read1(file []byte) Match { return must(Read(bytes.NewReader(file))) }

func TestAFileLeadsBackToItsMatch(t *testing.T) {
	for seed := range uint64(24) {
		table := played(game.Settings{Format: game.Format(seed / 2 % 2), Draft: draft.Style(seed % 2)}, seed, []int{1000, 0, 20}[seed%3])
		if seed%6 == 2 {
			must(0, table.Resign(1))
		}
		if got := read1(table.File()); !reflect.DeepEqual(got, table.Match()) {
			t.Errorf("seed %d: got %+v, want %+v", seed, got.Report, table.Match().Report)
		}
	}
}

func TestVersion1(t *testing.T) {
	golden.Check(t, "testdata/unsigned-v1.hlu", string(played(game.Settings{}, 1<<63+5, 1000).File()))
	file := must(os.ReadFile("testdata/unsigned-v1.hlu"))
	resaved := "\ufeff" + strings.NewReplacer("\n", "\r\n", ",", ",\r\n  ").Replace(string(file))
	for _, file := range [][]byte{file, []byte(resaved)} {
		if m := read1(file); m.Verdict != Unsigned || m.Reason != peer.ReasonPlayed || m.Scripted == 0 || m.Players[0].Name != "葵" {
			t.Errorf("got %+v", m.Report)
		}
	}
}

func TestABadFileNamesItsFault(t *testing.T) {
	file := string(must(os.ReadFile("testdata/unsigned-v1.hlu")))
	for _, c := range []struct {
		old, with, says string
		verdict         peer.Verdict
	}{
		{"unsigned 1", "unsigned 2", "later version", peer.Unsupported},
		{`"settings":{}`, `"settings":{"rules":9}`, "later version", peer.Unsupported},
		{"unsigned 1", "unsigned x", "no version", peer.Corrupt},
		{`"settings":{}`, `"settings":{"sets":9}`, "sets", peer.Corrupt},
		{"葵", `\u001b[2J`, "name", peer.Corrupt},
		{`"seat":1`, `"seat":7`, "move 2: there is no seat 7", peer.Corrupt},
		{`"ready"`, `"fold"`, "move 1", peer.Corrupt},
		{`"moves"`, `"resigned":-1,"moves"`, "no seat", peer.Corrupt},
		{"]}\n", "", "cannot be read", peer.Corrupt},
		{"]}\n", "]}" + strings.Repeat(" ", maxUnsigned), "larger", peer.Corrupt},
	} {
		if m := read1([]byte(strings.Replace(file, c.old, c.with, 1))); m.Verdict != c.verdict || !strings.Contains(m.Detail, c.says) || m.Winner != game.Nobody {
			t.Errorf("with %.40q it is %s: %s", c.with, m.Verdict, m.Detail)
		}
	}
}

func FuzzUnsigned(f *testing.F) {
	f.Add(played(game.Settings{Format: game.FormatZ}, 1, 30).File()[len(magic):])
	f.Fuzz(func(t *testing.T, afterMagic []byte) {
		if table, err := replay(afterMagic); err == nil && !reflect.DeepEqual(read1(table.File()), table.Match()) {
			t.Errorf("%q is another match once it is written again", afterMagic)
		}
	})
}
