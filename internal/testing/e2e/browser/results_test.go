package browser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

const ownClock = ".player.me [data-until]"

func (p *player) stepAway() {
	p.t.Helper()
	p.Click(id("back"))
	p.Click(id("suspend"))
	p.See(id("resume"))
}

func (p *player) wantEnding(mood, reason, words string) {
	p.t.Helper()
	p.See(".ending[data-mood=" + mood + "][data-reason=" + reason + "]")
	if text := p.Text(".ending"); !strings.Contains(text, words) {
		p.t.Errorf("the ending says %q, want %q", text, words)
	}
	p.keepScreenshot()
}

func TestAResignationWaitsForAPlayerWhoSteppedAway(t *testing.T) {
	t.Parallel()
	url, stepper, resigner := startServer(t), newPlayer(t, Chromium, Options{}), newPlayer(t, Chromium, phone)
	stepper.Open(url)
	resigner.join(stepper.openRoom("ranked"))
	playTogether(stepper, resigner, offeredItem)
	stepper.stepAway()

	resigner.Click(id("menu"))
	resigner.Click(id("resign"))
	resigner.Click(id("confirm"))
	resigner.See(".ending[data-mood=defeat]")
	resigner.keepScreenshot()
	resigner.Click(id("download") + enabled)
	verify := rig.Start(t, "verify", "--json", resigner.Download("*.hlr"))
	if verify.Wait(1); verify.Lines(1)[0].Verdict != "unfinished" {
		t.Errorf("the resigner's record is %+v", verify.Lines(1))
	}
	resigner.Click(id("review") + enabled)
	resigner.See(screen("review"))
	resigner.Click(id("back"))
	resigner.Click(id("leave"))
	resigner.See(screen("home"))

	stepper.Click(id("resume"))
	stepper.wantEnding("victory", "resigned", "resigned")
	stepper.Click(id("download"))
	rig.Start(t, "verify", stepper.Download("*.hlr")).Wait(0)
}

func TestAPlayerWhoIsBackTooLateIsToldSo(t *testing.T) {
	// The countdown runs while the other tests do.
	url, p := startServer(t), newPlayer(t, Chromium, phone)
	bot, link := botInRoom(t, url)
	p.join(link)
	p.playUntil(anyMove)
	p.stepAway()
	t.Parallel()
	t.Run("after them", func(t *testing.T) {
		t.Parallel()
		p.t, p.Page.t = t, t
		if bot.Wait(0); bot.Lines(1)[0].Reason != "abandoned" || !bot.Lines(1)[0].Refereed {
			t.Fatalf("the bot has %+v", bot.Lines(1))
		}
		p.Click(id("resume"))
		p.wantEnding("defeat", "abandoned", "You were away too long")
		p.Click(id("download"))
		record := p.Download("*.hlr")
		p.Click(id("ruling"))
		ruling := p.Download("*.ruling")
		rig.Check(t, os.Rename(ruling, filepath.Join(filepath.Dir(record), filepath.Base(ruling))))
		verify := rig.Start(t, "verify", record)
		verify.Wait(1)
		verify.Await(&verify.Stdout, `ruled that casual bot won \(forfeit\)`)
	})
}

func TestStartingAnewResignsOnlyOnceTheNewRoomIsThere(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{})
	bot, link := botInRoom(t, url)
	p.join(link)
	p.playUntil(anyMove)
	before := p.position()
	p.stepAway()

	p.Eval(`location.hash = 'NOSUCH'`, nil)
	p.Click(id("join"))
	p.Click(id("insist"))
	p.See("[data-code=no_room]")
	p.Open(url + "?again")
	p.Click(id("resume"))
	if p.See(anyMove); p.position() != before {
		t.Fatal("a mistyped room has changed the match")
	}

	p.stepAway()
	p.Click(id("quick"))
	p.Click(id("insist"))
	p.See(screen("waiting"))
	bot.Wait(0)
	if line := bot.Lines(1)[0]; line.Reason != "resigned" || line.Winner != line.Seat {
		t.Errorf("the bot has %+v", line)
	}
	rig.Verify(t, bot.Lines(1)...)
}

func TestAStrangerWhoGoesAtOnceLeadsBackToTheQueue(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{})
	ghost := startBot(t, url, "--think", "1h", "--data-dir", t.TempDir())
	p.Open(url)
	p.Click(id("quick"))
	p.See(readyButton)
	ghost.Interrupt(1)
	p.See(screen("waiting"))
	p.Click(id("cancel"))
	p.See(screen("home"))
	p.Miss(id("resume"))
}

func TestAReloadKeepsTheClock(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{})
	_, link := botInRoom(t, url, "--clock", "5m")
	p.join(link)
	p.playUntil(anyMove)
	until := func() (ms int64) {
		p.See(ownClock)
		p.Eval(`Number($('`+ownClock+`').dataset.until)`, &ms)
		return ms
	}
	before := until()
	time.Sleep(3 * time.Second)
	for range 2 {
		p.Reload()
		if gained := until() - before; gained > 1500 {
			t.Fatalf("a reload gained %d ms", gained)
		}
	}
}

// noteFirstClock keeps how much of the player's clock was left when they could first call.
const noteFirstClock = `new MutationObserver(() => {
	const clock = document.querySelector('.play:not([inert]):has(` + anyMove + `) ` + ownClock + `');
	if (clock) window.firstClock ??= clock.dataset.until - Date.now();
}).observe(document, { subtree: true, childList: true, attributes: true });`

func TestTheDraftsRevealLeavesTheWholeClock(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{Motion: true, Preload: noteFirstClock})
	_, link := botInRoom(t, url, "--clock", "10s")
	p.join(link)
	p.playUntil(lockButton)
	p.Click(lockButton)
	locked := time.Now()
	p.Await("window.firstClock")
	var left int
	if p.Eval("window.firstClock", &left); left < 8000 || left > 10000 || time.Since(locked) < 3*time.Second {
		t.Errorf("%d ms were left, after a show of %v", left, time.Since(locked))
	}
}

func TestThreeLapsesReadAsTimeRunningOut(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{})
	bot, link := botInRoom(t, url, "--clock", "1s", "--draft-clock", "1s", "--ready-clock", "1s")
	p.join(link)
	p.wantEnding("defeat", "resigned", "Your time ran out")
	if bot.Wait(0); strings.Contains(p.Text(".table"), "resign") || bot.Lines(1)[0].Cause != "lapses" {
		t.Errorf("the page says %q, and the bot %+v", p.Text(".table"), bot.Lines(1))
	}
}
