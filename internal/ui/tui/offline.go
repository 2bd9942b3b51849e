package tui

import (
	"context"

	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/peer"
)

// Offline returns the venue of a practice match, and of its rematches.
func Offline(match *practice.Match) Venue { return offline{match} }

type offline struct{ match *practice.Match }

func (o offline) run(ctx context.Context, commands <-chan peer.Command, tell func(news)) error {
	sitting := practice.Sitting{Match: o.match, Show: func(f frame) { tell(f) }}
	for sitting.ShowAnew(); ; {
		select {
		case <-ctx.Done():
			return nil
		case c := <-commands:
			sitting.Do(c)
		}
	}
}
