package driver

import (
	"sync"

	"github.com/logic-highlow/highlow/internal/client/link"
)

// maxBacklog is the most events that one source may have waiting for the loop,
// and the most frames that may wait for the player. It holds a whole match, as
// is resent after a break.
const maxBacklog = 4096

// An inbox queues events for the loop. Posting never blocks, because a
// browser's callbacks must not.
type inbox struct {
	wake chan struct{}

	mu    sync.Mutex
	items []item
}

type item struct {
	from  *source
	event link.Event
}

// A source is one socket, channel or pipe that posts to an inbox.
type source struct {
	inbox    *inbox
	overflow link.Event // ends a source that gets too far ahead

	backlog int  // guarded by inbox.mu
	muted   bool // likewise
}

func newInbox() *inbox { return &inbox{wake: make(chan struct{}, 1)} }

func (in *inbox) newSource(overflow link.Event) *source {
	return &source{inbox: in, overflow: overflow}
}

func (s *source) post(event link.Event) {
	in := s.inbox
	in.mu.Lock()
	defer in.mu.Unlock()
	if s.muted {
		return
	}
	if s.backlog++; s.backlog > maxBacklog {
		event, s.muted = s.overflow, true
	}
	in.items = append(in.items, item{s, event})
	select {
	case in.wake <- struct{}{}:
	default:
	}
}

func (s *source) mute() {
	s.inbox.mu.Lock()
	defer s.inbox.mu.Unlock()
	s.muted = true
}

func (in *inbox) take() []item {
	in.mu.Lock()
	defer in.mu.Unlock()
	items := in.items
	in.items = nil
	for _, it := range items {
		it.from.backlog = 0
	}
	return items
}
