package browser

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/netns"
)

// curious keeps all that a page hears from the server, and each address that
// its peer connections know the opponent by, even from a packet alone.
const curious = `{
	const heard = [], connections = [];
	window.WebSocket = class extends WebSocket {
		constructor(url) { super(url); this.addEventListener('message', ({ data }) => heard.push(data)); }
		// Its own relay is slow, so an opponent who hides first gets only candidates that it cannot reach.
		send(data) { /typ relay/.test(data) ? setTimeout(() => super.send(data), 300) : super.send(data); }
	};
	window.RTCPeerConnection = class extends RTCPeerConnection {
		constructor(config) { super(config); connections.push(this); }
	};
	window.learnt = async () => {
		for (const connection of connections.filter((c) => c.signalingState !== 'closed'))
			(await connection.getStats()).forEach((entry) => entry.type === 'remote-candidate' && heard.push(JSON.stringify(entry)));
		return heard.join('\n');
	};
}`

var address = regexp.MustCompile(`\b(\d{1,3}\.){3}\d{1,3}\b|\b[\w-]+\.local\b|\b([0-9a-f]{1,4}:){2,}[0-9a-f:]+`)

// addressesLearnt leaves out the server's own, and those that stand for none.
func (p *player) addressesLearnt() []string {
	p.t.Helper()
	var text string
	p.Eval("learnt()", &text)
	text = regexp.MustCompile(`a=fingerprint:\S+ [0-9A-Fa-f:]+`).ReplaceAllString(text, "")
	return slices.DeleteFunc(address.FindAllString(text, -1), func(a string) bool {
		return a == netns.ServerAddress || a == "0.0.0.0" || a == "127.0.0.1"
	})
}

func TestRelayOnlyShowsTheOpponentNoAddress(t *testing.T) {
	t.Parallel()
	for path, serve := range map[string]string{"turn": "serve", "websocket": "serve --turn-listen off"} {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			Require(t)
			internet := netns.NewInternet(t)
			internet.Server.Start(t, strings.Fields(serve)...).URL()
			home := internet.NewHome(t, netns.Cone)
			spy := newPlayer(t, Chromium, Options{Prefix: internet.NewHome(t, netns.Cone).Prefix(), Preload: curious})
			spy.Open(netns.ServerURL)
			invite := func() string { return spy.openRoom("ranked") }
			check := func(who string) {
				t.Helper()
				spy.See(route(path))
				if learnt := spy.addressesLearnt(); len(learnt) > 0 {
					t.Errorf("%s gave away %v", who, learnt)
				}
			}
			resign := func() {
				spy.Click(id("resign"))
				spy.Click(id("confirm"))
				spy.Click(id("leave"))
			}

			dir := t.TempDir()
			bot := home.Start(t, "bot", "--data-dir", dir, "--relay-only", "--join", invite())
			check("a bot")
			bot.Interrupt(1)
			spy.See(route(""))
			bot = home.Start(t, "bot", "--data-dir", dir, "--server", netns.ServerURL)
			check("a bot that resumed without the flag")
			resign()
			bot.Wait(0)

			p := newPlayer(t, Chromium, Options{Prefix: home.Prefix(), Width: phone.Width, Height: phone.Height})
			p.Open(netns.ServerURL)
			p.speak(map[string]string{"turn": "en", "websocket": "ja"}[path])
			if path == "turn" {
				p.Click(id("relay-only"))
				p.Open("about:blank")
				p.join(invite())
			} else {
				p.Click(id("friend"))
				p.Type(id("join-code"), invite())
				p.Click(id("relay-only"))
				p.Click(id("join"))
			}
			check("a page")
			p.See(route(path))
			p.Click(id("back"))
			p.Click(id("suspend"))
			spy.See(route(""))
			p.See(id("resume"))
			p.keepScreenshot()
			p.Click(id("relay-only") + ":checked")
			p.Click(id("resume"))
			check("a page that resumed with the switch off")
			resign()

			home.Start(t, "bot", "--join", invite())
			spy.Until("an address from a bot that does not hide", func() bool { return len(spy.addressesLearnt()) > 0 })
		})
	}
}
