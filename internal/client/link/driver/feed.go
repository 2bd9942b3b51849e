package driver

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
)

// Sockets are the half of a [Platform] that a spectator needs.
type Sockets interface {
	OpenSocket(url string, report func(link.Event)) Socket
}

// A Feed runs a [link.Spectator] on its caller's goroutine.
type Feed struct {
	sockets   Sockets
	url       string
	spectator *link.Spectator
	inbox     *inbox
	socket    Socket // nil while there is none
	source    *source
	reports   []link.Effect
}

// OpenFeed asks the server whose page is at that address for a match. If the server does not
// answer, it is tried for so long.
func OpenFeed(sockets Sockets, server, match string, patience time.Duration) (*Feed, error) {
	url, err := link.SocketURL(server)
	if err != nil {
		return nil, err
	}
	f := &Feed{sockets: sockets, url: url, spectator: link.NewSpectator(match, patience, rand.Uint64()), inbox: newInbox()}
	f.step(link.Start{})
	return f, nil
}

// Next waits for the spectator's reports, and returns all that there are. It returns none
// if ctx ends, or the time comes, first. Nothing follows [link.Ended].
func (f *Feed) Next(ctx context.Context, until <-chan time.Time) []link.Effect {
	for len(f.reports) == 0 {
		select {
		case <-f.inbox.wake:
		case <-time.After(time.Until(f.spectator.Deadline())):
		case <-until:
			return nil
		case <-ctx.Done():
			return nil
		}
		for _, it := range f.inbox.take() {
			if it.from == f.source {
				f.step(it.event)
			}
		}
		f.step(link.Tick{})
	}
	reports := f.reports
	f.reports = nil
	return reports
}

func (f *Feed) step(event link.Event) {
	for _, effect := range f.spectator.Step(time.Now(), event) {
		switch e := effect.(type) {
		case link.OpenSocket:
			f.source = f.inbox.newSource(link.SocketClosed{Err: errFlooded})
			f.socket = f.sockets.OpenSocket(f.url, f.source.post)
		case link.WriteSocket:
			f.socket.Write(e.Text)
		case link.CloseSocket:
			f.Close()
		default:
			f.reports = append(f.reports, effect)
		}
	}
}

// Close closes the socket.
func (f *Feed) Close() {
	if f.socket != nil {
		f.source.mute()
		f.socket.Close()
		f.socket, f.source = nil, nil
	}
}
