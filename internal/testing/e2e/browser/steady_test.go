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
