package cluster

import (
	"crypto/cipher"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"golang.org/x/crypto/chacha20poly1305"
	"golang.org/x/time/rate"

	"github.com/logic-highlow/highlow/internal/server/natsurl"
)

const (
	subjects = "highlow.v1."
	everyone = subjects + "all"

	// keyLabel keeps this key apart from any other use of the secret.
	keyLabel = "highlow cluster v1\x00"

	maxSealed = 32 << 10 // bytes in a message from NATS
	maxUnsent = 64 << 20 // bytes waiting for NATS; the client allows as many unread
	// patience is for a connection to open, and for a write.
	patience = 2 * time.Second
)

func subjectOf(n Node) string { return subjects + "node." + n.String() }

// A Dialer stands in for the network between a node and NATS.
type Dialer interface {
	Dial(network, address string) (net.Conn, error)
}

// A bus is a NATS connection that seals what it carries, and never makes its
// caller wait. It may lose any message.
type bus struct {
	conn      *nats.Conn
	cipher    cipher.AEAD
	log       *slog.Logger
	connected atomic.Bool
	foreign   rate.Sometimes
	working   sync.WaitGroup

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

func (b *bus) connect(urls string, dialer Dialer, lost, found func()) error {
	hosts, err := natsurl.Hosts(urls)
	if err != nil {
		return err
	}
	b.connected.Store(true) // before any handler can say otherwise
	conn, err := nats.Connect(urls,
		nats.Name("highlow"), nats.NoEcho(), nats.SetCustomDialer(dialer), nats.Timeout(patience), nats.FlusherTimeout(patience),
		nats.MaxReconnects(-1), nats.IgnoreAuthErrorAbort(), nats.ReconnectWait(Beat/4), nats.PingInterval(2*Beat),
		nats.ReconnectBufSize(-1), // what would be sent late belongs to a broken stream
		nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			b.connected.Store(false)
			b.log.Warn("lost NATS, and pairs only its own players until it is back", "error", err)
			lost()
		}),
		nats.ReconnectHandler(func(conn *nats.Conn) {
			b.connected.Store(true)
			b.log.Info("NATS is back", "server", conn.ConnectedAddr())
			found()
		}),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { b.log.Warn("trouble with NATS", "error", err) }),
	)
	if err != nil {
		return natsurl.ConnectError(hosts, err)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.conn = conn
	return nil
}

func (b *bus) listen(hear func([]byte), subjects ...string) (err error) {
	for _, subject := range subjects {
		_, failed := b.conn.Subscribe(subject, func(m *nats.Msg) {
			if data, ok := b.unseal(m); ok {
				hear(data)
			}
		})
		err = errors.Join(err, failed)
	}
	return err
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

func (b *bus) unseal(m *nats.Msg) ([]byte, bool) {
	if n := b.cipher.NonceSize(); n <= len(m.Data) && len(m.Data) <= maxSealed {
		if data, err := b.cipher.Open(nil, m.Data[:n], m.Data[n:], []byte(m.Subject)); err == nil {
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
	b.connected.Store(false)
}
