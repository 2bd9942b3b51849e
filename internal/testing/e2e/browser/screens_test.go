package browser

import (
	"os"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/internal/ui/words"
)

var phone = Options{Width: 360, Height: 640}

var widestName = strings.Repeat("龍", 24)

// overflow lists what a player could scroll, other than a log or a dialog, and
// every control of the table that is not wholly in view.
const overflow = `[
	...$$('html, body, main, .table, .table *').filter((e) => !e.matches('.log') &&
		(e === document.scrollingElement || /auto|scroll/.test(getComputedStyle(e).overflow)) &&
		(e.scrollHeight > e.clientHeight || e.scrollWidth > e.clientWidth)),
	...$$('.table-bar button, .play button, .play .place, .stage button').filter((e) => {
		const { left, top, right, bottom } = e.getBoundingClientRect();
		return e.checkVisibility() && (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1);
	}),
].map((e) => e.cloneNode().outerHTML)`

func TestTheTableFitsAPhone(t *testing.T) {
	t.Parallel()
	for language, draft := range map[string]string{"en": "alternating", "ja": "ranked"} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			url, p := startServer(t), newPlayer(t, Chromium, phone)
			p.Open(url)
			p.speak(language)
			p.rename(strings.Repeat("W", 24))
			bot := startBot(t, url, "--name", widestName, "--join", p.openRoom(draft))
			p.ponder = p.checkFit
			p.finishAgainst(bot)
			p.ponder("leaving")
			p.checkFitOfAnyEnd(id("last-set"), language, "log.setLevel."+draft)
		})
	}
}

func TestAPhoneShowsHomeAndEachDraftsHelpWhole(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, phone)
	p.Open(url)
	p.See(engineReady)
	for _, language := range []string{"ja", "en"} {
		p.speak(language)
		p.checkFit("leaving home in " + language)
	}
	p.Resize(phone.Height, phone.Width)
	p.checkFit("leaving home on its side")
	p.Resize(phone.Width, phone.Height)
	p.Click(id("practice"))
	for _, draft := range []struct{ format, style, help string }{
		{"sets", "ranked", "stays secret"},
		{"sets", "alternating", "until each holds three"},
		{"z", "alternating", "two, two and one"},
	} {
		p.Click("label:has(" + id("format-"+draft.format) + ")")
		p.Click("label:has(" + id("draft-"+draft.style) + ")")
		p.Click(id("start"))
		p.playUntil(offeredItem)
		if note := p.Text(".draft-note"); !strings.Contains(note, draft.help) {
			t.Errorf("the %s draft of %s says %q", draft.style, draft.format, note)
		}
		if p.Is(`$$('.draft header .label').some((e) => e.scrollWidth > e.clientWidth)`) {
			t.Errorf("%q is cut off", p.Text(".draft header .label"))
		}
		p.Click(id("back"))
	}
}

// Each is a script that lists what is wrong.
const (
	tinyCards   = `$$('.rail .place').filter((e) => e.offsetWidth < 20).map((e) => 'a card of ' + e.offsetWidth + ' px')`
	cutText     = `$$('.progress, .remark, .inventory .item').filter((e) => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight).map((e) => e.textContent)`
	smallItems  = `$$('.play .inventory .item').filter((e) => innerWidth > innerHeight && e.offsetHeight < 44).map((e) => 'an item of ' + e.offsetHeight + ' px')`
	underNotice = `$$('.player').filter((e) => e.getBoundingClientRect().top < $('[data-id=notice]').getBoundingClientRect().bottom).map((e) => e.ariaLabel)`
)

// onSmallPhones checks the smallest screens that Safari leaves a page, upright and on their side.
func (p *player) onSmallPhones(scripts ...string) {
	p.t.Helper()
	for _, size := range [][2]int{{320, 568}, {375, 553}, {667, 331}} {
		p.Resize(size[0], size[1])
		var wrong []string
		if p.Eval("[..."+strings.Join(scripts, ", ...")+"]", &wrong); len(wrong) > 0 {
			p.t.Errorf("at %v: %q", size, wrong)
		}
	}
	p.Resize(phone.Width, phone.Height)
}

func TestTheReviewFitsASmallPhone(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, phone)
	p.Open(url)
	p.Click(id("matches"))
	for language, record := range map[string]string{"en": "record-v1.hlr", "ja": "record-v1-z.hlr"} {
		p.speak(language)
		p.Drop(".drop-zone", rig.Path("peer/testdata/"+record))
		p.See(".review")
		p.Eval(`$$('[data-id=mistake]').sort((a, b) => b.textContent.length - a.textContent.length)[0].click()`, nil)
		p.onSmallPhones(tinyCards, cutText)
		p.Click(id("back"))
	}
}

func (p *player) checkFit(choice string) {
	p.t.Helper()
	p.Await(still)
	var spilled []string
	if p.Eval(overflow, &spilled); len(spilled) > 0 {
		p.t.Fatalf("before %s, these do not fit: %v", choice, spilled)
	}
}

