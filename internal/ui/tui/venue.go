package tui

import (
	"context"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/peer"
)

// A Venue is where matches are played: see [Online], [Offline] and [Exercises].
type Venue interface {
	// run carries out commands and tells what happens, until ctx ends.
	run(ctx context.Context, commands <-chan peer.Command, tell func(news)) error
}

// commandNewMatch asks an online venue for another opponent.
const commandNewMatch peer.CommandKind = "new"

// news is one thing that a venue tells: one of the types below.
type news any

type (
	// lobby says that the player has no opponent yet.
	lobby struct {
		server, room string
		link.Waiting // nobody is online until the server has answered
	}
	frame = practice.Frame
	filed struct {
		record string
		err    error // if it could not be
	}
	parted struct{ suspended bool } // from the opponent, so there is no rematch
	closed struct{ err error }      // the venue tells no more
)

// closeWait is how long a leaving player waits for its goodbye to be sent. A
// match is stored as it goes, so it does not matter much.
const closeWait = 2 * time.Second

// A visit is a venue at work. Its inbox has no bound, because a match must
// never wait for a screen.
type visit struct {
	commands chan peer.Command
	arrived  chan struct{} // signals that the inbox may hold news
	done     chan struct{}
	stop     context.CancelCauseFunc

	mu    sync.Mutex
	inbox []news
}

func newVisit() *visit {
	return &visit{commands: make(chan peer.Command, 16), arrived: make(chan struct{}, 1), done: make(chan struct{})}
}

func enter(ctx context.Context, venue Venue) *visit {
	v := newVisit()
	ctx, v.stop = context.WithCancelCause(ctx)
	go func() {
		defer close(v.done)
		v.tell(closed{venue.run(ctx, v.commands, v.tell)})
	}()
	return v
}

func (v *visit) tell(n news) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.inbox = append(v.inbox, n)
	select {
	case v.arrived <- struct{}{}:
	default:
	}
}

func (v *visit) take() (all []news) {
	v.mu.Lock()
	defer v.mu.Unlock()
	all, v.inbox = v.inbox, nil
	return all
}

// send reports whether the venue had room for the command.
func (v *visit) send(c peer.Command) bool {
	select {
	case v.commands <- c:
		return true
	default:
		return false
	}
}

// leave ends the visit, and returns the news that nobody has taken.
func (v *visit) leave(resign bool) []news {
	wait := closeWait
	if resign {
		v.stop(lifecycle.ErrLeave)
		wait += lifecycle.Linger
	}
	v.stop(nil)
	select {
	case <-v.done:
	case <-time.After(wait):
	}
	return v.take()
}
