package rules

import (
	"fmt"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/golden"
)

// The golden records do not use every item at every limit, so the data is held too.
func TestEachRulesetIsAsItWasReleased(t *testing.T) {
	for i, r := range All {
		var listing strings.Builder
		fmt.Fprintf(&listing, "sets: %d points, %d decks\n", r.PointsPerSet, r.DecksPerSet)
		fmt.Fprintf(&listing, "z: ladder %v, %d decks, %d to a draft\n", r.Ladder, r.DecksPerZ, r.DecksPerDraft)
		for n, item := range r.Items {
			fmt.Fprintf(&listing, "item %d: %s, pools %d, aim %d, needs %v, steps %v\n", n+1, item.ID, item.Pools, item.Aim, item.Needs, item.Steps)
		}
		golden.Check(t, fmt.Sprintf("testdata/v%d.txt", i+1), listing.String())
	}
}