// checkFitOfAnyEnd tries in a line of the result the sentences that other cards would have
// led to, with the opponent as the winner.
func (p *player) checkFitOfAnyEnd(line, language string, keys ...string) {
	p.t.Helper()
	p.Read(ending, words.Say(language, "ending.theyLeft", "name", widestName))
	write := func(selector, key string) {
		said := words.Say(language, key, "name", widestName, "winner", widestName, "number", 1, "score", 10)
		p.Eval(`$(`+literal(selector)+`).textContent = `+literal(said), nil)
	}
	write(".ending h2 + p", "result.theyWon")
	for _, key := range keys {
		write(line, key)
		p.checkFit("leaving after " + key)
	}
}

func (p *player) speak(language string) {
	p.t.Helper()
	if p.Attribute(id("language"), "lang") == language {
		p.Click(id("language"))
	}
	p.See("html[lang=" + language + "]")
}

const seriousViolations = `(await axe.run({ preload: false, resultTypes: ['violations'] })).violations
	.filter(({ impact }) => impact === 'serious' || impact === 'critical')
	.map(({ id, nodes }) => id + ' in ' + nodes.length + ' places, such as ' + nodes[0].target + ': ' + nodes[0].failureSummary)`

func withAxe(t *testing.T, options Options) Options {
	t.Helper()
	axe, err := os.ReadFile(rig.Path("node_modules/axe-core/axe.min.js"))
	rig.Need(t, "axe-core, from npm ci", err)
	options.Preload += string(axe) + "\n;"
	return options
}

// audit needs a page that was started withAxe.
func (p *player) audit(selector string) {
	p.t.Helper()
	p.See(selector)
	p.Await(still)
	var violations []string
	p.Eval(seriousViolations, &violations)
	for _, violation := range violations {
		p.t.Errorf("at %s: %s", selector, violation)
	}
}

func TestAxeFindsNothingSerious(t *testing.T) {
	t.Parallel()
	for name, device := range map[string]struct {
		Options
		language string
	}{"desktop": {Options{}, "en"}, "phone": {phone, "ja"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			url, p := startServer(t), newPlayer(t, Chromium, withAxe(t, device.Options))
			p.Open(url)
			p.speak(device.language)
			tourMenus(p, p.audit)
			tourMatch(p, url, p.audit)
			tourRecords(t, p, p.audit)
			tourPractice(p, p.audit)
		})
	}
}

// A tour goes from home to home, and visits each screen and dialog on its way.

func tourMenus(p *player, visit func(selector string)) {
	visit(engineReady)
	p.Click(id("quick"))
	visit(screen("waiting"))
	p.Click(id("cancel"))
	p.Click(id("matches"))
	visit(id("kept") + " .empty")
	p.Click(id("back"))
	p.Click(id("friend"))
	visit(screen("friend"))
	p.Type(id("join-code"), "NOSUCH")
	p.Click(id("join"))
	visit(screen("failure"))
	p.Click(id("leave"))
	p.Click(screen("friend") + " " + id("back"))
}

func tourMatch(p *player, url string, visit func(selector string)) {
	dialog := func(opener string) {
		p.Click(opener)
		visit("dialog")
		p.Click("dialog " + id("cancel"))
	}
	link := p.openRoom("ranked")
	visit(id("qr") + " svg")
	bot := startBot(p.t, url, "--join", link)
	for _, choice := range []string{readyButton, offeredItem, lockButton, anyMove} {
		p.playUntil(choice)
		visit(choice)
	}
	dialog(".player.them [data-item]")
	dialog(id("back"))
	if p.Has(id("menu")) {
		p.Click(id("menu"))
		visit(".side[data-open]")
		dialog(id("resign"))
		p.Click(".side-heading button")
	} else {
		dialog(id("resign"))
	}

	p.Click(id("back"))
	p.Click(id("suspend"))
	visit(id("resume"))
	p.Click(id("quick"))
	visit(screen("unfinished"))
	p.Click(id("resume"))
	p.finishAgainst(bot)
	visit(ending)
	p.Click(id("leave"))
}

func tourRecords(t *testing.T, p *player, visit func(selector string)) {
	p.Click(id("matches"))
	p.See(id("trend"))
	visit(keptMatch)
	p.Click(id("delete"))
	visit("dialog")
	p.Click("dialog " + id("cancel"))
	p.Click(keptMatch)
	p.Click(id("next"))
	visit(screen("review"))
	p.Click(id("back"))
	_, damaged := records(t)
	p.Drop(".drop-zone", damaged)
	visit("[data-verdict=corrupt]")
	p.Click(id("leave"))
	p.Click(screen("matches") + " " + id("back"))
}

func tourPractice(p *player, visit func(selector string)) {
	p.Click(id("puzzle"))
	p.Click(aside + " " + id("hint"))
	visit(aside + " " + id("next"))
	p.Click(".table " + id("back"))
	p.Click(id("howto"))
	visit(screen("howto"))
	p.Click(id("guided"))
	visit(".status[data-tip]")
	p.Click(id("back"))
	p.Click(screen("howto") + " " + id("back"))
	p.Click(id("practice"))
	visit(screen("practice"))
	p.Click("label:has(" + id("draft-alternating") + ")")
	p.Click(id("start"))
	p.playUntil(offeredItem)
	visit(offeredItem)
	p.reachTargets()
	visit(target)
	p.Click("dialog " + id("cancel"))
	p.Click(id("back"))
	p.Click(screen("practice") + " " + id("back"))
}
