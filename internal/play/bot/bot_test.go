package bot

import (
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/hint"
)

// playMatch fails the test at an illegal action, as the table refuses it.
func playMatch(t *testing.T, levels [2]string, seed uint64) game.State {
	t.Helper()
	table, err := game.NewTable(game.Settings{Draft: draft.Style(seed / 2 % 2)}, seed)
	if err != nil {
		t.Fatal(err)
	}
	var players [2]game.Player
	for seat, level := range levels {
		if players[seat], err = New(level, 2*seed+uint64(seat)); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := table.Play(t.Context(), players); err != nil {
		t.Fatalf("%v, seed %d: %v", levels, seed, err)
	}
	return table.State()
}

func TestBotsPlayLegallyAndRepeatably(t *testing.T) {
	if testing.Short() {
		t.Skip("long sweeps are left out with -short")
	}
	for _, first := range Levels {
		for _, second := range Levels {
			for seed := range uint64(8) {
				levels := [2]string{first, second}
				if once, again := playMatch(t, levels, seed), playMatch(t, levels, seed); once != again {
					t.Fatalf("%v, seed %d: two plays ended differently", levels, seed)
				}
			}
		}
	}
}

func TestCasualBeatsRandom(t *testing.T) {
	const matches = 2000
	wins := 0
	for seed := range uint64(matches) {
		seat, levels := game.Seat(seed%2), [2]string{"random", "random"}
		levels[seat] = "casual"
		if end := playMatch(t, levels, seed); end.Winner() == seat {
			wins++
		}
	}
	t.Logf("casual won %d of %d", wins, matches)
	if wins < matches*9/10 {
		t.Error("that is under 90%")
	}
}

func TestTheBeginnerLiesBetweenRandomAndCasual(t *testing.T) {
	const matches = 500
	for opponent, bounds := range map[string][2]int{"random": {90, 100}, "casual": {20, 42}} {
		wins := 0
		for seed := range uint64(matches) {
			if end := playMatch(t, [2]string{"beginner", opponent}, seed); end.Winner() == 0 {
				wins++
			}
		}
		if share := 100 * wins / matches; share < bounds[0] || share > bounds[1] {
			t.Errorf("it beats %s in %d%%", opponent, share)
		}
	}
}

func TestUnknownLevelHintsAtTheKnown(t *testing.T) {
	if _, err := New("grandmaster", 1); err == nil || !strings.Contains(hint.Of(err), "casual, expert, master") {
		t.Errorf("got %v with the hint %q", err, hint.Of(err))
	}
}

func TestNothingToChooseIsAnError(t *testing.T) {
	for _, level := range Levels {
		player, _ := New(level, 1)
		if a, err := player.Choose(t.Context(), game.View{Phase: game.PhasePlay}); err == nil {
			t.Errorf("%s chose %v", level, a)
		}
	}
}
