package demo

import (
	"cmp"
	"fmt"
	"time"

	"github.com/logic-highlow/highlow/internal/client"
	"github.com/logic-highlow/highlow/internal/ui/report"
)

// A teller narrates a single match, and gives a series a line each and a total.
type teller struct {
	Config
	began time.Time
	wins  map[string]int
	moves int
}

func newTeller(config Config) *teller {
	return &teller{Config: config, began: time.Now(), wins: map[string]int{}}
}

func (t *teller) tell(seats [2]client.Match) error {
	first := seats[0]
	t.wins[first.Players[first.Winner].Name]++
	t.moves += first.Moves
	switch {
	case t.Printer.JSON:
		return cmp.Or(t.Printer.Match(seats[0]), t.Printer.Match(seats[1]))
	case t.Matches > 1:
		return t.Printer.Match(first)
	}
	recorded, err := report.ReadFile(first.File)
	if err != nil {
		return err
	}
	return cmp.Or(t.Printer.Story(recorded), t.Printer.Lines("",
		fmt.Sprintf("%d moves, peer to peer (%s, connected in %d ms).", first.Moves, first.Path, first.ConnectTime.Milliseconds()),
		fmt.Sprintf("Both records are valid, and end in state %.16s:", first.StateHash),
		"  "+seats[0].File,
		"  "+seats[1].File,
		"To see the hidden cards, give either to \"highlow replay\"."))
}

func (t *teller) sumUp() error {
	if t.Printer.JSON || t.Matches == 1 {
		return nil
	}
	return t.Printer.Lines("",
		fmt.Sprintf("%d matches in %.1f s, of %d moves on average. %s won %d and %s won %d.",
			t.Matches, time.Since(t.began).Seconds(), t.moves/t.Matches,
			botNames[0], t.wins[botNames[0]], botNames[1], t.wins[botNames[1]]),
		fmt.Sprintf("All %d records are valid. They are in %s", 2*t.Matches, t.Records.Dir()))
}
