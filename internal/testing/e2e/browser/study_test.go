package browser

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/playout"
	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/internal/play/recorded"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/internal/ui/narrate"
	"github.com/logic-highlow/highlow/peer"
)

const aside = "[data-id=aside]"

func (p *player) hasAskedForValues() bool {
	return slices.ContainsFunc(p.Requests(), func(url string) bool { return strings.HasSuffix(url, ".values") })
}

// openPractice opens a practice that has come as far as m.
func (p *player) openPractice(url, level string, m *practice.Match) {
	p.t.Helper()
	saved := object{"version": 1, "name": "Aoi", "level": level, "seed": m.Seed(), "settings": m.Outcome().Settings.Settings, "moves": m.Progress().Moves}
	p.Eval(`Object.assign(localStorage, `+literal(object{"highlow.practice/practice/table": literal(saved)})+`) && null`, nil)
	p.Open(url + "?" + string(m.Seed()) + "#/practice/table")
	p.See(".table")
}

// decided returns a one-set practice that can no longer be lost or won.
func decided(t *testing.T, from int) *practice.Match {
	for seed := from; ; seed++ {
		m, err := practice.New(practice.Config{Name: "Aoi", Level: "casual", Seed: practice.Seed(strconv.Itoa(seed)), Settings: game.Settings{Sets: 1}})
		rig.Check(t, err)
		for v := m.View(practice.Learner); v.Phase != game.PhaseOver; v = m.View(practice.Learner) {
			if playout.Winner(&v) != game.Nobody && len(m.Progress().Moves) > 20 {
				return m
			}
			rig.Check(t, m.Act(v.Default()))
		}
	}
}

func TestAPracticeIsPlayedOutKeptReviewedAndRetried(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, phone)
	p.Open(url)
	var file string
	for i, from := range []int{0, 1000} {
		p.openPractice(url, "casual", decided(t, from))
		p.Read(aside, "whatever is played")
		p.checkFit("playing it out")
		p.DoubleClick(id("play_out"), 80*time.Millisecond)
		if p.See(ending); i == 0 && p.hasAskedForValues() {
			t.Error("the values were fetched before they were needed")
		}
		p.Click(id("download"))
		file = p.Download("highlow-practice-*.hlu")
		p.Eval("location.hash = '/matches'", nil) // a new page could come before the match is on disk
		p.Await(`$$(` + literal(keptMatch) + `).length === ` + strconv.Itoa(i+1))
	}

	const lastRow = `$$('.kept li').at(-1).getBoundingClientRect().bottom`
	var before, after float64
	p.Eval(lastRow, &before)
	p.Read(id("trend"), "Over your last 2 matches")
	if p.Eval(lastRow, &after); after != before {
		t.Errorf("the list moved from %v to %v as the coach judged it", before, after)
	}
	p.Read(id("costliest"), "What costs you most")
	accuracy := p.Text(keptMatch + " " + id("accuracy"))
	p.Click(keptMatch)
	p.See("[data-verdict=unsigned]")
	p.Click(id("coach"))
	p.Read("dialog "+id("score"), accuracy)
	reason := p.Text("dialog .reason")
	p.Click("dialog " + id("retry-all"))
	p.Read(aside, "Mistake 1 of")
	if p.Has(id("undo")) || p.Is(`$('.log [data-event=match_won], [data-id=resign]:not([hidden])')`) {
		t.Error("the retry shows what came later, or a match's controls")
	}
	p.checkFit("retrying")
	p.Press("a")
	p.Read(aside, reason)
	p.Click(".table " + id("back"))
	p.See(screen("review"))

	p.Click(id("back"))
	p.Drop(".drop-zone", file)
	p.See(".review [data-verdict=unsigned]")
}

