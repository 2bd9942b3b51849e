package draft_test

import (
	"fmt"

	"github.com/logic-highlow/highlow/draft"
)

// lowest is chance with its thumb on the scale: every draw is 0.
type lowest struct{}

func (lowest) IntN(int) int { return 0 }

func ExampleResolve() {
	offer := draft.Offer[string]{"axe", "bow", "cape", "dart", "egg", "fan"}
	rankings := [2]draft.Ranking[string]{{"axe", "bow", "cape"}, {"axe", "dart", "bow"}}

	for _, claim := range draft.Resolve(offer, rankings, lowest{}) {
		fmt.Println(claim.Seat, claim.Item, claim.How)
	}
	// Output:
	// 0 axe contested
	// 1 dart claimed
	// 0 bow contested
	// 0 cape claimed
	// 1 egg filled
	// 1 fan filled
}

func ExamplePicker() {
	for taken := range draft.OfferSize {
		fmt.Print(draft.Picker(1, taken))
	}
	// Output: 101010
}
