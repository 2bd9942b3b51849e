package game

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/logic-highlow/highlow/internal/rules"
	"github.com/logic-highlow/highlow/internal/testing/nextrules"
)

// Because of that import, every test of this package runs beside later rules.

func laterRules(t *testing.T) Rules {
	later, err := RulesOf(nextrules.Version)
	if err != nil {
		t.Fatal(err)
	}
	return later
}

func TestAMatchFollowsTheRulesThatItNames(t *testing.T) {
	for version, goal := range map[Rules]int8{{}: PointsPerSet, laterRules(t): nextrules.PointsPerSet} {
		usedNewItem, lowest := false, int8(99) // that a set was won with before its last deck
		for seed := range uint64(100) {
			table, dice := newTable(t, Settings{Sets: 1, Rules: version}, seed), rand.New(rand.NewPCG(seed, 0))
			for table.state.phase != PhaseOver {
				v := table.View(awaited(table))
				action := v.Legal[dice.IntN(len(v.Legal))]
				if v.Phase == PhasePlay && action.Kind != Use && dice.IntN(4) > 0 {
					action = v.Default()
				}
				usedNewItem = usedNewItem || action.Kind == Use && action.Item.String() == nextrules.Item
				move{v.Seat, action}.apply(t, table)
			}
			if s := &table.state; s.turned < DeckSize {
				lowest = min(lowest, slices.Max(s.tally.score[:]))
			}
			if hashed, _ := table.state.AppendBinary(nil); int(hashed[0]) != version.Version() {
				t.Fatalf("a state of rules %d is hashed as %d", version.Version(), hashed[0])
			}
		}
		if lowest != goal || usedNewItem != (version != Rules{}) {
			t.Errorf("rules %d: a set ends at %d points, and the new item is used: %v", version.Version(), lowest, usedNewItem)
		}
	}
}

func TestLaterRulesLeaveTheItemsTheirNumbers(t *testing.T) {
	for i, r := range rules.All {
		for n, item := range r.Items {
			if first := Item(n + 1).String(); item.ID != first {
				t.Errorf("rules %d have %s in the place of %s; to retire an item, empty its Pools", i+1, item.ID, first)
			}
		}
	}
}

func TestSettingsNameTheirRulesUnlessTheyAreTheFirst(t *testing.T) {
	for want, settings := range map[string]Settings{`{}`: {}, fmt.Sprintf(`{"rules":%d}`, nextrules.Version): {Rules: laterRules(t)}} {
		var back Settings
		text, _ := json.Marshal(settings)
		if err := json.Unmarshal(text, &back); string(text) != want || back != settings || err != nil {
			t.Errorf("got %s, read back as %+v, %v; want %s", text, back, err, want)
		}
	}
	for version, unknown := range map[string]bool{fmt.Sprint(nextrules.Version + 1): true, "257": true, "0": false, "-1": false, `"1"`: false, "1.5": false} {
		var r Rules
		if err := json.Unmarshal([]byte(version), &r); err == nil || errors.Is(err, ErrUnknownRules) != unknown || r != (Rules{}) {
			t.Errorf("rules %s: %v", version, err)
		}
	}
}
