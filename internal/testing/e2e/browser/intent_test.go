package browser

import (
	"testing"
	"time"
)

// countMoves notes each move that the page hands to the engine.
const countMoves = `window.moves = 0;
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (packet) {
	if (/"kind":"(high|low|fold|push)"/.test(packet[3])) window.moves++;
	post.call(this, packet);
};`

func (p *player) wantMoves(want int, after string) {
	p.t.Helper()
	var got int
	if p.Eval("moves", &got); got != want {
		p.t.Fatalf("after %s, the page has made %d moves, want %d", after, got, want)
	}
	p.Eval("moves = 0", nil)
}

// nextTurn plays on, into a rematch if need be, until a call is due.
func (p *player) nextTurn() {
	p.t.Helper()
	for p.playUntil(anyMove + "," + ending); p.Has(ending); p.playUntil(anyMove + "," + ending) {
		p.work(id("rematch"))
		p.Miss(ending)
	}
}

func TestADoubleTapIsOneCall(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{Preload: countMoves})
	_, link := botInRoom(t, url, "--format=z")
	p.join(link)
	for _, gap := range []time.Duration{80, 250, 450} {
		p.playUntil(anyMove)
		p.DoubleClick(p.bestMove(), gap*time.Millisecond, func() { p.playUntil(anyMove) })
		p.wantMoves(1, "a double tap")
	}

	// Two fingers, or a key, are no double tap: the new card itself must have been on show.
	p.playUntil(anyMove)
	p.choose(id("pace"), "normal")
	p.Eval(`new MutationObserver(() => $('.controls').ariaBusy === 'true' && !window.struck && (window.struck = true,
		$$('[data-move]').forEach((button) => button.click()), dispatchEvent(new KeyboardEvent('keydown', {key: 'h'}))
	)).observe($('.controls'), {attributes: true})`, nil)
	p.Click(p.bestMove())
	p.Until("the next card", func() bool { return p.Is("window.struck") || p.step("none") })
	p.wantMoves(1, "presses while a card turns over")
}

func TestShortcutsPressNoButton(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{Preload: countMoves})
	p.Open(url)
	p.DoubleClick(id("quick"), 200*time.Millisecond, func() {
		p.See(screen("waiting"))
		p.Eval(`$('[data-id=cancel]').style = 'position: fixed; inset: 0; z-index: 9'`, nil)
	})
	p.Click(screen("waiting") + " " + id("cancel"))
	p.practise()

	p.nextTurn()
	p.Click(p.bestMove())
	p.nextTurn()
	p.Press(" ", "Enter")
	p.wantMoves(1, "a click, Space and Enter")
	p.TabTo("[data-move=high]")
	p.Press(" ")
	p.wantMoves(0, "Space on HIGH")

	p.choose(id("pace"), "instant")
	p.Press("h")
	p.wantMoves(1, "H with the focus on the animation's speed")
	p.Press("f")
	if !p.Is(`$('[data-id=pace]').value === 'instant'`) {
		t.Error("F changed the animation's speed")
	}

	p.Click(id("resign"))
	p.TabTo(id("confirm"))
	p.Press("Enter")
	p.Await(`document.activeElement.dataset.id === 'rematch'`)
	p.Press(" ")
	p.Click(id("review"))
	p.See(screen("review"))
}

// A browser drops a click if the element that the button went down on has left the page.
func TestAClickOutlastsAFrameThatRedrawsItsButton(t *testing.T) {
	t.Parallel()
	p := newPlayer(t, Chromium, Options{})
	p.Open(startServer(t))
	p.practise()
	p.activate = func(selector string) {
		p.ClickSlowly(selector, func() {
			p.Eval(`[$('.me .bubble').textContent = '', $('[data-emote=hello]').click()]`, nil)
			p.Await(`$('.me .bubble').textContent`)
		})
	}
	p.playUntil(afterACall)
}
