package bot

import (
	"context"
	"fmt"
	"hash/crc32"
	"testing"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
)

// Published figures are measured against these two, so they choose as they first did.
func TestTheYardsticksNeverChange(t *testing.T) {
	choices := crc32.NewIEEE()
	var players [2]game.Player
	for seat, level := range []string{"casual", "expert"} {
		player, _ := New(level, 0)
		players[seat] = game.PlayerFunc(func(ctx context.Context, v game.View) (game.Action, error) {
			a, err := player.Choose(ctx, v)
			_, _ = fmt.Fprintln(choices, a)
			return a, err
		})
	}
	for seed := range uint64(60) {
		table, _ := game.NewTable(game.Settings{Format: game.Format(seed / 2 % 2), Draft: draft.Style(seed % 2)}, seed)
		if _, err := table.Play(t.Context(), players); err != nil {
			t.Fatal(err)
		}
	}
	if got := choices.Sum32(); got != 0x6e14360b {
		t.Errorf("their choices sum to %#x", got)
	}
}
