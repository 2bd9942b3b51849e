package browser

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// faultyDatabase lets a test do to IndexedDB what browsers do: open it late, cut its
// connections without a word, refuse new ones, and run out of room.
const faultyDatabase = `{
	const connections = [], { open } = IDBFactory.prototype, { put } = IDBObjectStore.prototype;
	window.database = { delay: Number(sessionStorage.delay ?? 0), cut: () => connections.splice(0).forEach((c) => c.close()) };
	IDBFactory.prototype.open = function (...args) {
		if (database.refuses) throw new DOMException('Connection to Indexed Database server lost', 'UnknownError');
		const request = open.apply(this, args);
		return Object.defineProperty(request, 'onsuccess', { set(tell) {
			request.addEventListener('success', () => connections.push(request.result) && setTimeout(tell, database.delay, { target: request }));
		} });
	};
	IDBObjectStore.prototype.put = function (...args) {
		if (database.full && this.name !== 'slots') throw new DOMException('', 'QuotaExceededError');
		return put.apply(this, args);
	};
	StorageManager.prototype.persist = async () => (window.persisted = true);
}`

const unsaved = "[data-id=unsaved]"

// move makes one, and returns to the player's next choice.
func (p *player) move() {
	p.t.Helper()
	p.step(ending)
	p.playUntil(anyMove)
}

func (p *player) wantSameAfterAReload() {
	p.t.Helper()
	before := p.cards()
	p.Reload()
	p.See(anyMove)
	if after := p.cards(); after != before {
		p.t.Fatalf("before the reload:\n%s\nafter it:\n%s", before, after)
	}
}

func TestAMatchOutlivesASlowOrCutDatabase(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{Preload: faultyDatabase})
	_, link := botInRoom(t, url, "--sets=3")
	p.Open(url)
	p.Eval("sessionStorage.delay = 3500", nil)
	p.join(url + "?slow" + strings.TrimPrefix(link, url))
	p.playUntil(anyMove)
	p.Eval("sessionStorage.clear(), database.delay = 0, database.cut()", nil)
	p.move()
	if p.Has(unsaved) || !p.Is("window.persisted") {
		t.Error("the match is not saved, or not for good")
	}
	p.wantSameAfterAReload()

	p.Eval("database.refuses = true, database.cut()", nil)
	p.Click(p.bestMove())
	p.Click("[data-code=storage] " + id("retry"))
	p.See("[data-code=storage] " + id("reload"))
	p.Eval("database.refuses = false", nil)
	p.Click(id("retry"))
	p.playUntil(anyMove)

	p.Eval("database.full = true", nil)
	p.move()
	p.See(unsaved)
	p.Eval("database.full = false, ((now) => Date.now = () => now() + 6000)(Date.now)", nil)
	p.move()
	p.Miss(unsaved)
	p.wantSameAfterAReload()
}

func TestAMatchWithoutADatabaseSaysSo(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{Preload: faultyDatabase + "database.refuses = true;"})
	_, link := botInRoom(t, url)
	p.Open(url)
	p.Click(id("matches"))
	p.Read(id("kept"), "does not let the page reach")
	p.Eval("location.hash = "+literal(strings.TrimPrefix(link, url)), nil)
	p.Click(id("join"))
	p.playUntil(".draft")
	p.See(unsaved)

	p.Eval("database.refuses = false", nil)
	p.resignAtTheTable()
	p.Miss(unsaved)
	p.Click(id("leave"))
	p.Click(id("matches"))
	p.See(keptMatch)
}

func (p *player) ranking() (items string) {
	p.t.Helper()
	p.See(".wishes")
	p.Eval(`$$('.wishes .wish').map((e) => e.querySelector('span[aria-hidden]')?.textContent).join()`, &items)
	return items
}

func TestAPracticeOutlivesTheBackArrowAndAReload(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{})
	p.Open(url)
	p.practise()
	p.playUntil(offeredItem)
	p.Press("5", "2")
	begun := p.ranking()
	if p.speak("ja"); p.ranking() != begun || strings.Count(begun, ",") != 2 || strings.HasPrefix(begun, ",") {
		t.Errorf("the ranking %q became %q in another language", begun, p.ranking())
	}

	p.playUntil(anyMove)
	first := p.cards()
	p.Click(p.bestMove())
	p.playUntil(afterACall)
	p.wantSameAfterAReload()
	before := p.cards()
	p.Click(id("back"))
	p.See(screen("practice"))
	p.Reload()
	p.Click(id("resume"))
	if p.See(anyMove); p.cards() != before {
		t.Errorf("the table had %s, and goes on with %s", before, p.cards())
	}
	for p.cards() != first {
		lines := p.logLength()
		p.Press("u")
		p.Until("an undo", func() bool { return p.logLength() < lines })
	}

	p.resignAtTheTable()
	p.Click(id("leave"))
	if p.See(screen("practice")); p.Has(id("resume")) {
		t.Error("a practice that was finished and left is offered again")
	}
}

func TestAnOpenRoomOfVersion1IsFoundAgain(t *testing.T) {
	t.Parallel()
	const path = "testdata/room-v1.json"
	url, p := startServer(t), newPlayer(t, Chromium, Options{})
	stored := func() (room map[string]any) {
		p.Eval(`JSON.parse(localStorage['highlow.room/'])`, &room)
		return room
	}
	p.Open(url)
	if golden.Writable(path) {
		p.openRoom("ranked")
		golden.Check(t, path, literal(stored())+"\n")
	}
	var old map[string]any
	rig.Check(t, json.Unmarshal([]byte(golden.Read(t, path)), &old))
	p.Eval(`localStorage['highlow.room/'] = JSON.stringify({...`+literal(old)+`, seen: Date.now()})`, nil)
	p.Open(url + "?later")
	p.Click(id("resume"))
	p.Read(id("room-code"), old["room"].(string))
	wantSameFields(t, "an open room", stored(), old)
}

func TestAnInstalledPageWorksWithoutANetworkAndUpgradesInOneReload(t *testing.T) {
	t.Parallel()
	Require(t)
	server, url := rig.StartServer(t)
	p := newPlayer(t, Chromium, Options{Offline: true})
	p.Open(url + "/")
	p.Await("navigator.serviceWorker.controller")
	if faults := p.ManifestFaults(); len(faults) > 0 {
		t.Errorf("the page cannot be installed: %v", faults)
	}

	server.Kill()
	p = playerAt(p.Kill())
	p.ForgetCache()
	p.Excuse("ERR_CONNECTION_REFUSED")
	p.Open(url + "/?offline")
	p.Click(id("scoreboard"))
	p.See("textarea")
	p.Open(url + "/")
	p.practise()
	p.playUntil(anyMove)

	var before, after []string
	p.Eval("caches.keys()", &before)
	rig.StartServerOf(t, nextRelease(t), "--listen", strings.TrimPrefix(url, "http://"))
	if p.Reload(); !p.Is("window.upgraded") {
		t.Error("a reload did not bring the upgrade")
	}
	p.See(anyMove)
	p.Until("the new version to be kept in the old one's place", func() bool {
		p.Eval("caches.keys()", &after)
		return len(after) == 1 && !slices.Equal(after, before)
	})
}
