package solver_test

import (
	"math"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/expert"
	"github.com/logic-highlow/highlow/internal/play/racegraph"
	"github.com/logic-highlow/highlow/internal/play/solver"
)

// The expert has a table of its own, by another search.
func TestTheRaceAgreesWithTheExpertsTable(t *testing.T) {
	var compared int
	for seed := range uint64(10) {
		table, _ := game.NewTable(game.Settings{Format: game.FormatZ}, seed)
		for table.Awaits(0) || table.Awaits(1) {
			v := table.View(0)
			if !table.Awaits(0) {
				v = table.View(1)
			}
			if v.Phase == game.PhaseRank && v.SetOpener == v.Seat && v.DeckNumber <= 3 {
				want, _ := expert.BetweenDecks(v)
				if got := (solver.Question{Node: racegraph.Of(v.Race, v.Seat)}).BeforeDeck(); math.Abs(got-want) > 1e-3 {
					t.Errorf("%+v: got %v, want %v", v.Race, got, want)
				}
				compared++
			}
			if err := table.Apply(v.Seat, v.Default()); err != nil {
				t.Fatal(err)
			}
		}
	}
	if compared < 15 {
		t.Errorf("only %d standings were compared", compared)
	}
}