func TestAPuzzleIsTheSameAsInATerminal(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, phone)
	p.Open(url)
	p.Click(id("puzzle"))
	p.Read(aside, "Puzzle of 20")
	p.Click(aside + " " + id("hint"))
	p.Click(aside + " " + id("next"))
	p.Read(aside, "Find the best move")
	title := p.Text(aside + " b")
	p.Reload()
	p.Read(aside, title)

	for seed := range 6 {
		d, err := practice.Puzzles("Aoi", practice.Seed(strconv.Itoa(seed)), game.FormatSets)
		rig.Check(t, err)
		said := func(c peer.Command) string {
			rig.Check(t, d.Do(c))
			f := d.Frame()
			return narrate.Of(&f.Update, "en").Aside(&f).Text
		}
		p.Eval(`location.hash = '/puzzle/`+strconv.Itoa(seed)+`'`, nil)
		p.Read(aside, "Puzzle "+strconv.Itoa(seed)+"Find")
		p.See(anyMove)
		p.Press("h")
		p.Read(aside, said(peer.Command{Kind: peer.CommandAct, Action: game.Action{Kind: game.High}}))
		p.Press("a")
		p.Read(aside, said(peer.Command{Kind: practice.CommandHint}))
		p.checkFit("the next puzzle")
		p.onSmallPhones(tinyCards, cutText)
	}
}

func TestHintsAndTheMasterWaitForTheValues(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{Preload: `if (location.host) fetch = ((real) => (url, ...rest) =>
		sessionStorage.cut && String(url).endsWith('.values') ? Promise.reject(new Error('cut')) : real(url, ...rest))(fetch);`})
	p.Open(url)
	p.Eval("sessionStorage.cut = 1", nil)
	p.practise()
	p.playUntil(anyMove)
	p.Click(id("hint"))
	p.Read(aside, "could not be downloaded")
	p.Eval("sessionStorage.clear()", nil)
	p.Press("a")
	p.Read(aside, " is best. ")
	p.step(ending)
	p.Miss(aside)

	// The page's master must choose as a terminal's does.
	m, err := practice.New(practice.Config{Name: "Aoi", Level: "master", Seed: "7", Settings: game.Settings{Sets: 1}})
	rig.Check(t, err)
	p.openPractice(url, "master", m)
	p.Eval("sessionStorage.cut = 1", nil)
	p.Reload()
	p.See("[data-code=no_values]")
	p.Eval("sessionStorage.clear()", nil)
	p.Reload()
	p.playUntil(ending)
	p.Click(id("download"))
	file, err := os.ReadFile(p.Download("highlow-practice-7.hlu"))
	rig.Check(t, err)
	kept, err := recorded.Read(strings.NewReader(string(file)))
	rig.Check(t, err)
	for _, step := range kept.Steps {
		if own := step.Actions[practice.Learner]; own != (game.Action{}) {
			rig.Check(t, m.Act(own))
		}
	}
	if string(m.File()) != string(file) {
		t.Errorf("the page played\n%s\nand a terminal\n%s", file, m.File())
	}
}

func TestValuesThatComeLateDisturbNothing(t *testing.T) {
	t.Parallel()
	stalled, release := context.WithCancel(t.Context())
	defer release()
	x := &proxy{stall: func(file string) <-chan struct{} {
		if strings.HasSuffix(file, ".values") {
			return stalled.Done()
		}
		return nil
	}}
	x.start(t, "127.0.0.1", "", startServer(t))
	p := newPlayer(t, Chromium, Options{})
	p.Open(x.url)
	p.Click(id("practice"))
	p.Click("label:has(" + id("level-master") + ")")
	p.Click(id("start"))
	p.Click(screen("loading") + " " + id("cancel"))
	p.Click("label:has(" + id("level-casual") + ")")
	p.Click(id("start"))
	p.playUntil(anyMove)
	p.Click(id("hint"))
	p.See("[data-asking]")
	p.move()
	before := p.position()
	release()
	if p.Miss("[data-asking]"); p.Has(aside) || p.position() != before {
		t.Error("the table has changed")
	}
}

// BenchmarkReview times a fresh page from the drop of a record to its review, with the values still to fetch.
func BenchmarkReview(b *testing.B) {
	files, _ := filepath.Glob(os.Getenv("RECORDS"))
	url, p := startServer(b), newPlayer(b, Chromium, Options{})
	for _, file := range append(files, rig.Path("peer/testdata/record-v1.hlr"), rig.Path("peer/testdata/record-v1-z.hlr")) {
		b.Run(filepath.Base(file), func(b *testing.B) {
			for visit := 0; b.Loop(); visit++ {
				b.StopTimer()
				p.Open(url + "?" + filepath.Base(file) + strconv.Itoa(visit))
				p.See(engineReady)
				p.Click(id("matches"))
				p.See(".drop-zone")
				b.StartTimer()
				p.Drop(".drop-zone", file)
				p.See(".review")
			}
		})
	}
}
