package browser

import (
	"slices"
	"strings"
	"testing"
)

// useKeyboard makes the player press a control's shortcut, or else reach it with Tab.
func (p *player) useKeyboard() {
	p.activate = func(selector string) {
		p.t.Helper()
		p.See(selector)
		var key string
		if p.Eval(`$(`+literal(selector)+`).querySelector('kbd')?.textContent`, &key); key == "" {
			p.TabTo(selector)
			key = "Enter"
		}
		p.Press(key)
	}
}

// reachTargets plays practice matches until an item asks for its target. Chance
// decides when, since no seed would outlive a change to the items.
func (p *player) reachTargets() (position string) {
	p.t.Helper()
	const choice = "dialog [data-target]:not([data-target=''])"
	for {
		if p.playUntil(usableItem + ", " + ending); p.Has(ending) {
			p.work(id("rematch"))
			p.Miss(ending)
			continue
		}
		position, lines := p.position(), p.logLength()
		if p.work(usableItem); p.Has(choice) {
			return position
		}
		if p.Has(target) {
			p.work(target)
		}
		p.awaitLogBeyond(lines)
	}
}

func TestPracticeNeedsNoMouseAndNoNetwork(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{})
	p.useKeyboard()
	p.Open(url)
	p.See(engineReady)
	p.work(id("practice"))
	p.See(screen("practice"))
	loaded := p.Requests()
	p.work(id("start"))

	p.playUntil(anyMove)
	before := p.position()
	p.step(ending)
	if p.position() == before {
		t.Fatal("a move changed nothing")
	}
	p.Press("u")
	p.Until("the position before the move", func() bool { return p.position() == before })

	before = p.reachTargets()
	p.Press("Escape")
	p.Miss("dialog")
	if after := p.position(); after != before || !p.Has(usableItem) {
		t.Errorf("before the cancelled choice:\n%s\nafter it:\n%s", before, after)
	}

	p.playUntil(ending)
	if reason := p.Attribute(ending, "data-reason"); reason != "played" {
		t.Errorf("the match ended as %q", reason)
	}
	// The browser asks for the tab's icon whenever it likes.
	late := slices.DeleteFunc(p.Requests()[len(loaded):], func(url string) bool { return strings.Contains(url, "favicon") })
	if len(late) > 0 {
		t.Errorf("practice asked for %v", late)
	}

	p.work(id("review"))
	p.See(screen("review") + "[data-step='0']")
	p.Press("End")
	p.See(id("next") + "[aria-disabled=true]")
}

// This one plays at the pace that players see, with every animation.
func TestTheGuidedDeckAllowsOnlyWhatItTeaches(t *testing.T) {
	t.Parallel()
	const tip, choice = ".status[data-tip]", anyMove + ", .me [data-usable]"
	url, p := startServer(t), newPlayer(t, Chromium, Options{Motion: true})
	p.Open(url)
	p.Click(id("howto"))
	p.Click(id("guided"))

	var taught []string
	for {
		said := p.Text(tip)
		p.Miss(".controls[aria-busy=true]")
		var choices []string
		p.Eval(`$$(`+literal(choice)+`).map((e) => e.dataset.move ?? 'item')`, &choices)
		if strings.ContainsAny(said, "{}") {
			t.Errorf("the tip %q is unfinished", said)
		}
		if len(choices) != 1 {
			break // the last tip leaves the choice free
		}
		taught = append(taught, choices[0])
		if p.Click(choice); p.Has(target) {
			p.Click(target)
		}
		p.Await(`$$(` + literal(tip) + `).some((e) => e.textContent !== ` + literal(said) + `)`)
	}
	slices.Sort(taught)
	if got := slices.Compact(taught); !slices.Equal(got, []string{"fold", "high", "item", "low"}) {
		t.Errorf("the deck teaches %v", got)
	}
}
