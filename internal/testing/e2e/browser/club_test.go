package browser

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

const (
	clubV1 = "testdata/club-v1.json"

	ownRow    = ".standings [aria-current]"
	ownChange = ".final .me .change"
	markup    = `"><img id=x src=x>`
	oddName   = `A&lt&#60's (W) 龍龍龍龍龍龍龍龍` // as near to markup as the club allows
)

// visit goes to an address within the page, as a link does.
func (p *player) visit(path string) {
	p.t.Helper()
	p.Eval("location.hash = "+literal(path), nil)
}

func (p *player) asked(part string) bool {
	return slices.ContainsFunc(p.Requests(), func(url string) bool { return strings.Contains(url, part) })
}

// inspect checks a screen of the club, on a page that was started withAxe.
func (p *player) inspect(selector string) {
	p.t.Helper()
	p.audit(selector)
	if p.Is(`$('#x') || document.scrollingElement.scrollWidth > document.scrollingElement.clientWidth`) {
		p.t.Errorf("at %s, a name became an element, or the page scrolls sideways", selector)
	}
}

// meetRatedBot goes from the home screen to the first ready check.
func (p *player) meetRatedBot(url, name string) *rig.Process {
	p.t.Helper()
	bot := startBot(p.t, url, "--rated", "--name", name)
	p.Click(id("quick"))
	p.Read(id("record"), "Rated")
	return bot
}

// loseToBot returns once the match is counted, and the bot has left.
func (p *player) loseToBot() {
	p.t.Helper()
	p.playUntil(".draft")
	p.resignAtTheTable()
	p.Read(ownChange, "−")
	p.See(id("again"))
}

// wantStoredAsIn checks that what the page keeps under a key has the fields of its golden file.
func (p *player) wantStoredAsIn(file, key string) {
	p.t.Helper()
	var stored, old map[string]any
	p.Eval("JSON.parse(localStorage["+literal(key)+"])", &stored)
	if golden.Writable(file) {
		golden.Check(p.t, file, literal(stored)+"\n")
	}
	rig.Check(p.t, json.Unmarshal([]byte(golden.Read(p.t, file)), &old))
	wantSameFields(p.t, key, stored, old)
}

// recoveryCode starts from the key's screen.
func (p *player) recoveryCode() string {
	p.t.Helper()
	p.Click(id("reveal"))
	return p.Text(id("recovery"))
}

func TestFromAFirstVisitToTheBoardAndOnToASecondBrowser(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, withAxe(t, phone))
	p.Open(url)
	p.See(engineReady)
	if p.See(id("club")); p.asked("views/club") {
		t.Error("the home screen fetched the club's screens")
	}
	p.Click(id("club"))
	p.See(id("leaderboard") + " .empty")
	if p.asked("v1/club/login") || p.asked("v1/club/inbox") {
		t.Error("a first visitor logged in")
	}
	p.Click(id("back"))

	p.rename("Aoi")
	p.meetRatedBot(url, oddName)
	p.See(id("public"))
	if card := p.Text(".panel.ready"); p.Has(".contender .rating") || p.Has(id("watchable")) || strings.Count(card, "clock") != 1 {
		t.Errorf("a first visitor has too much to read: %s", card)
	}
	p.checkFit("getting ready")
	p.loseToBot()
	p.checkFit("leaving")
	rating, _, _ := strings.Cut(p.Text(".final .me .rating"), " ")

	p.Click(id("board"))
	p.Read(ownRow, "Aoi")
	p.Read(ownRow, rating)
	p.Read(id("club-matches"), oddName)
	p.inspect(id("offer-banner"))
	p.Click(ownRow + " a")
	p.Read(id("rating"), rating)
	p.See(id("chart"))
	p.inspect(".match-row[data-outcome=lost]")
	p.Click(id("review"))
	p.See(id("verdict") + "[data-verdict=valid]")
	p.Click(id("back"))
	p.See(screen("profile"))

	p.Click(id("save-key"))
	key, code := p.Text(id("public-key")), p.recoveryCode()
	link := url + "#/key/" + code
	p.seeQR(link)
	p.inspect(id("recovery"))

	second := newPlayer(t, Chromium, Options{})
	second.Excuse("status of 404") // the club does not know the key that it has
	second.Open(link)
	second.Read("dialog", "Play as Aoi")
	if second.Is(`(location.href + JSON.stringify(history.state)).includes('highlow1')`) || second.asked("highlow1") {
		t.Error("the recovery code stayed in the address, or was sent")
	}
	second.Click(id("confirm"))
	second.Read(id("public-key"), key)
	second.Click(id("back"))
	second.Read(ownRow, "Aoi")
	second.Click(id("profile"))
	second.Click(id("remove-name"))
	second.Click(id("confirm"))
	second.Read("h1", key[:8])
	second.visit("/")
	if name := second.Text(id("name")); name != "" {
		t.Errorf("the next match would bring back the name %q", name)
	}

	startBot(t, url, "--name", oddName)
	second.Click(id("quick"))
	second.See(".contender.them " + id("guest"))
	second.Read(id("club-note"), "Not rated")

	p.wantStoredAsIn(clubV1, "highlow.club/")
}

