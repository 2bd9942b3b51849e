package browser

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const (
	formatZ    = "label:has([data-id=format-z])"
	pushButton = "[data-move=push]" + enabled
)

// stages returns what the two ladders show, the player's own first.
func (p *player) stages() string {
	p.t.Helper()
	return p.Attribute(".me .ladder", "data-stage") + "–" + p.Attribute(".them .ladder", "data-stage")
}

func TestAZMatchOnAPhone(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, withAxe(t, phone))
	p.Open(url)
	p.speak("ja")
	p.rename(strings.Repeat("W", 24))
	p.Click(formatZ)
	p.Reload()
	p.Click(id("friend"))
	p.See(id("format-z") + ":checked")
	if p.Has(id("sets")) {
		t.Error("a Z room is offered sets")
	}
	p.Click(id("open-room"))
	bot := startBot(t, url, "--name", widestName, "--join", p.Text(id("invitation")))
	p.ponder = p.checkFit
	if p.See(readyButton); !strings.Contains(p.Text(".terms"), "Z") {
		t.Errorf("the ready check names no format: %s", p.Text(".terms"))
	}

	p.playUntil(".table:has(.log [data-event=cleared]) " + anyMove)
	p.audit(anyMove)
	before := p.position()
	p.Reload()
	p.See(anyMove)
	if after := p.position(); after != before {
		t.Errorf("before the reload:\n%s\nafter it:\n%s", before, after)
	}

	line := p.finishAgainst(bot)
	p.checkFit("leaving")
	p.checkFitOfAnyEnd(".ending h2 + p", "ja", "ranking.stage", "ranking.correct", "ranking.latest", "ranking.wrong", "ranking.seat")
	p.audit(ending)
	recorded := fmt.Sprintf("%d–%d", line.Stages[line.Seat], line.Stages[1-line.Seat])
	if shown := p.stages(); shown != recorded {
		t.Errorf("the ladders show %s, and the record %s", shown, recorded)
	}

	p.Click(id("leave"))
	p.Click(id("matches"))
	if row := p.Text(keptMatch); !strings.Contains(row, "Zマッチ") || !strings.Contains(row, recorded) {
		t.Errorf("a Z match that ended %s is listed as %q", recorded, row)
	}
	p.Drop(".drop-zone", line.File)
	p.See("[data-verdict=valid]")
	p.Click(id("last"))
	p.See(fmt.Sprintf(".me .ladder[data-seat='0'][data-stage='%d']", line.Stages[0]))
}

func TestZPracticeAndItsReviewByKeyboard(t *testing.T) {
	t.Parallel()
	// These preferences were stored before there was a format to choose.
	old := Options{Preload: `if (location.host) localStorage['highlow.prefs'] ??= '{"version":1,"name":"Aoi","pace":"instant"}';`}
	url, p := startServer(t), newPlayer(t, Chromium, withAxe(t, old))
	p.useKeyboard()
	p.Open(url)
	p.work(id("practice"))
	p.See(screen("practice"))
	p.TabTo(id("format-sets") + ":checked")
	p.Press("ArrowDown")
	p.work(id("start"))

	for p.playUntil(pushButton + ", " + ending); p.Has(ending); p.playUntil(pushButton + ", " + ending) {
		p.work(id("rematch"))
		p.Miss(ending)
	}
	before, lines := p.position(), p.logLength()
	p.Press("f", "p")
	p.awaitLogBeyond(lines)
	var said string
	if p.Eval(fmt.Sprintf(`$$('.log li')[%d].textContent`, lines), &said); !strings.Contains(said, "Aoi") || !strings.Contains(strings.ToLower(said), "push") {
		t.Errorf("after F and P, the log says %q", said)
	}
	p.Press("u")
	p.Until("the position before the push", func() bool { return p.position() == before })

	p.playUntil(ending)
	final := p.stages()
	p.work(id("review"))
	p.See(screen("review") + "[data-step='0']")
	start := p.stages()
	p.Press("End")
	p.audit(id("next") + "[aria-disabled=true]")
	if end := p.stages(); start != "1–1" || end != final {
		t.Errorf("the review goes from %s to %s, and the match ended %s", start, end, final)
	}
	if chances := p.Text(id("chances")); !slices.Contains([]string{"Match 0%", "Match 100%"}, chances) {
		t.Errorf("at the end, the coach says %q", chances)
	}

	p.work(id("back"))
	p.work(id("rematch"))
	p.Miss(ending)
	if again := p.stages(); again != "1–1" {
		t.Errorf("the rematch starts at %s", again)
	}
}
