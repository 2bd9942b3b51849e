package arena

import (
	"errors"
	"fmt"
	"os"
	"sync"
)

// After so many forfeits in a row, or so many for being late, a pair plays no more. A bot
// that always hangs would otherwise hold up a league for days.
const (
	mostFaults = 20
	mostLate   = 4
)

// errBenched matches the fault of each match that is then left.
var errBenched = errors.New("the pair's other matches go the same way, unplayed")

// A bench follows each pair's forfeits. It takes the matches in order, so that what it decides
// does not depend on the workers. A nil one holds nobody.
type bench struct {
	streak   streak
	verdicts sync.Map // a pair's last streak, once that has ended its play
}

type streak struct {
	bots         [2]int
	faults, late int
	winners      [2]int // of the last two matches, by A's seat; they differ if both bots are broken
}

func (b *bench) note(m *match) {
	if b == nil || errors.Is(m.fault, errBenched) {
		return
	}
	s := &b.streak
	if m.fault == nil || s.bots != m.bots {
		*s = streak{bots: m.bots}
	}
	if m.fault == nil {
		return
	}
	if s.faults, s.winners[m.seatOfA] = s.faults+1, m.winner; errors.Is(m.fault, os.ErrDeadlineExceeded) {
		s.late++
	}
	if s.faults == mostFaults || s.late == mostLate {
		b.verdicts.Store(m.bots, *s)
	}
}

// walkover returns the match that is not to be played, or nil.
func (b *bench) walkover(c *Config, f fixture) *match {
	if b == nil {
		return nil
	}
	verdict, _ := b.verdicts.Load(f.bots)
	s, benched := verdict.(streak)
	if !benched {
		return nil
	}
	m := &match{fixture: f, winner: s.winners[f.seatOfA], fault: fmt.Errorf("after %d forfeits in a row, %w", s.faults, errBenched)}
	m.papers = (&scribe{config: c}).end(m)
	return m
}
