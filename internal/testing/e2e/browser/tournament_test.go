package browser

import (
	"fmt"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

const (
	tournamentsV1 = "testdata/tournaments-v1.json"

	toStandings = ".ending[data-reason] [data-id=again]" + enabled
	atATable    = "[data-screen=tournament-table]"
	ownEntry    = ".ranking [aria-current]"
)

func standing(name string) string { return "[data-standing=" + name + "]" }

func (p *player) pick(radio string) {
	p.t.Helper()
	p.Click("label:has(" + id(radio) + ")")
}

// planTournament goes from the home screen to a form for single sets without breaks.
func (p *player) planTournament(system string) {
	p.t.Helper()
	p.Click(id("tournaments"))
	p.Click(id("new"))
	p.pick("system-" + system)
	p.pick("sets-1")
	p.Click(id("more-settings"))
	p.choose(id("break"), "0")
}

func (p *player) enterAs(name string) {
	p.t.Helper()
	p.rename(name)
	p.Click(id("enter"))
	p.See(standing("entered"))
}

// admitBot returns once the page lists it, so that seeds are in the order of these calls.
func (p *player) admitBot(url, link, name string) *rig.Process {
	p.t.Helper()
	bot := startBot(p.t, url, "--tournament", path.Base(link), "--name", name, "--level", "random")
	p.Read(id("standings"), name)
	return bot
}

func (p *player) organise(tool string) {
	p.t.Helper()
	p.Click(id(tool))
	p.Click(id("confirm"))
}

// giveUp resigns, and does not wait for an ending that the next table may take the place of.
func (p *player) giveUp() {
	p.t.Helper()
	if p.Has(id("menu")) {
		p.Click(id("menu"))
	}
	p.organise("resign")
	p.Miss(".draft")
}

// sitOut does whatever a round asks of a player who resigns to those opponents,
// and reports whether the goal is on show.
func (p *player) sitOut(goal string, resignsTo ...string) bool {
	p.t.Helper()
	switch found := p.First(goal, readyButton, ".draft", toStandings); found {
	case goal:
		return true
	case readyButton, toStandings:
		if p.Has(id("rematch")) {
			p.t.Error("a tournament's match offers a rematch")
		}
		p.Click(found)
		p.Miss(found)
	case ".draft":
		if p.Is(literal(resignsTo) + `.includes($('.player.them .name')?.textContent)`) {
			p.giveUp()
		}
	}
	return false
}

func TestBrowsersATerminalAndBotsFinishATournamentWithANoShow(t *testing.T) {
	t.Parallel()
	url, aoi, ren := startServer(t), newPlayer(t, Chromium, withAxe(t, Options{})), newPlayer(t, Chromium, withAxe(t, phone))
	aoi.Open(url)
	if aoi.See(engineReady); aoi.asked("views/tournament") {
		t.Error("the home screen fetched the screens of tournaments")
	}
	aoi.planTournament("swiss")
	aoi.Type(id("title"), markup)
	aoi.choose(id("rounds"), "2")
	aoi.choose(id("no-show"), "10")
	aoi.Click(id("create"))
	link := aoi.Text(id("link"))
	event := literal(path.Base(link))
	aoi.seeQR(link)

	ren.Open(link)
	ren.Read("h1", markup)
	ren.inspect(standing("newcomer"))
	if ren.asked("v1/club/login") {
		t.Error("a visitor logged in before entering")
	}
	ren.enterAs(oddName)
	ren.Open("about:blank")
	aoi.enterAs("Aoi")
	terminal, keyboard := rig.StartTyping(t, "play", "--plain", "--lang", "en", "--loopback", "--server", url, "--name", "Tomo", "--tournament", path.Base(link))
	_, err := fmt.Fprint(keyboard, strings.Repeat("ready\nresign\n", 2))
	rig.Check(t, err)
	aoi.Read(id("standings"), "Tomo")
	bots := []*rig.Process{aoi.admitBot(url, link, "Sora"), aoi.admitBot(url, link, "Umi"), aoi.admitBot(url, link, "Yuki")}

	// The terminal resigns to everybody, and the browsers to the bots. The pause lets the no-show return.
	aoi.organise("start")
	aoi.See(screen("table"))
	aoi.Eval(module("tournament/api.js")+".organise("+event+", {action: 'pause'})", nil)
	aoi.Until("the first round's end", func() bool { return aoi.sitOut(standing("resting"), "Sora", "Umi", "Yuki") })
	aoi.Read(id("state"), "Paused by the organiser")
	aoi.pick("tab-rounds")
	aoi.Read("[data-reason=no-show] [data-lost]", oddName)
	aoi.inspect(id("tables"))

	// Three real lapses would take longer than all the rest.
	aoi.Eval(module("flow/tournament.js")+".noteTable({match: 'm', club: {tournament: "+event+"}, result: {cause: 'lapses', winner: 1}, view: {seat: 0}})", nil)
	aoi.Click(standing("paused") + " " + id("return"))
	aoi.See(standing("resting"))

	ren.Open(url)
	ren.Click(id("paused-banner") + " " + id("answer"))
	ren.Miss(id("paused-banner"))
	ren.practise()
	aoi.Click(id("pause"))
	ren.See(screen("table") + " " + readyButton)
	ren.Read(id("public"), "you lose the round")
	aoi.Until("the podiums", func() bool {
		first, second := aoi.sitOut(id("podium"), "Sora", "Umi", "Yuki"), ren.sitOut(id("podium"), "Sora", "Umi", "Yuki", "Aoi")
		return first && second
	})

	terminal.Wait(0)
	place := terminal.Await(&terminal.Stdout, `is over. Your place: (\d)`)[1]
	ren.Read(".ranking [data-rank='"+place+"']", "Tomo")
	for _, bot := range bots {
		bot.Wait(0)
	}
	var points int
	if ren.Eval(`$$('.ranking td > b').reduce((sum, e) => sum + Number(e.textContent), 0)`, &points); points != 6 {
		t.Errorf("two rounds of three tables gave %d points", points)
	}
	ren.Read(id("tie-breaks"), "Buchholz")
	ren.inspect(ownEntry)
	ren.pick("tab-cross")
	ren.inspect(id("cross"))
	ren.Click(ownEntry + " a" + id("round-2"))
	ren.See(id("verdict") + "[data-verdict=valid]")
	ren.Click(id("back"))
	ren.See(id("cross"))

	aoi.Click(id("export-matches"))
	csv, err := os.ReadFile(aoi.Download("*-matches.csv"))
	if rig.Check(t, err); strings.Count(string(csv), "no-show") != 1 {
		t.Errorf("the export has:\n%s", csv)
	}

	aoi.Await(`!JSON.parse(localStorage['highlow.tournaments/']).entered`)
	aoi.wantStoredAsIn(tournamentsV1, "highlow.tournaments/")
}

func TestAnOrganiserRunsAKnockoutOnAProjector(t *testing.T) {
	t.Parallel()
	url, host, aoi := startServer(t), newPlayer(t, Chromium, withAxe(t, Options{})), newPlayer(t, Chromium, withAxe(t, phone))
	host.Excuse("status of 409")
	host.Open(url)
	host.planTournament("knockout")
	host.pick("final-2")
	host.Click(id("create"))
	host.Read(id("outcome"), "Give the tournament a name")
	host.Type(id("title"), "Cup")
	host.pick("start-time")
	host.Eval(`Object.assign($('[data-id=starts]'), {value: '2020-01-01T19:30'}).dispatchEvent(new Event('input'))`, nil)
	host.Click(id("create"))
	host.Read(id("outcome"), "That time has passed")
	host.inspect(screen("new-tournament"))
	host.pick("start-button")
	host.Click(id("create"))
	link := host.Text(id("link"))
	host.organise("start")
	host.Read("dialog", "at least two players")
	host.Press("Escape")

	room := playerAt(host.NewTab())
	room.Open(strings.Replace(link, "/tournament/", "/projector/", 1))
	room.seeQR(link)

	// News leaves a field alone. The first seed then meets the fourth, which is gone.
	aoi.Open(link)
	aoi.enterAs("Aoi")
	host.Type(id("name"), "Host")
	host.admitBot(url, link, "Sora")
	host.admitBot(url, link, "Umi")
	host.admitBot(url, link, oddName).Kill()
	host.admitBot(url, link, "Pest").Kill()
	if !host.Is(`document.activeElement.value === 'Host'`) {
		t.Error("a new entrant took the focus")
	}
	room.Read(id("entrants"), "Pest")
	room.inspect(id("entrants"))
	host.Click(id("manage"))
	host.Click("[data-rank='5'] " + id("remove"))
	host.Click(id("confirm"))
	host.Miss("[data-rank='5']")

	// Another match is not cut short without a question.
	_, invitation := botInRoom(t, url)
	aoi.visit(strings.TrimPrefix(invitation, url+"#"))
	aoi.Click(id("join"))
	aoi.playUntil(".draft")
	host.organise("start")
	host.Read(id("state"), "Semi-finals") // or the pause could come before the pairing
	host.Click(id("pause"))
	aoi.Click(id("table-banner") + " " + id("answer"))
	aoi.Read("dialog", "Give up this match?")
	aoi.Click(id("confirm"))

	aoi.Read(atATable, "Waiting for "+oddName)
	aoi.inspect(id("countdown"))
	aoi.Reload()
	aoi.Read(atATable, "You are at your table")
	if aoi.Is(`localStorage['highlow.room/'] || document.body.textContent.includes(history.state.wish.room)`) {
		t.Error("the table's room is on show, or remembered as the player's own")
	}
	second := playerAt(aoi.NewTab())
	second.Open(link)
	second.See(standing("seated"))
	second.Click(id("to-table"))
	second.See(atATable)
	aoi.Click(id("to-table")) // it has been turned away, and takes the table back
	second.See(standing("seated"))
	second.Open("about:blank")
	aoi.See(atATable)
	aoi.Eval("history.back()", nil)
	aoi.Read("dialog", "Leave your table?")
	aoi.Click(id("confirm"))
	aoi.See(standing("out"))

	host.pick("tab-rounds")
	host.Click("[data-reason=withdrawn] " + id("correct"))
	host.Click("dialog label")
	host.inspect("dialog")
	host.Click(id("confirm"))
	host.Read("[data-reason=corrected] [data-won]", "Aoi")
	aoi.Click(id("return"))
	aoi.See(standing("resting"))
	room.Read(".bracket > :last-child", "Aoi")
	room.inspect(id("bracket"))

	host.Read(id("state"), "Paused by the organiser")
	host.Click(id("pause"))
	aoi.playUntil(".draft")
	room.Read(id("followed"), "Aoi")
	room.Read(id("state"), "Final, match 1")
	first := room.Attribute(id("followed"), "data-match")
	aoi.Reload()
	aoi.See(".draft")
	aoi.giveUp()

	// The second match of the final comes by itself, to the player and to the projector.
	aoi.See(readyButton)
	room.See(id("followed") + ":not([data-match='" + first + "'])")
	host.organise("end")
	host.Read(id("state"), "it ends with these matches")
	aoi.Until("the podium", func() bool { return aoi.sitOut(id("podium"), "Sora", "Umi") })
	room.Read(id("podium")+" [data-place='2']", "Aoi")
	aoi.pick("tab-bracket")
	aoi.Read(".bracket > :last-child [data-won] .figure", "2")
	aoi.inspect(id("bracket"))
	aoi.Click(id("back"))
	aoi.Read(id("tournaments")+" [data-state=finished]", "Cup")
}
