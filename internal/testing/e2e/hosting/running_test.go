package hosting

import (
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/testing/netns"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func say(t *testing.T, socketURL string, message link.Message) *websocket.Conn {
	t.Helper()
	conn, _, err := websocket.DefaultDialer.Dial(socketURL, nil)
	rig.Check(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	rig.Check(t, conn.WriteJSON(message))
	return conn
}

func hear(t *testing.T, conn *websocket.Conn, kind link.Type) (message link.Message) {
	t.Helper()
	rig.Check(t, conn.SetReadDeadline(time.Now().Add(rig.Patience)))
	for message.Type != kind {
		message = link.Message{}
		rig.Check(t, conn.ReadJSON(&message))
	}
	return message
}

func TestLogsAndMetricsCountButKeepSecrets(t *testing.T) {
	const room, secret, password, shared = "SECRETROOM77", "the-secret-of-the-server-0123456789", "fixed-password", "shared-with-coturn"
	// The outside relays are only named: these clients open no WebRTC.
	server := rig.Start(t, "serve", "--listen", "127.0.0.1:0", "--turn-listen", "127.0.0.1:0", "--metrics-listen", "127.0.0.1:0",
		"--log-level", "debug", "--log-format", "json", "--secret-file", write(t, t.TempDir(), "secret", secret),
		"--ice-server", "turn:me:"+password+"@relay.invalid", "--ice-server", "turn:relay.invalid?secret="+shared)
	url := server.Await(&server.Stderr, `"url":"(.*?)"`)[1]
	metricsURL := "http://" + server.Await(&server.Stderr, `"serving metrics","address":"(.*?)"`)[1] + "/metrics"
	socketURL, err := link.SocketURL(url)
	rig.Check(t, err)

	join := link.Message{Type: link.TypeJoin, Room: room}
	secrets := []string{room, secret, password, shared}
	var ticket string
	for _, conn := range []*websocket.Conn{say(t, socketURL, join), say(t, socketURL, join)} {
		paired := hear(t, conn, link.TypePaired)
		if len(paired.ICE) != 4 {
			t.Fatalf("want our STUN and TURN and two more, got %+v", paired.ICE)
		}
		ticket = paired.Ticket
		secrets = append(secrets, ticket[len(ticket)-20:], paired.ICE[1].Credential, paired.ICE[3].Credential)
	}
	hear(t, say(t, socketURL, link.Message{Type: link.TypeResume, Ticket: ticket}), link.TypePaired)
	hear(t, say(t, socketURL, link.Message{Type: link.TypeResume, Ticket: "x" + ticket}), link.TypeError)
	if _, _, err := websocket.DefaultDialer.Dial(socketURL+"?room="+room, http.Header{"Origin": {"https://other.invalid"}}); err == nil {
		t.Error("another site's page was let in")
	}

	_, metrics := mustGet(t, "", metricsURL)
	for _, want := range []string{"highlow_pairings_total 1", "highlow_resumes_total 1", "highlow_matches 1", `highlow_refusals_total{reason="origin"} 1`, "go_goroutines"} {
		match(t, metrics, `(?m)^`+regexp.QuoteMeta(want)+`\s`)
	}
	guide := read(t, rig.Path("docs/server-reference.md"))
	for _, name := range regexp.MustCompile(`highlow_\w+`).FindAllString(metrics, -1) {
		if !strings.Contains(guide, name) {
			t.Errorf("the guide lacks %s", name)
		}
	}
	if response, _, err := get("", url+"/metrics"); err != nil || response.StatusCode != http.StatusNotFound {
		t.Errorf("the page's port gives metrics: %v", err)
	}

	server.Interrupt(0)
	log := server.Stderr.String()
	match(t, log, `(?s)another origin.*"msg":"stopped","pairings":1`)
	for line := range strings.Lines(log) {
		if !json.Valid([]byte(line)) {
			t.Errorf("no JSON: %s", line)
		}
	}
	for _, secret := range secrets {
		if strings.Contains(log+server.Stdout.String()+metrics, secret) {
			t.Errorf("%q was given away", secret)
		}
	}
}

// The bots cannot trust this certificate, and must not wait for the relay.
func TestAHouseBotPlaysUnderTLSAndResignsAtShutdown(t *testing.T) {
	netns.Require(t) // only Linux takes its roots from SSL_CERT_FILE
	certificate, key := selfSigned(t)
	both := write(t, t.TempDir(), "both.pem", certificate+key)
	server, url := rig.StartServer(t, "--tls-cert", both, "--tls-key", both, "--turn-listen", "127.0.0.1:0",
		"--house-bots", "1", "--house-level", "random", "--metrics-listen", "127.0.0.1:0")
	metricsURL := "http://" + server.Await(&server.Stderr, `"serving metrics" address=(\S+)\n`)[1] + "/metrics"
	player := startBot(t, certificate, strings.Replace(url, "127.0.0.1", "localhost", 1), "--loopback", "--think", "300ms")
	rig.Retry(t, func() error {
		if _, metrics := mustGet(t, "", metricsURL); !regexp.MustCompile(`relayed_frames_total \d\d`).MatchString(metrics) {
			return errors.New("no match is under way")
		}
		return nil
	})
	server.Interrupt(0)
	player.Wait(0)
	if result := player.Lines(1)[0]; result.Reason != "resigned" || result.Winner != result.Seat || result.Path != "websocket" {
		t.Errorf("%+v", result)
	}
}
