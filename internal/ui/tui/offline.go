package tui

import (
	"context"
	"time"

	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/peer"
)

// A Keeper files a practice match, in place of what it filed of the one that began then.
type Keeper func(file []byte, began time.Time) (path string, err error)

// Offline returns the venue of a practice match, and of its rematches. Each is kept
// when it ends, or when the player leaves it before it has.
func Offline(match *practice.Match, keep Keeper) Venue { return offline{match, keep} }

type offline struct {
	match *practice.Match
	keep  Keeper
}

func (o offline) run(ctx context.Context, commands <-chan peer.Command, tell func(news)) error {
	sitting := practice.Sitting{Match: o.match, Show: func(f frame) { tell(f) }}
	began := time.Now()
	var ended bool // at some time, though that may have been undone
	isOver := func() bool { return sitting.Outcome().Reason != peer.ReasonUnfinished }
	keep := func() {
		path, err := o.keep(sitting.File(), began)
		tell(filed{path, err})
	}
	for sitting.ShowAnew(); ; {
		select {
		case <-ctx.Done():
			if sitting.HasBegun() && !ended {
				keep()
			}
			return nil
		case c := <-commands:
			wasOver := isOver()
			if sitting.Do(c); c.Kind == peer.CommandRematch {
				began, ended = time.Now(), false
			} else if isOver() && !wasOver {
				ended = true
				keep()
			}
		}
	}
}
