package game

import (
	"encoding/json"
	"reflect"
	"testing"
)

func TestAViewReadsBackFromItsJSON(t *testing.T) {
	table := newTable(t, Settings{}, 1)
	for table.state.phase != PhaseOver {
		want := table.View(awaited(table))
		text, _ := json.Marshal(want)
		got := View{state: want.state}
		if err := json.Unmarshal(text, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s\nreads as %+v: %v", text, got, err)
		}
		move{want.Seat, want.Legal[len(want.Legal)-1]}.apply(t, table)
	}
}
