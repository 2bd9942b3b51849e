package signaling

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
)

// A gallery holds a node's spectators. Those of one match share a feed, which asks every
// node for it once. Each spectator is only a place in that feed, so one who does not
// read costs nothing more, and holds up nobody. The node's lock guards it.
type gallery struct {
	node             *node
	byMatch          map[string]*feed
	byNumber         map[uint64]*feed
	lastNumber       uint64
	spectators, most int
	spreading        sync.WaitGroup
}

type feed struct {
	match      string
	number     uint64
	spectators map[*outbox]bool
	stopTimer  func() // until it has a message
	fresh      bool   // it has one that the spectators have yet to be woken for
	spreading  bool

	mu       sync.Mutex // and the node's, to add a message
	messages [][]byte
	bytes    int
}

func newGallery(n *node, config Config) *gallery {
	return &gallery{node: n, byMatch: map[string]*feed{}, byNumber: map[uint64]*feed{}, most: (config.maxClients() + 1) / 2}
}

func (g *gallery) admit(o *outbox, match string) (*feed, *refusal) {
	g.node.Lock()
	defer g.node.Unlock()
	f := g.byMatch[match]
	switch {
	case !g.node.service.hasSpectators():
		return nil, errNoMatch
	case g.spectators >= g.most, f == nil && len(g.byMatch) >= maxFeeds, f != nil && len(f.spectators) >= maxSpectators:
		return nil, errAudienceFull
	case f == nil:
		f = g.open(match)
	}
	f.spectators[o] = true
	g.spectators++
	o.follow(f.reader())
	return f, nil
}

func (g *gallery) open(match string) *feed {
	g.lastNumber++
	f := &feed{match: match, number: g.lastNumber, spectators: map[*outbox]bool{}}
	g.byMatch[match], g.byNumber[f.number] = f, f
	f.stopTimer = g.node.after(feedTimeout, func() { g.close(f, errNoMatch) })
	g.ask(f)
	return f
}

func (g *gallery) ask(f *feed) {
	g.node.sendToAll(note{Kind: noteWatch, Place: f.number, Text: []byte(f.match)})
}

// askAgain is for the nodes that have come, or have forgotten this one.
func (g *gallery) askAgain() {
	for _, f := range g.byNumber {
		g.ask(f)
	}
}

func (g *gallery) leave(o *outbox, f *feed) {
	o.follow(nil)
	g.node.Lock()
	defer g.node.Unlock()
	if !f.spectators[o] {
		return
	}
	delete(f.spectators, o)
	if g.spectators--; len(f.spectators) == 0 {
		g.close(f, nil)
	}
}

func (g *gallery) close(f *feed, why *refusal) {
	for o := range f.spectators {
		o.dismiss(why)
	}
	g.spectators -= len(f.spectators)
	clear(f.spectators)
	cancel(&f.stopTimer)
	delete(g.byMatch, f.match)
	delete(g.byNumber, f.number)
	g.node.sendToAll(note{Kind: noteUnwatch, Place: f.number})
}

func (g *gallery) hear(m note) {
	f := g.byNumber[m.Place]
	if f == nil {
		return
	}
	if f.bytes+len(m.Text) > maxFeedBytes { // it is mostly repeats by now, and they start afresh
		g.close(f, errFeedTooLong)
		return
	}
	cancel(&f.stopTimer)
	f.mu.Lock()
	f.messages, f.bytes = append(f.messages, m.Text), f.bytes+len(m.Text)
	f.mu.Unlock()
	if f.fresh = true; !f.spreading {
		f.spreading = true
		g.spreading.Go(func() { g.spread(f) })
	}
}

// spread wakes a few spectators at a time, so that a player's message never waits behind
// a thousand writes.
func (g *gallery) spread(f *feed) {
	for {
		var asleep []*outbox
		g.node.Lock()
		if f.fresh {
			asleep = slices.AppendSeq(make([]*outbox, 0, len(f.spectators)), maps.Keys(f.spectators))
		}
		f.fresh, f.spreading = false, len(asleep) > 0
		if g.node.Unlock(); len(asleep) == 0 {
			return
		}
		for some := range slices.Chunk(asleep, spreadBatch) {
			for _, o := range some {
				o.wake()
			}
			time.Sleep(spreadPause)
		}
	}
}

// reader returns what gives each of the feed's messages in turn, or nil if there is none yet.
func (f *feed) reader() func() []byte {
	read := 0
	return func() []byte {
		f.mu.Lock()
		defer f.mu.Unlock()
		if read == len(f.messages) {
			return nil
		}
		read++
		return f.messages[read-1]
	}
}

// watch takes a client from wherever it is to a match's spectators.
func (c *client) watch(match string) *refusal {
	if !link.IsWatchName(match) {
		return errNoMatch
	}
	why := c.mayAsk(match)
	if why == nil {
		c.leave()
		c.feed, why = c.server.node.gallery.admit(&c.outbox, match)
	}
	return why
}

func (c *client) stopWatching() {
	if c.feed != nil {
		c.server.node.gallery.leave(&c.outbox, c.feed)
		c.feed = nil
	}
}
