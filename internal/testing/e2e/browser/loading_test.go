package browser

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/testing/netns"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

const (
	maxHomeBytes   = 100_000
	maxEngineBytes = 1_700_000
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
		switch path.Base(file) {
		case "highlow.wasm", "kit.js", "match.json":
			return stalled.Done()
		case "bridge.js": // the bar must also show what came before its script
			late := make(chan struct{})
			time.AfterFunc(time.Second, func() { close(late) })
			return late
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

func TestAnEngineThatFailsToLoadCostsNoInvitationAndNoPractice(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{Preload: `if (location.host && sessionStorage.cut) fetch = ((real) => (url, ...rest) =>
		String(url).endsWith('.wasm') ? Promise.reject(new Error('cut')) : real(url, ...rest))(fetch);`})
	p.Open(url)
	p.practise()
	p.playUntil(anyMove)
	before := p.position()
	p.Eval("sessionStorage.cut = 1", nil)
	p.Reload()
	p.Click("[data-code=engine] " + id("leave"))

	_, link := botInRoom(t, url)
	p.Open(strings.Replace(link, "#", "?anew#", 1))
	p.Click(id("join"))
	p.See("[data-code=engine]")
	p.Eval("sessionStorage.clear()", nil)
	p.Reload()
	p.See(readyButton)

	p.Open(url + "#/practice/table")
	if p.See(anyMove); p.position() != before {
		t.Error("the practice has changed")
	}
}

// BenchmarkColdInvitation times a first visit from a link to the Ready button, over
// 1.6 Mbit/s with a round trip of 150 ms, against the time that its files alone need.
func BenchmarkColdInvitation(b *testing.B) {
	const bitsPerSecond = 1_600_000
	var invited, ready, ideal, requests float64
	for b.Loop() {
		Require(b)
		internet := netns.NewInternet(b)
		internet.Delay = 75 * time.Millisecond
		internet.Server.Start(b, "serve").URL()
		bot := internet.Server.Start(b, "bot", "--server", netns.ServerURL, "--room", "K7QD2MXP")
		bot.Await(&bot.Stderr, "waiting for an opponent")
		p := newPlayer(b, Chromium, Options{Prefix: internet.NewHome(b, netns.Cone).Prefix(), Preload: `new MutationObserver(() => {
			const join = document.querySelector('[data-id=join]');
			if (join) window.invited ??= performance.now(), join.click();
			if (document.querySelector('[data-id=ready][aria-disabled=false]')) window.ready ??= performance.now();
		}).observe(document, { childList: true, subtree: true });`})
		internet.Server.Run(b, strings.Fields(fmt.Sprintf("tc qdisc add dev home1 root tbf rate %d burst 3k latency 200ms", bitsPerSecond))...)
		p.Open(netns.ServerURL + "#K7QD2MXP")
		var took struct{ Invited, Ready float64 }
		p.Eval(`new Promise((done) => setInterval(() => window.ready && done({ invited, ready }), 200))`, &took)
		files := slices.DeleteFunc(p.Requests(), func(url string) bool { return !strings.HasPrefix(url, "http") })
		var sizes []float64
		p.Eval(`Promise.all(`+literal(files)+`.map(async (url) => Number((await fetch(url, { cache: 'force-cache' })).headers.get('Content-Length'))))`, &sizes)
		for _, size := range sizes {
			ideal += 8 * size / bitsPerSecond
		}
		invited, ready, requests = invited+took.Invited/1000, ready+took.Ready/1000, requests+float64(len(files))
	}
	b.ReportMetric(0, "ns/op")
	for name, sum := range map[string]float64{"invited-s": invited, "ready-s": ready, "bytes-alone-s": ideal, "requests": requests} {
		b.ReportMetric(sum/float64(b.N), name)
	}
	b.ReportMetric(ready/ideal, "times")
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
	p.seeQR(link)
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
			// The browser asks for its icon whenever it likes, and the page for the club at each visit.
			if !strings.Contains(file, "favicon") && file != "/v1/club" {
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
