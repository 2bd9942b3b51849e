package coturn

import (
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/signaling"
)

const secret = "shared+with/coturn="

// settings keep coturn, and all that it relays, on loopback.
const settings = `listening-ip=127.0.0.1
relay-ip=127.0.0.1
listening-port=%[1]d
allow-loopback-peers
no-multicast-peers
denied-peer-ip=0.0.0.0-126.255.255.255
denied-peer-ip=128.0.0.0-255.255.255.255
denied-peer-ip=::2-ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff
no-tcp-relay
no-tls
no-dtls
no-cli
no-rfc5780
relay-threads=1
realm=example.org
use-auth-secret
static-auth-secret=%[2]s
userdb=%[3]s/db
pidfile=%[3]s/pid
log-file=stdout
`

func run(t *testing.T, tool string, args ...string) *rig.Process {
	t.Helper()
	path, err := exec.LookPath(tool)
	rig.Need(t, "coturn", err)
	return rig.Run(t, exec.Command(path, args...))
}

func startCoturn(t *testing.T) (address string) {
	// Our own relay finds a port that is free for both protocols.
	finder, err := signaling.New(signaling.Config{Relay: &signaling.RelayConfig{Listen: "127.0.0.1:0"}})
	rig.Check(t, err)
	rig.Check(t, finder.Close())
	dir := t.TempDir()
	file := filepath.Join(dir, "turnserver.conf")
	rig.Check(t, os.WriteFile(file, fmt.Appendf(nil, settings, finder.RelayAddr().Port(), secret, dir), 0o600))
	run(t, "turnserver", "-c", file)

	address = finder.RelayAddr().String()
	rig.Retry(t, func() error {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			return err
		}
		return conn.Close()
	})
	return address
}

func TestCoturnIsTheOutsideRelay(t *testing.T) {
	address := startCoturn(t)
	for _, transport := range []string{"udp", "tcp"} {
		t.Run(transport, func(t *testing.T) {
			_, url := rig.StartServer(t, "--turn-listen", "off", "--ice-server", "turn:"+address+"?transport="+transport+"&secret="+secret)
			doctor := rig.Start(t, "doctor", "--loopback", "--server", url)
			doctor.Wait(0)
			doctor.Await(&doctor.Stdout, `ok +turn-`+transport)

			bot := []string{"bot", "--loopback", "--relay-only", "--json", "--matches", "1", "--server", url}
			var results []rig.Line
			for _, p := range []*rig.Process{rig.Start(t, bot...), rig.Start(t, bot...)} {
				p.Wait(0)
				results = append(results, p.Lines(1)...)
			}
			for _, r := range results {
				if r.Path != "turn" || r.Reason != "played" {
					t.Errorf("got %+v", r)
				}
			}
			rig.Verify(t, results...)
		})
	}
	t.Run("wrong secret", func(t *testing.T) {
		_, url := rig.StartServer(t, "--turn-listen", "off", "--ice-server", "turn:"+address+"?secret=wrong")
		doctor := rig.Start(t, "doctor", "--loopback", "--server", url)
		doctor.Wait(1)
		doctor.Await(&doctor.Stdout, `broken +turn-udp .*401\n.*secret in --ice-server`)
	})
}

// login gets credentials as a player does.
func login(t *testing.T, server *signaling.Server) link.ICEServer {
	site := httptest.NewServer(server)
	t.Cleanup(site.Close)
	var paired link.Message
	for range 2 {
		conn, _, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(site.URL, "http")+link.SocketPath, nil)
		rig.Check(t, err)
		t.Cleanup(func() { _ = conn.Close() })
		rig.Check(t, conn.WriteJSON(link.Message{Type: link.TypeJoin}))
		rig.Check(t, conn.ReadJSON(&paired))
	}
	return paired.ICE[1]
}

func TestCoturnsToolsWorkOnOurRelay(t *testing.T) {
	server, err := signaling.New(signaling.Config{Relay: &signaling.RelayConfig{Listen: "127.0.0.1:0"}})
	rig.Check(t, err)
	t.Cleanup(func() { _ = server.Close() })
	where := []string{"-L", "127.0.0.1", "-p", fmt.Sprint(server.RelayAddr().Port()), "127.0.0.1"}

	stun := run(t, "turnutils_stunclient", where...)
	stun.Wait(0)
	stun.Await(&stun.Stdout, `reflexive addr: 127\.0\.0\.1:\d+`)

	// Each run spends seconds asleep, so all start at once.
	runs := map[string]*rig.Process{}
	for name, flags := range map[string]string{"UDP channels": "-c", "TCP channels": "-c -t", "UDP indications": "-c -s", "reserved ports": "-t"} {
		user := login(t, server)
		args := append(strings.Fields(flags), "-y", "-n", "5", "-u", user.Username, "-w", user.Credential) // -y: from client to client
		runs[name] = run(t, "turnutils_uclient", append(args, where...)...)
	}
	for name, p := range runs {
		p.Wait(0)
		if counts := p.Await(&p.Stdout, `tot_send_msgs=(\d+), tot_recv_msgs=(\d+)\n.*\n.*Total transmit time`); counts[1] == "0" || counts[1] != counts[2] {
			t.Errorf("%s: sent %s, and received %s", name, counts[1], counts[2])
		}
	}
}
