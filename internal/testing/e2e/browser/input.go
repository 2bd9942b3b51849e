package browser

import (
	"fmt"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

type point struct{ X, Y int }

var namedKeys = map[string]struct {
	code            int
	text, webDriver string
}{
	"Backspace": {8, "", "\ue003"},
	"Tab":       {9, "", "\ue004"},
	"Enter":     {13, "\r", "\ue006"},
	"Escape":    {27, "", "\ue00c"},
	"End":       {35, "", "\ue010"},
	"Home":      {36, "", "\ue011"},
	"ArrowDown": {40, "", "\ue015"},
}

// middle finds where a person could click: on an element that is enabled, not
// covered, and not on its way somewhere else. If it has moved when the button goes
// down or up, that is a fault of the page: a person would have missed it too.
const middle = `(() => {
	const selector = %s, element = $$(selector).find((e) => e.checkVisibility() && !e.matches(':disabled, [aria-disabled=true]'));
	if (!element) return null;
	const moving = (a) => a.playState === 'running' && a.effect.target?.contains(element) &&
		a.effect.getComputedTiming().endTime < Infinity &&
		a.effect.getKeyframes().some((frame) => 'transform' in frame || 'translate' in frame);
	if (document.getAnimations().some(moving)) return null;
	element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
	const box = element.getBoundingClientRect();
	const [x, y] = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
	if (!element.contains(document.elementFromPoint(x, y))) return null;
	window.onpointerdown = window.onpointerup = ({ target }) => element.contains(target) || target.closest(selector) ||
		console.error(selector + ' moved from under the pointer, which hit ' + target.cloneNode().outerHTML);
	return { x, y };
})()`

func (p *Page) aim(selector string) point {
	p.t.Helper()
	var at *point
	p.Until(selector+" to be within reach", func() bool {
		p.Eval(fmt.Sprintf(middle, literal(selector)), &at)
		return at != nil
	})
	return *at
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
}

// Drop drags a file onto an element. Only Chromium can.
func (p *Page) Drop(selector, file string) {
	p.t.Helper()
	rig.Check(p.t, p.driver.drop(p.aim(selector), file))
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
	for range 100 {
		if p.Is(fmt.Sprintf("document.activeElement.matches(%s)", literal(selector))) {
			return
		}
		p.Press("Tab")
	}
	p.t.Fatalf("Tab never reaches %s", selector)
}