func TestAChallengeIsDeclinedWithdrawnAndAccepted(t *testing.T) {
	t.Parallel()
	url, aoi, ren := startServer(t), newPlayer(t, Chromium, Options{}), newPlayer(t, Chromium, phone)
	aoi.Open(url)
	aoi.rename(oddName)
	aoi.See(id("club"))
	aoi.Click(id("friend"))
	aoi.Await(`$(".clock-fields [value='-1']")`)
	aoi.Click(id("rated-room"))
	if aoi.Is(`$(".clock-fields [value='-1']")`) {
		t.Error("a rated room can be without a clock")
	}
	aoi.Click(id("open-room"))
	ren.Open(aoi.Text(id("invitation")))
	ren.rename("Ren")
	ren.Click(id("join"))
	playTogether(aoi, ren, ".draft")
	ren.resignAtTheTable()
	aoi.Read(ownChange, "+")
	ren.Read(ownChange, "−")
	ren.Click(id("leave"))
	ren.Click(id("later"))

	aoi.See(id("again"))
	aoi.Click(id("board"))
	aoi.Until("Ren to be online", func() bool {
		return aoi.Is(`(await (await fetch('v1/club/online')).json()).total === 2`)
	})
	aoi.Click("label:has(" + id("format-z") + ")")
	aoi.Click(id("challenge"))
	aoi.Read(screen("challenge"), "Waiting for Ren")
	ren.Read(id("challenge-banner"), "Z match")
	aoi.Click(id("cancel"))
	ren.Miss(id("challenge-banner"))

	aoi.Click(id("challenge"))
	ren.Read(id("challenge-banner"), oddName+" challenges you")
	aoi.Await("history.state.wish.rival.sent")
	aoi.Reload()
	ren.Click(id("decline"))
	aoi.Click("[data-code=declined] " + id("leave"))

	ren.Click(id("club"))
	ren.Click(id("challenge"))
	aoi.Click(id("accept"))
	aoi.Read(id("record"), "1 won, 0 lost")
	ren.Read(id("record"), "0 won, 1 lost")
	ren.Read(".contender.them .rating", "?")
	if ren.Has(id("public")) || ren.Has(".club-banner") {
		t.Error("the second match has the first one's notice, or a banner")
	}
}

func TestABotThatIsOnlineAcceptsAChallenge(t *testing.T) {
	t.Parallel()
	url, aoi := startServer(t), newPlayer(t, Chromium, phone)
	bot := startBot(t, url, "--challenges", "--name", "Kai", "--matches", "2")
	aoi.Open(url)
	aoi.Click(id("quick"))
	aoi.loseToBot()
	aoi.visit("/club")
	aoi.Click(id("challenge"))
	aoi.Read(id("record"), "0 won, 1 lost")
	aoi.loseToBot()
	bot.Wait(0)
}

func TestAResultThatTheClubMissedIsKeptAndSentAtTheNextVisit(t *testing.T) {
	t.Parallel()
	Require(t)
	flags := []string{"--data-dir", t.TempDir()}
	server, url := rig.StartServer(t, flags...)
	p := newPlayer(t, Chromium, Options{})
	p.Excuse("net::ERR_")
	p.Open(url + "/")
	bot := p.meetRatedBot(url, "Sora")
	p.playUntil(".draft")
	p.See(route("direct"))
	server.Kill()
	p.resignAtTheTable()
	p.visit("/")
	p.Await(`JSON.parse(localStorage['highlow.club/']).unsent`)
	bot.Kill() // or it would send the result itself

	// However many matches follow, it does not make way for them.
	kept := p.readStorage().Kept[0]
	p.Eval(withDatabase+fmt.Sprintf(`((_, slots, pieces, kept) => {
		for (let i = 0; i < 200; i++) kept.put({...%s, id: 'later' + i, ended: Date.now(), result: {}, record: new Uint8Array()});
	})`, literal(kept)), nil)
	p.Eval(module("game/kept.js")+`.keepMatch({id: 'last', ended: Date.now() + 1, result: {}, record: new Uint8Array()})`, nil)
	if all := p.readStorage().Kept; len(all) != 201 || all[0]["id"] != kept["id"] {
		t.Fatalf("%d matches are kept, from %v on", len(all), all[0]["id"])
	}
	p.Eval(withDatabase+`((_, slots, pieces, kept) => void kept.delete(IDBKeyRange.bound('l', 'm')))`, nil)

	p.Open("about:blank")
	rig.StartServer(t, append(flags, "--listen", strings.TrimPrefix(url, "http://"))...)
	p.Open(url + "/")
	p.Await(`!JSON.parse(localStorage['highlow.club/']).unsent`)
	p.Click(id("matches"))
	p.Read(".kept .change", "−")
	p.visit("/club")
	p.Read(".match-row[data-outcome=lost]", "Sora")
}

func TestAServerWithoutAClubShowsNothingOfOne(t *testing.T) {
	t.Parallel()
	Require(t)
	_, url := rig.StartServer(t, "--club", "off")
	// The browser remembers a club that has been switched off since.
	p := newPlayer(t, Chromium, Options{Preload: `if (location.host) localStorage['highlow.club/'] ??= ` + literal(golden.Read(t, clubV1)) + ";"})
	p.Excuse("status of 404")
	p.Open(url + "/#/club")
	p.Await(`!JSON.parse(localStorage['highlow.club/']).exists`)
	p.Reload()
	p.Click(screen("no-club") + " " + id("leave"))
	clean := func(shown string) {
		t.Helper()
		p.See(shown)
		if found := p.First(id("club"), id("rated"), ".rating", ".club-notes", ".club-banner"); found != "" {
			t.Errorf("beside %s is %s", shown, found)
		}
	}
	clean(engineReady)
	p.Click(id("quick"))
	clean(screen("waiting"))
	startBot(t, url)
	clean(readyButton)
}
