package browser

import (
	"strings"
	"testing"
)

const (
	watchedResult = "[data-id=result][data-proven]"
	hiddenCard    = ".felt .card.private"
)

func watching(state string) string { return screen("watch") + "[data-state=" + state + "]" }

func TestAThirdPersonWatchesARoomStepsBackAndFollowsTheRematch(t *testing.T) {
	t.Parallel()
	url, host, guest := startServer(t), newPlayer(t, Chromium, phone), newPlayer(t, Chromium, Options{})
	p := newPlayer(t, Chromium, withAxe(t, phone))
	host.Open(url)
	host.rename("Aoi")
	host.Click(id("friend"))
	host.Click(id("spectators-room"))
	host.Click(id("open-room"))
	invitation := host.Text(id("invitation"))
	guest.Open(invitation)
	guest.rename(markup)
	guest.Click(id("join"))
	guest.Read(id("watchable"), "Spectators are allowed")
	host.See(id("watchable"))
	host.checkFit("getting ready")
	guest.Click(id("spectators"))
	link := guest.Text(id("watch-link"))
	guest.Click("dialog " + id("close"))

	p.Open(invitation)
	p.Click(id("join"))
	p.Click("[data-code=room_full] " + id("watch"))
	p.See(watching("live"))
	guest.Click(readyButton)
	guest.Miss(readyButton)
	host.Click(readyButton)
	p.Read(".draft h2", "in secret")
	p.inspect(".draft")
	if match := p.Attribute(screen("watch"), "data-match"); !strings.HasSuffix(link, "#/watch/"+match) {
		t.Errorf("the players' link is %s, but the match %s", link, match)
	}

	playTogether(host, guest, ".play:not([inert])")
	p.See(".play:not([inert]) .base .card.up")
	p.See(id("odds") + "[data-known]")
	p.onSmallPhones(tinyCards)
	if p.Has(hiddenCard) || p.Is(`/\bYOU\b|\bYou\b/.test($('.odds').textContent + $('.stage').textContent)`) {
		t.Error("the spectator is taken for a player")
	}
	p.Click(id("first"))
	playTogether(host, guest, ".table:has(.log [data-event=audited]) .play")
	p.See(".log [data-event=audited]")
	p.Read(watching("past")+" .draft h2", "in secret") // it has stayed where it was
	p.Click(".log [data-event=turned]")
	p.See(hiddenCard)
	p.speak("ja")
	p.inspect(watching("past") + " " + hiddenCard)
	p.Press("End")
	p.See(watching("live"))
	p.Miss(hiddenCard)
	p.Click(id("share-match"))
	p.seeQR(link)
	p.Click("dialog " + id("close"))

	p.speak("en")
	p.Reload()
	p.See(watching("live") + " .log [data-event=audited]")
	guest.resignAtTheTable()
	p.Read(watchedResult, "Aoi beat "+markup+", who resigned")
	p.inspect(watchedResult)
	p.Click(id("review"))
	p.See(id("verdict") + "[data-verdict=valid]")
	p.Click(id("back"))
	host.Click(id("rematch"))
	guest.Click(id("rematch"))
	p.Click(watchedResult + " " + id("rematch"))
	p.Read(watching("live")+" .ready h2", "getting ready")
	guest.Open("about:blank")
	p.Read(id("notice"), "is away")
	p.Click(id("back"))
	p.See(screen("home"))
}

func TestHomeLeadsToTheMatchesThatAreOn(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, withAxe(t, phone))
	p.Open(url)
	p.See(id("tournaments"))
	p.onSmallPhones(`$$('.home > header .button').filter((e) => e.getBoundingClientRect().left < 0).map((e) => e.textContent)`)
	if p.asked("views/watch") {
		t.Error("the home screen fetched the spectator's screens")
	}
	flags := []string{"--rated", "--format", "z", "--think", "20s"}
	startBot(t, url, append(flags, "--name", "Aoi")...)
	ren := startBot(t, url, append(flags, "--name", oddName)...)
	p.Click(id("live"))
	p.Read(id("live-match"), oddName)
	p.inspect(id("live-match"))
	p.Click(id("live-match"))
	p.See(watching("live") + " " + id("checked"))
	ren.Interrupt(1)
	p.Read(watchedResult, "Aoi beat")
	p.Read(watchedResult, "not rated")
	p.Click(id("back"))
	p.See(".live-nothing")

	p.visit("/watch/K7QD")
	p.See("[data-code=no_match]")
}
