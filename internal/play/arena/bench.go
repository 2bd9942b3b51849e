package arena

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"

	"github.com/logic-highlow/highlow/game"
)

// A bot that forfeits so many matches in a row, or so many for being late, is asked no
// more. One that always hangs would otherwise hold up a league for days.
const (
	mostFaults = 20
	mostLate   = 5
)

// errBenched matches the fault of such a bot in every later match.
var errBenched = errors.New("it forfeits all that are left")

// A bench follows each bot's forfeits, for all workers. A nil one holds nobody.
type bench struct {
	mu      sync.Mutex
	streaks []streak // by bot
}

type streak struct {
	faults, late int
	standIn      game.Player
}

func (b *bench) note(m *match) {
	if b == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if m.fault == nil {
		for _, bot := range m.bots {
			b.streaks[bot].faults, b.streaks[bot].late = 0, 0
		}
		return
	}
	s := &b.streaks[m.bots[1-m.winner]]
	if s.faults++; errors.Is(m.fault, os.ErrDeadlineExceeded) {
		s.late++
	}
	if s.standIn == nil && (s.faults == mostFaults || s.late == mostLate) {
		why := fmt.Errorf("it has forfeited %d matches in a row, so %w", s.faults, errBenched)
		s.standIn = game.PlayerFunc(func(context.Context, game.View) (game.Action, error) { return game.Action{}, why })
	}
}

// standIn returns the player that forfeits for a benched bot, or nil.
func (b *bench) standIn(bot int) game.Player {
	if b == nil {
		return nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.streaks[bot].standIn
}
