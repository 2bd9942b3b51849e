package browser

import (
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// turningAway does what a phone does to a page whose user goes to another app, and
// notes the notifications that the page shows.
const turningAway = `{
	const sockets = [];
	let away = false;
	window.WebSocket = class extends WebSocket {
		constructor(url) { super(url); sockets.push(this); if (away) this.addEventListener('open', () => this.close()); }
		send(data) { if (!away) super.send(data); }
	};
	window.turnAway = (now) => { away = now; if (away) sockets.forEach((socket) => socket.close()); };
	Object.defineProperty(document, 'hidden', { get: () => !!window.unseen });
	window.notified = [];
	window.Notification = class {
		static permission = 'default';
		static async requestPermission() { Notification.permission = 'granted'; }
		constructor(text) { notified.push(text); }
		close() {}
	};
}`

func (p *player) resignAtTheTable() {
	p.t.Helper()
	if p.Has(id("menu")) {
		p.Click(id("menu"))
	}
	p.Click(id("resign"))
	p.Click(id("confirm"))
	p.See(ending)
}

func TestAnInvitationWorksFromAPhone(t *testing.T) {
	t.Parallel()
	away := phone
	away.Preload = turningAway
	url, host, guest := startServer(t), newPlayer(t, Chromium, away), newPlayer(t, Chromium, phone)
	host.Open(url)
	host.rename("Aoi")
	host.Click(id("friend"))
	host.choose(id("clock"), "-1")
	host.choose(id("draft-clock"), "20")
	host.Click(id("open-room"))
	link := host.Text(id("invitation"))
	host.Click(id("notify"))
	host.Eval("turnAway(window.unseen = true)", nil)
	host.See("[data-lost]")

	guest.Open(link + ".")
	guest.rename("Ren")
	guest.Click(id("relay-only"))
	if slices.ContainsFunc(guest.Requests(), func(url string) bool { return strings.HasPrefix(url, "ws") }) {
		t.Error("the guest connected before choosing to")
	}
	guest.Click(id("join"))
	guest.Read(screen("guest")+" h1", "Aoi is not back yet")

	host.Eval("turnAway(false)", nil)
	host.Await(`document.title === '● Ren is here' && notified.join() === 'Ren is here'`)
	host.Eval("window.unseen = false, document.dispatchEvent(new Event('visibilitychange'))", nil)
	host.Await(`!document.title.includes('●')`)
	guest.See(route("websocket"))
	for _, term := range []string{"First to 2 sets", "Ranked draft", "Move clock Off", "Draft clock 20 s"} {
		guest.Read(".terms", term)
	}
	if guest.Has(id("club-note")) {
		t.Error("a first visitor is told of ratings in a friend's room")
	}
	guest.Eval("history.back()", nil)
	guest.See("dialog[open]") // which asks before leaving
	guest.Press("Escape")

	playTogether(host, guest, ".draft")
	guest.resignAtTheTable()
	guest.Click(id("review"))
	guest.See(screen("review"))
	host.Click(id("rematch") + enabled)
	guest.Read(".rematch-offer", "Aoi offers a rematch")
	guest.Click(id("rematch"))
	host.Miss(ending)
	guest.See(readyButton)
	playTogether(host, guest, ".draft")
	host.resign()
	guest.Click(id("again") + enabled)
	guest.See(screen("friend"))
}

func TestOnesOwnInvitationInASecondTabMovesTheRoomOrTheMatch(t *testing.T) {
	t.Parallel()
	url, first := startServer(t), newPlayer(t, Chromium, Options{})
	first.Open(url)
	link := first.openRoom("ranked")
	key := first.readStorage().Slots[0]["key"]

	second := playerAt(first.NewTab())
	second.Open(link)
	second.Click(screen("own-invitation") + " " + id("move"))
	first.See("[data-code=replaced]")
	second.Open(url + "?closed")
	second.Click(id("resume"))
	second.Read(id("invitation"), strings.TrimPrefix(link, url))
	startBot(t, url, "--join", link)
	second.playUntil(".draft")
	second.Read(".draft header", "Set 1")
	if slots := second.readStorage().Slots; len(slots) != 1 || slots[0]["key"] != key {
		t.Errorf("the room moved to another identity: %v", slots)
	}

	first.Open(url + "?again" + strings.TrimPrefix(link, url))
	first.Click("[data-code=elsewhere] " + id("move"))
	first.See(offeredItem)
	second.See("[data-code=replaced]")
}

func TestATabThatSleptWhileItsRoomMovedDoesNotTakeItBack(t *testing.T) {
	t.Parallel()
	url, first := startServer(t), newPlayer(t, Chromium, Options{Preload: turningAway})
	first.Open(url)
	link := first.openRoom("ranked")
	first.Eval("turnAway(true)", nil)
	first.See("[data-lost]")
	second := playerAt(first.NewTab())
	second.Open(link)
	second.Click(screen("own-invitation") + " " + id("move"))
	second.See(screen("room"))

	first.Eval("turnAway(false)", nil)
	first.See("[data-code=replaced]")
	startBot(t, url, "--join", link)
	second.playUntil(".draft")
}

func TestTheWaitingScreensSayWhenTheServerIsGone(t *testing.T) {
	t.Parallel()
	Require(t)
	server, url := rig.StartServer(t)
	queued := newPlayer(t, Chromium, Options{})
	queued.Excuse("net::ERR_CONNECTION_")
	queued.Open(url + "/")
	queued.Click(id("quick"))
	queued.Read(id("online"), "Only you")
	host := playerAt(queued.NewTab())
	host.Open(url + "/")
	link := host.openRoom("ranked")
	host.Click(id("practise-meanwhile"))

	server.Kill()
	queued.Read(id("online"), "The server cannot be reached")
	host.Read(id("searching"), "The server cannot be reached")
	host.Click(screen("table") + " " + id("back"))
	host.Read(screen("room")+" "+id("online"), "The server cannot be reached")
	rig.StartServer(t, "--listen", strings.TrimPrefix(url, "http://"))
	queued.Miss("[data-lost]")
	host.Miss("[data-lost]")

	host.Click(id("cancel"))
	host.Until("the room to close", func() bool { return host.readStorage().Slots[1]["holder"] == "" })
	late := startBot(t, url, "--join", link)
	late.Await(&late.Stderr, "no room")
}
