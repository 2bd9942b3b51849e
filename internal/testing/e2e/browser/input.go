package browser

import (
	"fmt"
	"math"
	"time"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

type point struct{ X, Y int }

// The page takes two clicks that are closer than this, in place and time, for a double tap.
const (
	doubleTapPixels = 32
	doubleTapTime   = 510 * time.Millisecond
)

type click struct {
	at   point
	when time.Time
}

func (c click) near(p point) bool {
	return math.Hypot(float64(p.X-c.at.X), float64(p.Y-c.at.Y)) < doubleTapPixels
}

var namedKeys = map[string]struct {
	code            int
	text, webDriver string
}{
	"Backspace": {8, "", "\ue003"},
	"Tab":       {9, "", "\ue004"},
	"Enter":     {13, "\r", "\ue006"},
	"Shift":     {16, "", "\ue008"},
	"Escape":    {27, "", "\ue00c"},
	" ":         {32, " ", " "},
	"End":       {35, "", "\ue010"},
	"Home":      {36, "", "\ue011"},
	"ArrowDown": {40, "", "\ue015"},
}

// spots finds where a person could click, the middle first: on an element that is enabled, not
// covered, and not on its way somewhere else. If it has moved when the button goes
// down or up, that is a fault of the page: a person would have missed it too.
const spots = `(() => {
	const selector = %s, element = $$(selector).find((e) => e.checkVisibility() && !e.matches(':disabled, [aria-disabled=true]'));
	if (!element) return null;
	const moving = (a) => a.playState === 'running' && a.effect.target?.contains(element) &&
		a.effect.getComputedTiming().endTime < Infinity &&
		a.effect.getKeyframes().some((frame) => ['transform', 'translate', 'scale', 'rotate'].some((way) => way in frame));
	if (document.getAnimations().some(moving)) return null;
	element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
	const box = element.getBoundingClientRect();
	const spots = [0.5, 0.15, 0.85].map((part) => ({ x: Math.round(box.x + box.width * part), y: Math.round(box.y + box.height / 2) }));
	const free = ({ x, y }) => element.contains(document.elementFromPoint(x, y));
	if (!free(spots[0])) return null;
	window.onpointerdown = window.onpointerup = ({ target }) => element.contains(target) || target.closest(selector) ||
		console.error(selector + ' moved from under the pointer, which hit ' + target.cloneNode().outerHTML);
	return spots.filter(free);
})()`

// aim returns a spot where a click is not the second half of a double tap.
func (p *Page) aim(selector string) point {
	p.t.Helper()
	var at point
	p.Until(selector+" to be within reach", func() bool {
		var free []point
		p.Eval(fmt.Sprintf(spots, literal(selector)), &free)
		for _, at = range free {
			if !p.lastClick.near(at) || time.Since(p.lastClick.when) > doubleTapTime {
				return true
			}
		}
		return false
	})
	return at
}

// Click waits until an element can be clicked, and does so with the mouse.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.ClickSlowly(selector, func() {})
}

// ClickSlowly lets something happen while the button is down.
func (p *Page) ClickSlowly(selector string, meanwhile func()) {
	p.t.Helper()
	at := p.aim(selector)
	rig.Check(p.t, p.driver.mouse(at, true))
	meanwhile()
	rig.Check(p.t, p.driver.mouse(at, false))
	p.lastClick = click{at, time.Now()}
}

// DoubleClick clicks an element, and then whatever has come to lie in its place
// after meanwhile, if that is given. However slow the machine, the page sees the
// two a gap apart. Only Chromium can.
func (p *Page) DoubleClick(selector string, gap time.Duration, meanwhile ...func()) {
	p.t.Helper()
	c, at := p.driver.(*chromium), p.aim(selector)
	p.Eval("window.onpointerdown = window.onpointerup = null", nil)
	first := time.Now()
	rig.Check(p.t, c.clickAt(at, first))
	for _, wait := range meanwhile {
		wait()
	}
	time.Sleep(time.Until(first.Add(gap)))
	rig.Check(p.t, c.clickAt(at, first.Add(gap)))
	p.lastClick = click{at, time.Now()}
}

// Drop drags files onto an element. Only Chromium can.
func (p *Page) Drop(selector string, files ...string) {
	p.t.Helper()
	rig.Check(p.t, p.driver.(*chromium).drop(p.aim(selector), files))
}

// Choose answers a file field's dialog. Only Chromium can.
func (p *Page) Choose(selector, file string) {
	p.t.Helper()
	rig.Check(p.t, p.driver.(*chromium).choose(selector, file))
}

// Press presses keys, each a character or a name such as "Enter".
func (p *Page) Press(keys ...string) {
	p.t.Helper()
	for _, key := range keys {
		rig.Check(p.t, p.driver.press(key))
	}
}

// Type replaces the text of a field.
func (p *Page) Type(selector, text string) {
	p.t.Helper()
	p.Click(selector)
	p.Eval("document.activeElement.select()", nil)
	for _, character := range text {
		p.Press(string(character))
	}
}

// TabTo presses Tab until an element has the focus.
func (p *Page) TabTo(selector string) {
	p.t.Helper()
	p.See(selector)
	p.Press("Shift") // so that an Enter before and an Enter after are not a double stroke
	for range 100 {
		if p.Is(fmt.Sprintf("document.activeElement.matches(%s)", literal(selector))) {
			return
		}
		p.Press("Tab")
	}
	p.t.Fatalf("Tab never reaches %s", selector)
}
