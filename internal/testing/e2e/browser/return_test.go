package browser

import (
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

const countdown = "[data-id=notice]"

func route(path string) string { return ".route[data-path='" + path + "']" }

func TestASecondTabTakesTheMatchOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	url, first := startServer(t), newPlayer(t, Chromium, Options{})
	bot, link := botInRoom(t, url)
	first.join(link)
	first.playUntil(anyMove)
	before := first.position()

	second := playerAt(first.NewTab())
	second.Open(url)
	second.Click(id("quick"))
	second.See("[data-code=elsewhere]")
	first.See(anyMove)

	second.Click(id("move"))
	first.See("[data-code=replaced]")
	second.See(anyMove)
	if after := second.position(); after != before {
		t.Errorf("the first tab had:\n%s\nthe second has:\n%s", before, after)
	}
	second.Reload() // the first tab's parting has left the saved match alone
	second.finishAgainst(bot)
}

func TestAKilledBrowserReturnsToItsMatch(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{})
	bot, link := botInRoom(t, url, weakBot)
	p.join(link)
	p.playUntil(afterACall)
	before := p.cards()

	p = playerAt(p.Kill())
	p.Open(url)
	p.Click(id("resume"))
	p.See(anyMove)
	if after := p.cards(); after != before {
		t.Errorf("before the kill:\n%s\nafter it:\n%s", before, after)
	}
	p.finishAgainst(bot)
}

func TestThePageOutlastsItsServer(t *testing.T) {
	t.Parallel()
	Require(t)
	flags := []string{"--data-dir", t.TempDir()}
	server, url := rig.StartServer(t, flags...)
	start := func() {
		server, _ = rig.StartServer(t, append(flags, "--listen", strings.TrimPrefix(url, "http://"))...)
	}
	p := newPlayer(t, Chromium, Options{})
	p.Excuse("WebSocket connection to")
	p.Open(url + "/")

	link := p.openRoom("ranked")
	server.Kill()
	start()
	// Whichever comes first opens the room again.
	bot := startBot(t, url, "--room", link, "--sets", "1", weakBot)
	p.playUntil(anyMove)

	server.Kill()
	p.step(ending)
	p.playUntil(anyMove + "," + ending)
	p.See(route("direct"))
	start()
	p.Reload() // with a ticket from before the restart
	p.finishAgainst(bot)
}

func TestTheCountdownRunsUntilTheOpponentReturns(t *testing.T) {
	t.Parallel()
	url, p, dir := startServer(t), newPlayer(t, Chromium, phone), t.TempDir()
	bot, link := botInRoom(t, url, "--data-dir", dir)
	p.join(link)
	p.playUntil(anyMove)
	bot.Interrupt(1)

	p.See(route(""))
	first := p.Text(countdown)
	p.Until("the countdown to move", func() bool { return p.Text(countdown) != first })
	var spilled []string
	if p.Eval(overflow, &spilled); len(spilled) > 0 {
		t.Errorf("these do not fit: %v", spilled)
	}
	p.keepScreenshot()
	p.Eval(`$('.progress').textContent = '72問目 · デッキ12/12'`, nil) // the longest
	p.onSmallPhones(tinyCards, cutText, smallItems, underNotice, overflow)

	bot = startBot(t, url, "--data-dir", dir)
	p.Miss(countdown)
	p.finishAgainst(bot)
}

// slowTimers is what a browser does to a tab in the background.
const slowTimers = `for (const name of ['setTimeout', 'setInterval']) {
	const real = window[name];
	window[name] = (task, delay, ...rest) => real(task, window.asleep ? 60000 : delay, ...rest);
}`

// awkwardCandidates sends useless ones ahead of each real one, and that one twice.
const awkwardCandidates = `Object.defineProperty(RTCPeerConnection.prototype, 'onicecandidate', { set(report) {
	this.addEventListener('icecandidate', (event) => {
		const nowhere = 'candidate:1 1 udp 2113937151 00000000-0000-4000-8000-000000000000.local 9 typ host';
		for (const candidate of ['', 'nonsense', nowhere]) report({ candidate: { candidate } });
		report(event);
		report(event);
	});
} });`

func TestATabInTheBackgroundMeetsItsOpponent(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{Preload: slowTimers})
	p.Open(url)
	link := p.openRoom("ranked")
	p.Eval("window.asleep = true", nil)
	startBot(t, url, "--join", link)
	p.See(readyButton)
}

func TestUselessCandidatesAreSkipped(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{Preload: awkwardCandidates})
	_, link := botInRoom(t, url)
	p.join(link)
	p.playUntil(offeredItem)
	p.See(route("direct"))
}
