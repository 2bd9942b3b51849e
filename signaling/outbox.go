package signaling

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

// An outbox is a mailbox that writes to a socket, and keeps that socket's clock.
// Its goroutine exists only while there is something to write, and a slow reader
// holds up nobody else.
type outbox struct {
	conn    *websocket.Conn
	writer  sync.WaitGroup
	backlog *atomic.Int64 // bytes queued in all of a server's outboxes

	mu      sync.Mutex
	stage   stage
	timer   *time.Timer // for what the stage waits for
	why     *refusal    // once dismissed
	cutAt   time.Time   // likewise
	queue   [][]byte
	queued  int // bytes, in the queue or being written
	writing bool
	source  func() []byte // of a spectator's messages, which wait there and not in the queue
}

type stage uint8

const (
	awaitingHello stage = iota
	serving             // the timer sends pings
	dismissed           // the timer cuts the connection
	closed
)

func (o *outbox) open(conn *websocket.Conn, backlog *atomic.Int64) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.conn, o.backlog, o.timer = conn, backlog, time.AfterFunc(helloTimeout, o.timeUp)
}

func (o *outbox) heardHello() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.stage == awaitingHello {
		o.stage = serving
		o.timer.Reset(pingInterval)
	}
}

func (o *outbox) timeUp() {
	o.mu.Lock()
	stage, cutAt := o.stage, o.cutAt
	if stage == serving {
		o.timer.Reset(pingInterval)
	}
	o.mu.Unlock()
	switch stage {
	case awaitingHello:
		o.dismiss(errNoHello)
	case serving:
		_ = o.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(writeTimeout)) // the reader misses the pong
	case dismissed:
		if !time.Now().Before(cutAt) { // or this was a ping's time, and the refusal is still to be read
			o.cut()
		}
	}
}

func (o *outbox) send(message []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	switch {
	case o.stage >= dismissed:
	case o.queued+len(message) > maxQueuedBytes, o.queued > spareQueuedBytes && o.backlog.Load() > maxBacklog:
		o.queue = nil
		o.dismissLocked(errTooSlow)
	default:
		o.enqueue(message)
	}
}

func (o *outbox) offer(message []byte) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	// Under a backlog, room is left for the server's own messages.
	if queued := o.queued + len(message); queued > maxForwardedBytes || o.queued > 0 && queued > spareQueuedBytes/2 && o.backlog.Load() > maxBacklog {
		return false
	}
	if o.stage < dismissed {
		o.enqueue(message)
	}
	return true
}

func (o *outbox) drained() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.queued == 0
}

func (o *outbox) dismiss(why *refusal) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.stage < dismissed {
		o.dismissLocked(why)
	}
}

func (o *outbox) dismissLocked(why *refusal) {
	o.stage, o.why, o.cutAt = dismissed, why, time.Now().Add(closeTimeout)
	o.timer.Reset(closeTimeout)
	o.enqueue(why.message())
}

func (o *outbox) dismissed() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.stage >= dismissed
}

func (o *outbox) enqueue(message []byte) {
	o.queue = append(o.queue, message)
	o.count(len(message))
	o.startWriting()
}

func (o *outbox) follow(source func() []byte) {
	o.mu.Lock()
	o.source = source
	o.mu.Unlock()
	o.wake()
}

// wake says that the source has more.
func (o *outbox) wake() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.source != nil && o.stage < dismissed {
		o.startWriting()
	}
}

func (o *outbox) startWriting() {
	if !o.writing {
		o.writing = true
		o.writer.Go(o.flush)
	}
}

func (o *outbox) count(bytes int) {
	o.queued += bytes
	o.backlog.Add(int64(bytes))
}

func (o *outbox) flush() {
	growStackForWriting()
	for written := 0; ; {
		batch, last := o.take(written)
		if batch == nil {
			return
		}
		written = 0
		for _, message := range batch {
			_ = o.conn.SetWriteDeadline(time.Now().Add(writeTimeout)) // gorilla only notes it
			if o.conn.WriteMessage(websocket.TextMessage, message) != nil {
				o.cut()
				return
			}
			written += len(message)
		}
		if last {
			o.sayClose()
		}
	}
}

// take returns the queue, and whether it ends with a refusal.
func (o *outbox) take(written int) (batch [][]byte, last bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	batch, o.queue = o.queue, nil
	if batch == nil && o.source != nil && o.stage < dismissed {
		if message := o.source(); message != nil {
			batch = [][]byte{message}
			o.count(len(message))
		}
	}
	o.count(-written)
	o.writing = batch != nil
	return batch, o.why != nil
}

// close ends the socket once reading has, and returns why it was dismissed, if
// it was.
func (o *outbox) close() *refusal {
	o.mu.Lock()
	o.stage = closed
	o.timer.Stop()
	why := o.why
	o.mu.Unlock()
	o.sayClose()
	o.cut()
	o.writer.Wait()
	o.mu.Lock()
	defer o.mu.Unlock()
	o.count(-o.queued)
	return why
}

// sayClose sends a close frame, unless one has gone or the socket is broken.
func (o *outbox) sayClose() {
	frame := websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")
	_ = o.conn.WriteControl(websocket.CloseMessage, frame, time.Now().Add(closeTimeout))
}

// cut ends any read or write in progress.
func (o *outbox) cut() { _ = o.conn.Close() }
