package browser

import (
	"fmt"
	"strings"
	"testing"
)

func playTogether(a, b *player, goal string) {
	a.t.Helper()
	a.Until(goal, func() bool {
		first, second := a.step(goal), b.step(goal)
		return first && second
	})
}

func TestTwoBrowsersPlayAndPlayAgain(t *testing.T) {
	t.Parallel()
	url, host, guest := startServer(t), newPlayer(t, Chromium, Options{}), newPlayer(t, Chromium, Options{})
	host.Open(url)
	host.rename("Aoi")
	guest.join(host.openRoom("ranked"))

	if name := guest.Text(".contender.them .name"); name != "Aoi" {
		t.Errorf("the guest faces %q", name)
	}
	// The host's readiness arrives in the middle of the guest's click, as the emote behind it proves.
	guest.ClickSlowly(readyButton, func() {
		host.Click(readyButton)
		host.Miss(readyButton)
		host.Click("[data-emote=hello]")
		guest.Await(`$('.player.them .bubble').textContent`)
	})
	guest.See(".draft")
	guest.Press("6", "1", "3")
	locked := guest.ranking()
	guest.Click(lockButton)
	host.Until("the guest's ranking", func() bool { host.Press("1"); return strings.Contains(host.Text(".draft-note"), "locked in") })
	if guest.Reload(); guest.ranking() != locked {
		t.Errorf("the locked ranking %q came back as %q", locked, guest.ranking())
	}
	guest.See(route("direct"))
	playTogether(host, guest, ".play:not([inert])")
	guest.Click("[data-emote=nice]")
	host.Await(`$('.player.them .bubble').textContent === ` + literal(guest.Text("[data-emote=nice]")))
	playTogether(host, guest, ending)
	first := host.result()
	agree(t, first, guest.result())

	label := guest.Text(id("rematch"))
	host.Click(id("rematch"))
	guest.Until("the offer of a rematch", func() bool { return guest.Text(id("rematch")) != label })
	guest.Click(id("rematch"))
	host.Miss(ending)
	guest.Miss(ending)
	playTogether(host, guest, ending)
	second := host.result()
	agree(t, second, guest.result())
	if second.Match == first.Match {
		t.Error("the rematch has the first match's record")
	}
}

func TestABotJoinsTheBrowsersRoom(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(testing.TB, Options) *Page{"Chromium": Chromium, "Firefox": Firefox} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			url, p := startServer(t), newPlayer(t, start, Options{})
			p.Open(url)
			bot := startBot(t, url, "--join", p.openRoom("alternating"))
			p.playUntil(".draft[data-style=alternating]")
			if line := p.finishAgainst(bot); line.Seat != 0 {
				t.Errorf("the host sat in seat %d", line.Seat)
			}
		})
	}
}

func TestTheBrowserJoinsABotsRoom(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(testing.TB, Options) *Page{"Chromium": Chromium, "Firefox": Firefox} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			url, p := startServer(t), newPlayer(t, start, Options{})
			bot, link := botInRoom(t, url)
			p.join(link)
			p.playUntil(".draft[data-style=ranked]")
			if line := p.finishAgainst(bot); line.Seat != 1 {
				t.Errorf("the guest sat in seat %d", line.Seat)
			}
		})
	}
}

func TestAReloadKeepsTheSeatAndTheCards(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{})
	bot, link := botInRoom(t, url, weakBot)
	p.join(link)
	p.playUntil(afterACall)
	before := p.position()

	p.Reload()
	p.See(anyMove)
	if after := p.position(); after != before {
		t.Errorf("before the reload:\n%s\nafter it:\n%s", before, after)
	}
	p.finishAgainst(bot)
	if bot.Lines(1)[0].Resumes == 0 {
		t.Error("the bot never saw the page return")
	}
}

func TestMarkupInANameStaysText(t *testing.T) {
	t.Parallel()
	const ours, theirs = `<u id=x>&amp;{name}$&`, `"><img id=x src=x>`
	url, p := startServer(t), newPlayer(t, Chromium, Options{})
	shows := func(names ...string) {
		t.Helper()
		for _, name := range names {
			p.Await(fmt.Sprintf("document.body.textContent.includes(%s)", literal(name)))
		}
		if p.Is(`$('#x')`) {
			t.Fatal("a name became an element")
		}
	}
	p.Open(url)
	p.rename(ours)
	bot := startBot(t, url, "--name", theirs, "--join", p.openRoom("ranked"))
	p.ponder = func(string) { shows(ours, theirs) }
	p.finishAgainst(bot)
	if log := p.Text(".log"); !strings.Contains(log, theirs) {
		t.Errorf("the log never names the bot: %s", log)
	}
	p.Click(id("leave"))
	p.Click(id("matches"))
	shows(theirs)
	p.Click(keptMatch)
	p.See(screen("review"))
	shows(ours, theirs)
}
