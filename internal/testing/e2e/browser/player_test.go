package browser

import (
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

const (
	enabled = ":not([aria-disabled=true])"

	readyButton = "[data-id=ready]" + enabled
	lockButton  = "[data-id=lock]" + enabled
	offeredItem = ".offer [data-item]:not([aria-pressed=true])" + enabled
	anyMove     = "[data-move]" + enabled
	afterACall  = ".table:has(.log [data-side=me][data-event=hit], .log [data-side=me][data-event=bust]) " + anyMove
	usableItem  = ".play:has(" + anyMove + ") .me [data-usable]"
	target      = "dialog [data-target]"
	ending      = ".ending[data-reason]"

	// still is a script that tells when every animation with an end has reached it.
	still = `document.getAnimations().every((a) => a.playState !== 'running' || a.effect.getComputedTiming().endTime === Infinity)`
)

// A player uses the game's page as a person would.
type player struct {
	*Page
	t testing.TB
	// activate works a control: with the mouse, unless a test says otherwise.
	activate func(selector string)
	// ponder, if set, is called with each control before it is worked.
	ponder func(selector string)
}

func newPlayer(t testing.TB, start func(testing.TB, Options) *Page, options Options) *player {
	t.Helper()
	if !options.Motion {
		options.Preload += `if (location.host) localStorage['highlow.prefs'] ??= '{"version":1,"pace":"instant"}';`
	}
	if !options.Offline {
		options.Preload += `delete Navigator.prototype.serviceWorker;`
	}
	return playerAt(start(t, options))
}

func playerAt(page *Page) *player { return &player{Page: page, t: page.t, activate: page.Click} }

func id(name string) string     { return "[data-id=" + name + "]" }
func screen(name string) string { return "[data-screen=" + name + "]" }

func (p *player) work(selector string) {
	p.t.Helper()
	if p.ponder != nil {
		p.ponder(selector)
	}
	p.activate(selector)
}

// step reports whether the table shows the goal. If not, it makes any choice
// that is due, and waits until that has been taken.
func (p *player) step(goal string) bool {
	p.t.Helper()
	found := p.First(goal, ending, readyButton, lockButton, offeredItem, usableItem, anyMove)
	switch found {
	case goal:
		return true
	case ending:
		p.t.Fatalf("the match ended before %s", goal)
	case readyButton, lockButton:
		p.work(found)
		p.Miss(found)
	case offeredItem:
		item := p.Attribute(found, "data-item")
		p.work(found)
		p.Miss(found + "[data-item=" + item + "]")
	case usableItem, anyMove:
		lines := p.logLength()
		if found == anyMove {
			found = p.bestMove()
		}
		if p.work(found); p.Has(target) {
			p.work(target)
		}
		p.awaitLogBeyond(lines)
	}
	return false
}

// bestMove plays well enough to reach wins, busts and folds alike.
func (p *player) bestMove() string {
	p.t.Helper()
	move := func(kind string) string { return "[data-move=" + kind + "]" + enabled }
	switch {
	case p.Is(`$('.pot')?.textContent >= 3`):
		return p.First(move("fold"), anyMove)
	case p.Is(`$('.base .card').dataset.value > 5`):
		return p.First(move("low"), anyMove)
	}
	return p.First(move("high"), anyMove)
}

func (p *player) logLength() (lines int) {
	p.t.Helper()
	p.Eval(`$$('.log li').length`, &lines)
	return lines
}

func (p *player) awaitLogBeyond(lines int) {
	p.t.Helper()
	p.Until("a new line in the log", func() bool { return p.logLength() > lines })
}

func (p *player) playUntil(goal string) {
	p.t.Helper()
	p.Until(goal, func() bool { return p.step(goal) })
}

// position returns all that the table shows of the match, apart from the clocks.
func (p *player) position() (text string) {
	p.t.Helper()
	p.Eval(`[...$$('.board .place, .board .score, .board .ladder').map((e) => e.ariaLabel),
		...$$('.inventory .item').map((e) => e.dataset.item),
		...$$('.pot, .dial, .answerer, .racer-status, .progress, .status, .effects, .tracker').map((e) => e.textContent)].join('\n')`, &text)
	return text
}

// result returns the outcome that the page shows, once its record has been
// downloaded and highlow verify has told the same story.
func (p *player) result() rig.Line {
	p.t.Helper()
	if reason := p.Attribute(ending, "data-reason"); reason != "played" {
		p.t.Fatalf("the match ended as %q", reason)
	}
	p.Click(id("download"))
	verify := rig.Start(p.t, "verify", "--json", p.Download("*.hlr"))
	verify.Wait(0)
	line := verify.Lines(1)[0]
	p.Eval(`Number($('.table').dataset.seat)`, &line.Seat)
	if mood := p.Attribute(ending, "data-mood"); line.Verdict != "valid" || (mood == "victory") != (line.Winner == line.Seat) {
		p.t.Errorf("the page shows %s, but its record %+v", mood, line)
	}
	return line
}

// finishAgainst plays the match out, and compares its result with the bot's.
func (p *player) finishAgainst(bot *rig.Process) rig.Line {
	p.t.Helper()
	p.playUntil(ending)
	bot.Wait(0)
	p.See(id("again")) // no rematch is offered once the bot has left
	ours, theirs := p.result(), bot.Lines(1)[0]
	agree(p.t, ours, theirs)
	if theirs.Path != "direct" {
		p.t.Errorf("the match took the path %q", theirs.Path)
	}
	return ours
}

func agree(t testing.TB, a, b rig.Line) {
	t.Helper()
	if a.Match != b.Match || a.Seat == b.Seat || a.Winner != b.Winner || a.StateHash != b.StateHash {
		t.Errorf("one side has %+v, the other %+v", a, b)
	}
}

// startServer returns the address of a new server's page. Start it before the
// browser, so that it ends after: a page that loses its server logs an error.
func startServer(t testing.TB) string {
	t.Helper()
	Require(t)
	_, url := rig.StartServer(t)
	return url + "/"
}

// weakBot is for a test that needs a second turn in one set. A bot that counts cards
// sometimes wins the set before then.
const weakBot = "--level=random"

// botInRoom opens a room for one set, or a Z match, without clocks, and returns its invitation.
func botInRoom(t testing.TB, url string, flags ...string) (bot *rig.Process, link string) {
	t.Helper()
	room := strings.Fields("--room K7QD2MXP --clock off --draft-clock off --ready-clock off")
	if !slices.Contains(flags, "--format=z") { // which takes no --sets
		room = append(room, "--sets=1")
	}
	bot = startBot(t, url, append(room, flags...)...)
	bot.Await(&bot.Stderr, "waiting for an opponent")
	return bot, url + "#K7QD2MXP"
}

func startBot(t testing.TB, url string, flags ...string) *rig.Process {
	t.Helper()
	return rig.Start(t, append([]string{"bot", "--json", "--server", url}, flags...)...)
}
