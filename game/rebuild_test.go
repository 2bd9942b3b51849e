package game

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func throughJSON(t *testing.T, v View) (read View) {
	t.Helper()
	text, _ := json.Marshal(v)
	if err := json.Unmarshal(text, &read); err != nil {
		t.Fatal(err)
	}
	return read
}

// withoutHistory drops what a view does not tell, and no rule asks.
func withoutHistory(s State) State {
	open := s.faceUp.known()
	s.looked = [2]Slots{s.looked[0] &^ open, s.looked[1] &^ open}
	s.race = race{}
	return s
}

func TestAViewFromJSONGivesAStateThatPlaysOnAlike(t *testing.T) {
	forBothFormats(t, 12, func(t *testing.T, m match) {
		for !m.over() {
			seat := Seat(m.rng.IntN(2))
			read := throughJSON(t, m.View(seat))
			if err := read.Validate(); err != nil {
				t.Fatalf("%v: %+v", err, read)
			}
			twin := m.Clone()
			twin.state = read.State()
			if read.Phase != PhaseReady && withoutHistory(twin.state) != withoutHistory(m.state) {
				t.Fatalf("rebuilt %+v\nfrom %+v", twin.state, m.state)
			}
			m.step(t).apply(t, twin)
			got, want := twin.View(seat), m.View(seat)
			if got.state, want.state = (State{}), (State{}); !reflect.DeepEqual(got, want) {
				t.Fatalf("it leads to %+v\nand not %+v", got, want)
			}
		}
	})
}

func TestValidateNamesWhatCannotBe(t *testing.T) {
	table := newTable(t, Settings{}, 1)
	for table.state.turned < 2 {
		v := table.View(awaited(table))
		move{v.Seat, v.Legal[0]}.apply(t, table)
	}
	sound := table.View(awaited(table))
	for want, spoil := range map[string]func(*View){
		`"seat"`:        func(v *View) { v.Seat = 2 },
		`"discards"`:    func(v *View) { *v = View{} },
		`cards`:         func(v *View) { v.Base = v.Discards[0] },
		`"items"`:       func(v *View) { v.Items[0] = v.Items[1] },
		`"effects"`:     func(v *View) { v.Effects = []Effect{{XRay, Nobody, EffectShift, 5}} },
		`"pot"`:         func(v *View) { v.Pot = 7 },
		`"score"`:       func(v *View) { v.Score[0] = 256 },
		`"race"`:        func(v *View) { v.Race = &Race{} },
		`"deck_number"`: func(v *View) { v.DeckNumber = 4 },
		`"odds"`:        func(v *View) { v.Odds.High += 0.01 },
		`"legal"`:       func(v *View) { v.Legal = v.Legal[1:] },
		`phase call`:    func(v *View) { v.Phase = PhaseCall },
	} {
		v := throughJSON(t, sound)
		spoil(&v)
		if err := v.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with the wrong %s: %v", want, err)
		}
	}
}

// A method for JSON would be promoted to such a struct, and hide its own fields.
func TestAViewCanBeEmbeddedInOtherJSON(t *testing.T) {
	var line struct {
		View
		Note string
	}
	if err := json.Unmarshal([]byte(`{"pot":2,"note":"mine"}`), &line); err != nil || line.Pot != 2 || line.Note != "mine" {
		t.Errorf("%+v: %v", line, err)
	}
}
