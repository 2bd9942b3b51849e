package client

import (
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"time"

	"github.com/logic-highlow/highlow/internal/base/wait"
	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/client/link"
)

const (
	// retryPause is between two tries at the club, or at a match.
	retryPause = time.Second
	// longestRetry is what a [retrier] lets that grow to.
	longestRetry = 10 * retryPause
)

// A retrier waits longer after each error, and tells of those that are news.
type retrier struct {
	notify func(string)
	told   string
	pause  time.Duration
}

func (r *retrier) wait(ctx context.Context, after error) error {
	if after.Error() != r.told {
		r.told = after.Error()
		r.notify(r.told + "; trying again")
	}
	r.pause = min(max(2*r.pause, retryPause), longestRetry)
	return wait.For(ctx, r.pause)
}

// persist asks until the club itself answers. While its server restarts, a proxy may say that there is none.
func persist[T any](ctx context.Context, notify func(string), ask func(context.Context) (T, error)) (T, error) {
	for failures := 0; ; failures++ {
		answer, err := ask(ctx)
		refusal, refused := errors.AsType[link.Refusal](err)
		if err == nil || ctx.Err() != nil || refused && refusal.RetryIn == 0 && refusal.Code != link.CodeNoClub {
			return answer, err
		}
		if failures == 0 {
			notify(err.Error() + "; trying again")
		}
		if err := wait.For(ctx, retryPause/2+rand.N(retryPause)); err != nil { // or all entrants would ask at once
			return answer, err
		}
	}
}

// needsOwner reports whether an error is about the player or its files, which no wait mends.
// It lists those and not the outages, of which there are more kinds than anybody foresees.
func needsOwner(err error) bool {
	switch refusal, _ := errors.AsType[link.Refusal](err); refusal.Code {
	case link.CodeBanned, link.CodeMembersOnly, link.CodeBadInvitation, link.CodeBadName, link.CodeNameTaken, link.CodeRefused:
		return true
	default:
		_, ofDisk := errors.AsType[*fs.PathError](err)
		return ofDisk || errors.Is(err, lifecycle.ErrElsewhere) || errors.Is(err, lifecycle.ErrCannotResume)
	}
}
