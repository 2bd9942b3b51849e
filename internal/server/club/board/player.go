package board

import (
	"slices"
	"time"

	"github.com/logic-highlow/highlow/internal/play/rating"
	"github.com/logic-highlow/highlow/internal/server/club/clubname"
)

// A Player is a key that a club knows.
type Player struct {
	ID  int32  // from 1, without gaps
	Key string // as people read it

	Name string
	// Former is the name before that, which stays this key's, so nobody can step into it.
	Former string
	Locked bool // the host has chosen the name

	Bot, Banned, Member, Admin bool

	Aborts          int
	Aborted, Joined int64 // in Unix seconds
}

func (p *Player) role() rating.Role {
	switch {
	case p == nil || p.Banned:
		return rating.Barred
	case p.Member:
		return rating.Invited
	}
	return rating.Stranger
}

// IsHouse reports whether it is one of the server's own bots.
func (p *Player) IsHouse() bool { return p.Locked && clubname.IsHouse(p.Name) }

// Forms returns those of the names that the player owns.
func (p *Player) Forms() []string {
	return slices.Concat(clubname.Owned(p.Name), clubname.Owned(p.Former))
}

// Claim gives the player the name that it plays a rated match with, if it may have it.
func (p *Player) Claim(name string, isAnothers func(form string) bool) {
	forms, own := clubname.Owned(name), clubname.Owned(p.Name)
	switch {
	case p.Locked || name == p.Name || clubname.Check(name) != nil || slices.ContainsFunc(forms, isAnothers):
	case forms == nil && own != nil: // it has only left its name out
	case own == nil || slices.Equal(forms, own):
		p.Name = name
	default:
		p.Name, p.Former = name, p.Name
	}
}

// Aborts are forgotten after a while without one. From the third, each doubles the wait.
const (
	abortMemory  = time.Hour
	freeAborts   = 2
	firstWait    = 30 * time.Second
	maxDoublings = 5
)

// NoteAbort counts a rated match that the player left before it began.
func (p *Player) NoteAbort(now time.Time) {
	if now.Sub(time.Unix(p.Aborted, 0)) > abortMemory {
		p.Aborts = 0
	}
	p.Aborts, p.Aborted = p.Aborts+1, now.Unix()
}

// Cooling returns how long the player has yet to wait before it may queue.
func (p *Player) Cooling(now time.Time) time.Duration {
	if p.Aborts <= freeAborts {
		return 0
	}
	return max(time.Unix(p.Aborted, 0).Add(firstWait<<min(p.Aborts-freeAborts-1, maxDoublings)).Sub(now), 0)
}
