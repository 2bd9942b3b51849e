package hall

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/play/tournament"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/server/club/store"
)

func TestEachTableHasARoomOfItsOwn(t *testing.T) {
	id, seen := link.NewRoomCode(), map[string]bool{}
	for _, round := range []int{1, 20, 199} {
		for number := 1; number <= tournament.MaxPlayers/2; number++ {
			at := ruling.Table{Tournament: id, Round: round, Number: number}
			code, err := link.RoomCode(Room(at))
			if back, is := TableIn(code); err != nil || !is || back != at || seen[code] {
				t.Fatalf("%+v has the room %q, which leads to %+v: %v", at, code, back, err)
			}
			seen[code] = true
		}
	}
	for _, code := range []string{"", "ROOM", "AAAAAAAAAA001001", link.NewRoomCode() + link.NewRoomCode()} {
		if _, is := TableIn(code); is {
			t.Errorf("%q is taken for a table", code)
		}
	}
}

func TestASpreadsheetComputesNothing(t *testing.T) {
	players := []clubapi.Player{{Person: clubapi.Person{Key: "+key", Name: `=1+1,"x"`}}, {Person: clubapi.Person{Key: "key", Name: "＠sum"}}}
	shown := &clubapi.Tournament{Players: players, Rounds: [][]clubapi.Table{{{Players: []string{"+key", "key"}, Winner: "+key"}, {}}}}
	for i := range players {
		players[i].Results = []tournament.Outcome{tournament.Won}
	}
	for name, sheet := range Sheets {
		rows, err := csv.NewReader(strings.NewReader(sheet(shown))).ReadAll()
		if err != nil || len(rows) < 2 {
			t.Fatal(name, rows, err)
		}
		for _, row := range rows {
			for _, cell := range row {
				if strings.IndexAny(cell, "=+-@＠") == 0 {
					t.Errorf("%s has the cell %q", name, cell)
				}
			}
		}
	}
}

func TestAHallTakesEachEventOnceAndInOrder(t *testing.T) {
	plan, _ := tournament.Plan{}.Checked()
	enter := func(key string) tournament.Event { return tournament.Event{Kind: tournament.Enter, Player: key} }
	var h Hall
	tell := func(count int, archived bool, events ...tournament.Event) *Contest {
		h.Apply(&store.Changes{Whole: h.current == nil, Tournaments: []store.Tournament{{ID: "A", Plan: plan, Archived: archived, Count: count, Events: events}}})
		return h.Find("A")
	}
	first := tell(1, false, enter("a")).Now()
	if now := tell(3, true, enter("a"), enter("b"), enter("c")).Now(); now.Entrants != 3 || first.Entrants != 1 {
		t.Errorf("%d entrants, after %d", now.Entrants, first.Entrants)
	}
	select {
	case <-first.Outdated:
	default:
		t.Error("whoever waits is not told")
	}
	if current, _ := h.Current(); current != nil || tell(5, true, enter("e")) != nil {
		t.Error("an archived tournament is followed, or kept though an event is missing")
	}
}
