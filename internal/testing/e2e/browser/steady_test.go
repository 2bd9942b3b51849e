package browser

import (
	"fmt"
	"testing"
)

// What the page learns late must not move a control from under a finger.

var screenSizes = [][2]int{{320, 568}, {360, 640}, {640, 360}, {1024, 600}}

// wantSteady checks that the controls keep their places while something arrives.
func (p *player) wantSteady(what string, arrive func()) {
	p.t.Helper()
	const place = `(e) => ['x', 'y', 'width', 'height'].map((side) => Math.round(e.getBoundingClientRect()[side])).join()`
	p.Await(still)
	p.Eval(`void (window.places = $$('a, button, input').filter((e) => e.checkVisibility()).map((e) => [e, (`+place+`)(e)]))`, nil)
	arrive()
	var moved []string
	p.Eval(`places.filter(([e, was]) => (`+place+`)(e) !== was).map(([e]) => e.dataset.id)`, &moved)
	if len(moved) > 0 {
		p.t.Errorf("%s moved %v", what, moved)
	}
}

// saveSlowly stores a match, and keeps every reader waiting until window.saving is unset.
const saveSlowly = `void ` + withDatabase + `(async (wait, slots) => {
	for (window.saving = true; window.saving; ) await wait(slots.put({index: 0, key: '', holder: '', saved: {}}));
})`

func TestFindingASavedMatchMovesNothing(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{})
	p.Open(url)
	p.See(engineReady)
	for _, size := range screenSizes {
		for _, language := range []string{"ja", "en"} {
			p.Resize(size[0], size[1])
			p.Eval(saveSlowly, nil)
			p.Await("window.saving")
			p.speak(language) // which builds the screen anew
			p.Miss(id("resume"))
			p.wantSteady(fmt.Sprintf("at %v in %s, the saved match", size, language), func() {
				p.Eval("window.saving = false", nil)
				p.See(id("resume"))
			})
			p.aim(id("resume"))
		}
	}
}

func TestARoomsQRCodeMovesNothing(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{Preload: `{
		const real = fetch;
		window.fetch = (url, init) => url !== 'qr' ? real(url, init) :
			new Promise((resolve) => window.answer = (ok) => resolve(ok ? real(url, init) : Response.error()));
	}`})
	p.Open(url)
	p.Click(id("friend"))
	for _, size := range screenSizes {
		for ok, shown := range map[bool]string{true: "svg", false: "small"} {
			p.Resize(size[0], size[1])
			p.Click(id("open-room"))
			p.See(id("qr"))
			p.wantSteady(fmt.Sprintf("at %v, the QR code (sent: %t)", size, ok), func() {
				p.Eval(fmt.Sprintf("answer(%t)", ok), nil)
				p.See(id("qr") + " " + shown)
			})
			p.Click(id("cancel"))
		}
	}
}
