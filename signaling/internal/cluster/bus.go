package cluster

import (
	"crypto/cipher"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/crypto/chacha20poly1305"
	"golang.org/x/time/rate"
)

const (
	subjects = "highlow.v1."
	everyone = subjects + "all"

	// keyLabel keeps this key apart from any other use of the secret.
	keyLabel = "highlow cluster v1\x00"

	maxSealed = 32 << 10 // bytes in a message from NATS
	maxUnsent = 64 << 20 // bytes waiting for NATS
)

func subjectOf(n Node) string { return subjects + "node." + n.String() }

// A Conn carries messages by subject, and may lose any. It is [NATS], except in tests.
type Conn interface {
	// Publish leads to the subject's subscribers on other connections. It may block.
	Publish(subject string, data []byte) error
	// Subscribe calls hear with each message in turn, and drops any beyond maxUnread.
	Subscribe(subject string, maxUnread int, hear func([]byte)) (stop func())
	ConnectedAddr() string
	Close()
}

// A Dialer opens a [Conn] that reconnects for ever, and reports each loss and return.
type Dialer func(connected func(bool)) (Conn, error)

// A bus seals what a [Conn] carries, and never makes its caller wait.
type bus struct {
	conn    Conn
	cipher  cipher.AEAD
	log     *slog.Logger
	foreign rate.Sometimes
	working sync.WaitGroup

	mu      sync.Mutex
	tasks   []func()
	unsent  int
	running bool // a goroutine is doing the tasks
	closed  bool
}

func newBus(secret []byte, log *slog.Logger) *bus {
	mac := hmac.New(sha256.New, secret)
	mac.Write([]byte(keyLabel))
	aead, err := chacha20poly1305.NewX(mac.Sum(nil))
	if err != nil {
		panic("cluster: " + err.Error()) // the key has the right size
	}
	return &bus{cipher: aead, log: log, foreign: rate.Sometimes{Interval: time.Minute}}
}

func (b *bus) attach(conn Conn) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.conn = conn
}

func (b *bus) subscribe(subject string, maxUnread int, hear func([]byte)) (stop func()) {
	return b.conn.Subscribe(subject, maxUnread, func(sealed []byte) {
		if data, ok := b.unseal(subject, sealed); ok {
			hear(data)
		}
	})
}

func (b *bus) publish(subject string, data []byte) {
	b.do(len(data), func() { _ = b.conn.Publish(subject, b.seal(subject, data)) }) // the receiver notices a loss
}

// seal binds a message to its subject, so that it cannot be shown to another node.
func (b *bus) seal(subject string, data []byte) []byte {
	nonce := make([]byte, b.cipher.NonceSize(), b.cipher.NonceSize()+len(data)+b.cipher.Overhead())
	rand.Read(nonce)
	return b.cipher.Seal(nonce, nonce, data, []byte(subject))
}

func (b *bus) unseal(subject string, sealed []byte) ([]byte, bool) {
	if n := b.cipher.NonceSize(); n <= len(sealed) && len(sealed) <= maxSealed {
		if data, err := b.cipher.Open(nil, sealed[:n], sealed[n:], []byte(subject)); err == nil {
			return data, true
		}
	}
	b.foreign.Do(func() {
		b.log.Warn("ignoring a node that has another secret; give every node the same --secret-file")
	})
	return nil, false
}

// do runs tasks in order, on a goroutine that may block, once there is a
// connection. One of no size is never dropped for lack of room.
func (b *bus) do(size int, task func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed || b.unsent+size > maxUnsent {
		return
	}
	b.tasks, b.unsent = append(b.tasks, task), b.unsent+size
	if !b.running && b.conn != nil {
		b.running = true
		b.working.Go(b.work)
	}
}

func (b *bus) work() {
	for taken := 0; ; {
		b.mu.Lock()
		tasks := b.tasks
		b.unsent -= taken
		b.tasks, taken, b.running = nil, b.unsent, tasks != nil
		b.mu.Unlock()
		if tasks == nil {
			return
		}
		for _, task := range tasks {
			task()
		}
	}
}

// close sends what is waiting, unless NATS is stuck.
func (b *bus) close() {
	b.mu.Lock()
	b.closed = true
	b.mu.Unlock()
	defer time.AfterFunc(Beat/2, b.conn.Close).Stop()
	b.working.Wait()
	b.conn.Close()
}
