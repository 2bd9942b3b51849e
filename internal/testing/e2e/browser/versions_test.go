package browser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/testing/nextrules"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
)

func TestThePageSaysWhenItIsTooOld(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{})
	later := filepath.Join(t.TempDir(), "later.hlr")
	rig.Check(t, os.WriteFile(later, []byte("highlow record 2\n"), 0o600))
	p.Open(url)
	p.Click(id("matches"))
	p.Drop(".drop-zone", later)
	if verdict := p.Attribute(id("verdict"), "data-verdict"); verdict != "unsupported" || !strings.Contains(p.Text(screen("review")), "upgrade") {
		t.Errorf("a later record is %s: %s", verdict, p.Text(screen("review")))
	}

	next, err := game.RulesOf(nextrules.Version)
	rig.Check(t, err)
	waiting := make(chan int, 64)
	go func() {
		conn, err := rtc.Dial(t.Context(), rtc.Config{
			Server: url, Room: "K7QD", Settings: peer.Settings{Settings: game.Settings{Rules: next}},
			OnWaiting: func(online int) { waiting <- online },
		})
		if err == nil {
			_, _ = peer.Play(t.Context(), conn, peer.Config{})
			_ = conn.Close()
		}
	}()
	rig.Receive(t, waiting)
	p = newPlayer(t, Chromium, Options{})
	p.Open(url + "#K7QD")
	if code := p.Attribute(screen("failure"), "data-code"); code != "incompatible" {
		t.Errorf("a room with later rules fails as %s", code)
	}
}
