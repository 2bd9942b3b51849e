package driver

import (
	"context"
	"errors"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/peer"
)

var (
	errFlooded      = errors.New("the server sent too much at once")
	errServerBehind = errors.New("too much is waiting for the server")
	errUnread       = errors.New("nothing reads the connection's events")
)

// A loop owns a machine and all that it has opened. It runs on Dial's goroutine
// until there is an opponent, and on its own from then on.
type loop struct {
	conn     *Conn
	platform Platform
	url      string
	machine  *link.Machine
	config   Config
	inbox    *inbox
	timer    *time.Timer

	// Each is nil while the machine has none.
	socket        Socket
	socketSource  *source
	channel       Channel
	channelSource *source
	pipe          *pipeHandle
	lineSource    *source

	unread   []peer.ConnEvent
	pairedAt time.Time // zero until the machine has matched
	leaving  bool
	ended    bool
	err      error
}

func (l *loop) findOpponent(ctx context.Context) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	l.timer = time.NewTimer(time.Hour)
	l.step(link.Start{})
	for l.pairedAt.IsZero() && l.err == nil {
		l.turn(ctx.Done())
		if ctx.Err() != nil {
			l.err = context.Cause(ctx)
		}
	}
	if l.err != nil {
		l.leave(link.Leave{ForGood: l.config.Ticket == ""}) // a saved match stays open for another try
		l.run()
		return l.err
	}
	if l.config.Ticket != "" && !l.conn.pairing.Away {
		l.awaitPipe(ctx)
	}
	return nil
}

// headStart is how long a return waits for its pipe. The saved match is checked next, and
// in a browser's one thread that would use up the time that a channel has to open.
const headStart = time.Second

func (l *loop) awaitPipe(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, headStart)
	defer cancel()
	for l.pipe == nil && !l.ended && ctx.Err() == nil {
		l.turn(ctx.Done())
	}
}

// run goes on after the machine has ended, until its last events are read or
// no longer wanted.
func (l *loop) run() {
	for !l.ended || len(l.unread) > 0 && !l.leaving {
		l.turn(nil)
	}
	l.timer.Stop()
	close(l.conn.done)
}

// turn waits for one thing to happen, and deals with it.
func (l *loop) turn(cancel <-chan struct{}) {
	if deadline := l.machine.Deadline(); deadline.IsZero() {
		l.timer.Stop()
	} else {
		l.timer.Reset(time.Until(deadline))
	}
	var events chan<- peer.ConnEvent
	var next peer.ConnEvent
	if len(l.unread) > 0 {
		events, next = l.conn.events, l.unread[0]
	}
	select {
	case events <- next:
		l.unread[0] = peer.ConnEvent{}
		l.unread = l.unread[1:]
	case <-l.inbox.wake:
		l.drainInbox()
	case <-l.timer.C:
		l.drainInbox() // an answer that has arrived is not late
		l.step(link.Tick{})
	case how := <-l.conn.leave:
		l.drainInbox() // frames sent before Close
		l.leave(how)
	case <-cancel:
	}
}

func (l *loop) drainInbox() {
	for _, it := range l.inbox.take() {
		if it.from == l.socketSource || it.from == l.channelSource || it.from == l.lineSource || l.pipe != nil && it.from == l.pipe.source {
			l.step(it.event)
		}
	}
}

func (l *loop) leave(how link.Leave) {
	l.leaving = true
	l.step(how)
}

func (l *loop) step(event link.Event) {
	now := time.Now()
	for _, effect := range l.machine.Step(now, event) {
		l.act(effect)
		l.report(now, effect)
	}
	switch {
	case l.ended || len(l.unread) <= maxBacklog:
	case len(l.unread) > 2*maxBacklog && l.err == nil:
		l.err = errUnread
		l.step(link.Leave{})
	case l.pipe != nil:
		// Breaking the pipe is the only way to shed frames.
		id := l.pipe.id
		l.forgetPipe()
		l.step(link.Break{Pipe: id})
	}
}

