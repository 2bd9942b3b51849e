//go:build unix

package execbot

import (
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/testing/golden"
)

func TestAProgramOfVersion1IsToldOfTheEnd(t *testing.T) {
	const program = `say() { echo "out: $1" >&2; echo "$1"; }; hear() { read -r line; printf 'in: %s\n' "$line" >&2; }
		say 'want results'; hear; say '{"kind":"ready"}'; hear`
	var said strings.Builder
	p := start(t, Config{Command: program, Stderr: &said})
	table, err := game.NewTable(game.Settings{}, 1)
	check(t, err)
	action, err := p.Choose(t.Context(), table.View(0))
	check(t, err)
	check(t, table.Apply(0, action))
	check(t, table.Resign(1))
	p.Finish(table.View(0), "resigned")
	check(t, p.Close())
	golden.Check(t, "testdata/conversation-v1.txt", said.String())
}
