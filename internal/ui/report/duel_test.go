package report

import (
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/play/arena"
)

func TestOneMatchIsSingular(t *testing.T) {
	var text strings.Builder
	counts := arena.Duel{Counts: arena.Counts{Matches: 1, AWins: 1, Sets: 1, Decks: 3, Moves: 20}}
	if err := (Printer{Out: &text}).Duel(&counts, "a", "b"); err != nil || !strings.HasPrefix(text.String(), "1 match, 1 set, 3 decks and") {
		t.Errorf("got %q, %v", text.String(), err)
	}
}
