package browser

import (
	"testing"
	"time"
)

// keepQuiz opens the board of a quiz, as an earlier release would have stored it.
func (p *player) keepQuiz(url, saved string) {
	p.t.Helper()
	p.Open(url + "#/scoreboard")
	p.Eval(storedQuiz+" = "+literal(saved), nil)
	p.Reload()
	p.See(screen("scoreboard"))
}

// awaitLog waits until the stored log is just these rows, with a space after each.
func (p *player) awaitLog(rows string) {
	p.t.Helper()
	p.Await(storedQuiz + `?.split('result\r\n')[1].replaceAll('\r\n', ' ') === ` + literal(rows))
}

func (p *player) awaitText(selector, want string) {
	p.t.Helper()
	p.Await("$(" + literal(selector) + ")?.textContent.includes(" + literal(want) + ")")
}

func leading(seat int) string { return tile(seat) + ".quiz-who:is(.quiz-tile:first-child *)" }

func TestAHostsSlipsScoreNothing(t *testing.T) {
	t.Parallel()
	const gap = 150 * time.Millisecond
	url, p := startServer(t), newPlayer(t, Chromium, Options{})
	p.Open(url + "#/scoreboard")
	p.importQuiz("A, B, C, D, E, F, G, H, I, J, K, L")
	p.Click(id("by-rank"))

	p.DoubleClick(tile(7)+id("correct"), gap, func() { p.awaitQuestion(2) })
	p.See("[data-held] " + leading(1))
	p.Press("5", "o", "Enter")
	p.See(leading(7))
	p.call("13o")
	p.awaitText(id("prompt"), "no seat 13")
	p.TabTo(id("through"))
	p.Press("1", "3", "Backspace", "2", "x", "Enter")
	p.call("2x")
	p.awaitLog("G,correct E,correct L,wrong B,wrong ")

	p.DoubleClick(id("undo"), gap, func() { p.awaitQuestion(4) })
	p.call("u")
	p.awaitText(id("undone"), "Q3 L is wrong")
	p.Click(id("redo"))
	p.awaitText(id("undone"), "Q4 B is wrong")
	p.call("t y 1x") // a new question leaves nothing to redo
	p.awaitLog("G,correct E,correct L,wrong ,through A,wrong ")

	p.Click(id("menu"))
	p.Type(id("latecomer"), "Oops")
	p.Press("Enter")
	p.See(tile(13))
	p.Click(id("menu"))
	p.TabTo(id("leaver"))
	p.Press("End")
	p.Click(id("unseat"))
	p.Miss(tile(13))
}

func TestTheProjectorFollowsToTheEnd(t *testing.T) {
	t.Parallel()
	url, host := startServer(t), newPlayer(t, Chromium, Options{})
	host.keepQuiz(url, "highlow scoreboard,1\nstage,1,1\nseat,Aoi\nseat,Ren\nseat,Mio\nplayer,result\n")
	projector := playerAt(host.NewTab())
	projector.Open(url + "#/scoreboard")
	projector.awaitQuestion(1)

	host.call("r 2o")
	projector.See(leading(2))
	host.call("s")
	projector.See(".quiz-standings")
	host.Press("Escape")
	projector.Miss(".quiz-standings")

	host.call("3o")
	projector.awaitText(id("notice"), "Mio finishes 2nd")
	host.call("1o")
	projector.awaitText(".quiz-headline", "The quiz is over: Ren wins")
	projector.wantText(id("question"), "Finished")
}
