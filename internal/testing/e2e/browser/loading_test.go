package browser

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/netns"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

const (
	maxHomeBytes   = 100_000
	maxEngineBytes = 1_650_000
)

func ofEngine(file string) bool { return path.Base(path.Dir(file)) == "engine" }

func weigh(sizes map[string]int) (page, engine int) {
	for file, size := range sizes {
		if ofEngine(file) {
			engine += size
		} else {
			page += size
		}
	}
	return page, engine
}

func TestHomeIsSmallAndWorksWhileTheEngineLoads(t *testing.T) {
	t.Parallel()
	stalled, release := context.WithCancel(t.Context())
	defer release()
	x := &proxy{stall: func(file string) <-chan struct{} {
		if path.Ext(file) == ".wasm" || path.Base(file) == "kit.js" || path.Base(file) == "match.json" {
			return stalled.Done()
		}
		return nil
	}}
	x.start(t, "127.0.0.1", "", startServer(t))

	p := newPlayer(t, Chromium, Options{})
	p.Open(x.url)
	p.See(id("progress"))
	p.Await(`$('progress').position > 0 && $('progress').position < 1`)
	p.rename("Aoi")
	p.Click(id("friend"))
	p.Click(id("open-room"))
	p.See(screen("loading"))
	home, engine := weigh(x.served())
	release()
	p.See(screen("room"))

	rest, _ := weigh(x.served())
	t.Logf("as sent, home has %d bytes, the table's scripts %d and the engine %d", home, rest, engine)
	if home == 0 || home > maxHomeBytes || engine == 0 || engine > maxEngineBytes {
		t.Errorf("want at most %d and %d", maxHomeBytes, maxEngineBytes)
	}
}

// It changes the network, so it must not run beside other browsers.
func TestPlainHTTPOnALANBelowAPath(t *testing.T) {
	x := new(proxy)
	x.start(t, netns.Address, "/games/highlow", startServer(t))
	laptop := netns.NewHost(t)
	laptop.Plug(t, netns.Here)
	p := newPlayer(t, Chromium, Options{Prefix: laptop.Prefix()})
	p.Open(x.url)
	if p.Is("isSecureContext || crypto.subtle || navigator.clipboard") {
		t.Fatal("the page is in a secure context, which proves nothing")
	}

	link := p.openRoom("ranked")
	if !strings.HasPrefix(link, x.url+"#") {
		t.Errorf("the page at %s invites to %s", x.url, link)
	}
	p.See(id("qr") + " svg")
	p.Click(id("copy"))
	p.Await(`(({ value, selectionStart, selectionEnd }) => value?.slice(selectionStart, selectionEnd))(document.activeElement) === ` + literal(link))
	p.finishAgainst(startBot(t, x.url, "--join", link))
}

// nextRelease builds highlow with a page that sets window.upgraded.
func nextRelease(t *testing.T) (binary string) {
	t.Helper()
	dir, script := t.TempDir(), rig.Path("web/static/js/main.js")
	binary, changed, overlay := filepath.Join(dir, "highlow"), filepath.Join(dir, "main.js"), filepath.Join(dir, "overlay.json")
	source, err := os.ReadFile(script)
	rig.Check(t, err)
	rig.Check(t, os.WriteFile(changed, append(source, "window.upgraded = true;"...), 0o600))
	rig.Check(t, os.WriteFile(overlay, []byte(literal(object{"Replace": object{script: changed}})), 0o600))
	_, err = rig.Go(nil, "build", "-overlay", overlay, "-o", binary, "./cmd/highlow")
	rig.Check(t, err)
	return binary
}

func TestOneReloadBringsAWholeUpgrade(t *testing.T) {
	t.Parallel()
	x := new(proxy)
	x.start(t, "127.0.0.1", "", startServer(t))
	p := newPlayer(t, Chromium, Options{})
	fetched := func() []string {
		t.Helper()
		p.See(engineReady)
		var names []string
		for file := range maps.Keys(x.served()) {
			if !strings.Contains(file, "favicon") { // which the browser asks for whenever it likes
				names = append(names, path.Base(file))
			}
		}
		slices.Sort(names)
		return names
	}
	p.Open(x.url)
	all := fetched()
	p.Reload()
	if again := fetched(); len(again) > 0 {
		t.Errorf("with a warm cache, the page fetched %v", again)
	}

	x.forwardTo(t, rig.StartBinary(t, nextRelease(t), "serve", "--listen", "127.0.0.1:0", "--turn-listen", "off").URL())
	p.Reload()
	if anew := fetched(); !slices.Equal(anew, all) || !p.Is("window.upgraded") {
		t.Errorf("after the upgrade, the page fetched %v of %v", anew, all)
	}
	p.practise()
	p.playUntil(anyMove)
}
