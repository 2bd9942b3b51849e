package browser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/nextrules/later"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer/rtc"
)

func TestThePageSaysWhenItIsTooOld(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{})
	record := filepath.Join(t.TempDir(), "later.hlr")
	rig.Check(t, os.WriteFile(record, []byte("highlow record 2\n"), 0o600))
	p.Open(url)
	p.Click(id("matches"))
	p.Drop(".drop-zone", record)
	if verdict := p.Attribute(id("verdict"), "data-verdict"); verdict != "unsupported" || !strings.Contains(p.Text(screen("review")), "upgrade") {
		t.Errorf("a later record is %s: %s", verdict, p.Text(screen("review")))
	}

	later.Open(t, rtc.Config{Server: url, Room: "K7QD"})
	p = newPlayer(t, Chromium, Options{})
	p.join(url + "#K7QD")
	if code := p.Attribute(screen("failure"), "data-code"); code != "incompatible" {
		t.Errorf("a room with later rules fails as %s", code)
	}
}