// act carries out an effect that is meant for the platform.
func (l *loop) act(effect link.Effect) {
	switch e := effect.(type) {
	case link.OpenSocket:
		l.socketSource = l.inbox.newSource(link.SocketClosed{Err: errFlooded})
		l.socket = l.platform.OpenSocket(l.url, l.socketSource.post)
	case link.WriteSocket:
		l.socket.Write(e.Text)
	case link.CloseSocket:
		l.socketSource.mute()
		l.socket.Close()
		l.socket, l.socketSource = nil, nil
	case link.OpenChannel:
		l.channelSource = l.inbox.newSource(link.ChannelClosed{})
		l.channel = l.platform.OpenChannel(e, l.channelSource.post)
	case link.AcceptAnswer:
		l.channel.AcceptAnswer(e.SDP)
	case link.AddCandidate:
		l.channel.AddCandidate(e.Candidate)
	case link.WriteChannel:
		l.channel.Write(e.Data, e.Text)
	case link.CloseChannel:
		l.channelSource.mute()
		l.channel.Close()
		l.channel, l.channelSource = nil, nil
	}
}

// report passes on an effect that is meant for the player.
func (l *loop) report(now time.Time, effect link.Effect) {
	switch e := effect.(type) {
	case link.Waiting:
		if e.Opener != "" {
			e.Opener = shownName(e.Opener)
		}
		if l.config.OnWaiting != nil {
			l.config.OnWaiting(e)
		}
	case link.Matched:
		l.pairedAt, l.err = e.At, l.conn.adopt(e, l.config)
	case link.PipeOpened:
		l.conn.connectTime.CompareAndSwap(0, int64(now.Sub(l.pairedAt)))
		l.pipe = &pipeHandle{source: l.inbox.newSource(link.Break{Pipe: e.Pipe}), id: e.Pipe}
		l.pipe.path.Store(peer.Path(e.Path))
		l.tell(peer.ConnEvent{Kind: peer.PipeOpened, Pipe: l.pipe})
	case link.PathChanged:
		if l.pipe != nil {
			l.pipe.path.Store(peer.Path(e.Path))
		}
	case link.FrameReceived:
		l.tell(peer.ConnEvent{Kind: peer.FrameReceived, Frame: e.Frame})
	case link.PipeLost:
		l.forgetPipe()
		l.tell(peer.ConnEvent{Kind: peer.PipeLost})
	case link.LineOpened:
		l.lineSource = l.inbox.newSource(link.SocketClosed{Err: errServerBehind})
		l.tell(peer.ConnEvent{Kind: peer.RefereeFound, Pipe: lineHandle{l.lineSource, e.Line}})
	case link.ServiceSpoke:
		l.tell(peer.ConnEvent{Kind: peer.RefereeSpoke, Frame: e.Data})
	case link.LineLost:
		l.lineSource = nil
		l.tell(peer.ConnEvent{Kind: peer.RefereeLost})
	case link.OpponentLeft:
		l.forgetPipe()
		l.tell(peer.ConnEvent{Kind: peer.OpponentLeft})
	case link.ServerLost:
		l.tell(peer.ConnEvent{Kind: peer.ServerLost})
	case link.ServerFound:
		l.tell(peer.ConnEvent{Kind: peer.ServerFound})
	case link.Ended:
		l.forgetPipe()
		l.ended = true
		if l.err == nil {
			l.err = e.Err
		}
		if l.err != nil {
			l.tell(peer.ConnEvent{Kind: peer.ConnFailed, Err: l.err})
		}
	}
}

func (l *loop) tell(event peer.ConnEvent) { l.unread = append(l.unread, event) }

func (l *loop) forgetPipe() {
	if l.pipe != nil {
		l.pipe.source.mute()
		l.pipe = nil
	}
}
