package relay

import (
	"net"
	"testing"
	"time"

	"github.com/pion/logging"
	"github.com/pion/turn/v5"
	"go.uber.org/goleak"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// patience only turns a hang into a report.
const patience = 20 * time.Second

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, change func(*Config)) *Relay {
	t.Helper()
	config := Config{Listen: "127.0.0.1:0", Secret: []byte("secret"), Limits: DefaultLimits}
	if change != nil {
		change(&config)
	}
	r, err := Listen(config)
	check(t, err)
	t.Cleanup(func() {
		r.Close()
		r.mu.Lock()
		defer r.mu.Unlock()
		if len(r.allocations)+len(r.held)+len(r.bySeat)+len(r.byNetwork)+len(r.byClient)+len(r.connections)+len(r.connected) != 0 {
			t.Error("left something behind")
		}
	})
	return r
}

func ownSocket(t *testing.T) net.PacketConn {
	t.Helper()
	socket, err := net.ListenPacket("udp4", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	return socket
}

func dialTCP(t *testing.T, r *Relay) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", r.Addr().String())
	check(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// A caller is a client, with its allocation once it has one.
type caller struct {
	*turn.Client
	port net.PacketConn
}

func connect(t *testing.T, r *Relay, network, username, password string) *caller {
	t.Helper()
	var conn net.PacketConn
	if network == "tcp" {
		conn = turn.NewSTUNConn(dialTCP(t, r))
	} else {
		conn = ownSocket(t)
	}
	client, err := turn.NewClient(&turn.ClientConfig{
		TURNServerAddr: r.Addr().String(), Username: username, Password: password, Conn: conn,
		LoggerFactory: &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled},
	})
	check(t, err)
	check(t, client.Listen())
	t.Cleanup(client.Close)
	return &caller{Client: client}
}

func (g *caller) allocate(t *testing.T) (err error) {
	if g.port, err = g.Allocate(); err == nil {
		t.Cleanup(func() { _ = g.port.Close() })
	}
	return err
}

func arrive(t *testing.T, r *Relay, network, match string, seat int) *caller {
	t.Helper()
	username, password := r.Credentials(match, seat)
	return connect(t, r, network, username, password)
}

func sit(t *testing.T, r *Relay, network, match string, seat int) *caller {
	t.Helper()
	g := arrive(t, r, network, match, seat)
	check(t, g.allocate(t))
	return g
}

func (g *caller) send(t *testing.T, to net.Addr, text string) {
	t.Helper()
	_, err := g.port.WriteTo([]byte(text), to)
	check(t, err)
}

// expect fails if anything else comes first.
func expect(t *testing.T, conn net.PacketConn, from net.Addr, text string) {
	t.Helper()
	buffer := make([]byte, maxPacket)
	check(t, conn.SetReadDeadline(time.Now().Add(patience)))
	n, sender, err := conn.ReadFrom(buffer)
	if err != nil || string(buffer[:n]) != text || sender.String() != from.String() {
		t.Fatalf("got %q from %v, %v; want %q from %v", buffer[:n], sender, err, text, from)
	}
}

// talk says more than four bytes: pion holds back less on TCP, and WebRTC never sends so little.
func talk(t *testing.T, a, b *caller) {
	t.Helper()
	check(t, b.CreatePermission(a.port.LocalAddr()))
	a.send(t, b.port.LocalAddr(), "higher")
	expect(t, b.port, a.port.LocalAddr(), "higher")
	b.send(t, a.port.LocalAddr(), "lower")
	expect(t, a.port, b.port.LocalAddr(), "lower")
}

func await(t *testing.T, r *Relay, reached func(Stats) bool) {
	t.Helper()
	if !rig.Eventually(func() bool { return reached(r.Stats()) }) {
		t.Fatalf("stuck at %+v", r.Stats())
	}
}

func awaitRefusals(t *testing.T, r *Relay, reason string, n uint64) {
	t.Helper()
	await(t, r, func(s Stats) bool { return s.Refusals[reason] >= n })
}
