package link

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/logic-highlow/highlow/internal/base/wait"
)

// How long [Redial] goes on.
const (
	// Forever suits a player between matches.
	Forever time.Duration = 1<<63 - 1
	// ResumePatience is as long as an opponent waits.
	ResumePatience = 2 * time.Minute
)

// An outage ends a machine whose server never took its hello, but might later.
type outage struct{ error }

func (o outage) Unwrap() error { return o.error }

// IsOutage reports whether a dial failed only because its server was down.
func IsOutage(err error) bool {
	_, down := errors.AsType[outage](err)
	return down
}

// Redial calls dial again, ever more slowly, while the server is down and
// patience lasts. It tells onOutage of the first failure.
//
// A [Machine] gives up at once on a server that has never answered it, as the
// address may be wrong. Redial is for an address that is known to be right.
func Redial[Conn any](ctx context.Context, patience time.Duration, dial func() (Conn, error), onOutage func(error)) (Conn, error) {
	began := time.Now()
	for failures := 0; ; failures++ {
		conn, err := dial()
		if !IsOutage(err) || time.Since(began) >= patience {
			return conn, err
		}
		if failures == 0 && onOutage != nil {
			onOutage(err)
		}
		if err := wait.For(ctx, backoff(failures, rand.Int64N)); err != nil {
			return conn, err
		}
	}
}

// backoff doubles from first to longest with the failures so far. Jitter keeps
// the clients of a restarted server from returning all at once.
func backoff(failures int, jitter func(below int64) int64) time.Duration {
	const first, longest = 250 * time.Millisecond, 8 * time.Second
	delay := first
	for ; failures > 0 && delay < longest; failures-- {
		delay *= 2
	}
	return delay/2 + time.Duration(jitter(int64(delay/2)))
}
