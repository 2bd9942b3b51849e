package game

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/internal/testing/golden"
)

// Bots in other languages read these lines. Of many seeded matches, it keeps each
// view that is the first with some phase, event, effect, status or legal action.
func TestTheJSONOfViewsIsAsPromised(t *testing.T) {
	var lines strings.Builder
	seen := map[string]bool{}
	kinds := []Settings{{}, {Draft: draft.Alternating, Sets: 1}, {Format: FormatZ}}
	for seed := range uint64(30) {
		table, dice := newTable(t, kinds[seed%3], seed), rand.NewPCG(seed, 0)
		for table.state.phase != PhaseOver {
			v, before := table.View(awaited(table)), len(seen)
			for _, feature := range featuresOf(v) {
				seen[feature] = true
			}
			if len(seen) > before {
				if err := json.NewEncoder(&lines).Encode(v); err != nil {
					t.Fatal(err)
				}
			}
			move{v.Seat, v.Legal[dice.Uint64()%uint64(len(v.Legal))]}.apply(t, table)
		}
	}
	golden.Check(t, "testdata/views-v1.jsonl", lines.String())
}

func featuresOf(v View) []string {
	features := []string{fmt.Sprint("phase ", v.Phase)}
	for _, e := range v.Events {
		features = append(features, fmt.Sprint("event ", e.Kind))
	}
	for _, e := range v.Effects {
		features = append(features, fmt.Sprint("effect ", e.Kind))
	}
	for _, a := range v.Legal {
		features = append(features, fmt.Sprint("action ", a.Kind, a.Kind == Use && a.Target != 0))
	}
	if v.Race != nil {
		features = append(features, fmt.Sprint("status ", v.Race.Players[v.Seat.Other()].Status))
	}
	return features
}
