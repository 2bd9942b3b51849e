package browser

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

const storedQuiz = "localStorage['highlow.scoreboard']"

func tile(seat int) string { return fmt.Sprintf(".quiz-tile[data-seat='%d'] ", seat) }

func (p *player) awaitQuestion(n int) {
	p.t.Helper()
	p.Await(fmt.Sprintf(`$('[data-id=question]')?.textContent.match(/\d+/)?.[0] === '%d'`, n))
}

// call types answers such as "12o 3x t", without waiting for the board.
func (p *player) call(answers string) {
	p.t.Helper()
	p.Press(strings.Split(strings.ReplaceAll(answers, " ", ""), "")...)
}

func (p *player) wantText(selector, want string) {
	p.t.Helper()
	if got := p.Text(selector); !strings.Contains(got, want) {
		p.t.Errorf("%s says %q, want %q", selector, got, want)
	}
}

// laidOutAtOnce complains of a board whose buttons will move after they appear.
const laidOutAtOnce = `new MutationObserver(() => {
	if (document.querySelector('.quiz-grid')?.style.getPropertyValue('--columns') === '') console.error('the board is not laid out');
}).observe(document, { childList: true, subtree: true });`

func TestAQuizRunsToTwoWinnersAndItsExportScoresTheSame(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{Preload: laidOutAtOnce})
	p.Open(url)
	p.See(engineReady)
	if p.Is(`performance.getEntriesByType('resource').some(({ name }) => /views.scoreboard|scoreboard.css/.test(name))`) {
		t.Error("the home screen fetches the scoreboard")
	}
	p.Click(id("scoreboard"))
	p.importQuiz("Idle\r\n=1+1\r\n\x8e\x52\x93\x63,24th\r\n<b>Ren\r\nE\r\nF\r\nG\r\nH\r\nI\r\nJ\r\nK\r\nTwelfth\r\n") // 山田 in Shift_JIS

	p.Click(tile(4) + id("wrong"))
	p.See(".quiz-tile[data-status=resting]")
	p.call("4o")
	p.Await(`$('[data-id=prompt]').textContent.includes('<b>Ren is resting')`)
	p.Click(id("through"))
	p.call("12o 3o 2o 3o 12x 2o 2o")
	p.awaitQuestion(10)
	p.wantText(id("notice"), "=1+1 clears stage 2")
	p.wantText(id("notice")+" "+id("wiped"), "山田, Twelfth")
	p.wantText(id("notice")+" "+id("back"), "Twelfth")
	p.Click(id("undo"))
	p.awaitQuestion(9)
	p.wantText(tile(12)+id("text"), "休")
	p.call(strings.Repeat("2o", 8) + strings.Repeat("3o", 9) + "12o 4x")
	p.awaitQuestion(28)

	p.Reload()
	p.awaitQuestion(28)
	p.wantText(tile(2)+id("text"), "1st")
	p.wantText(tile(3)+id("text"), "2nd")
	p.Press("s")
	p.See(".quiz-standings tbody")
	var shown []string
	p.Eval(`$$('.quiz-standings tbody tr').map((row) => [...row.cells].map((cell) => cell.firstChild?.data ?? cell.textContent).join(' ').trim())`, &shown)
	if len(shown) != 12 || shown[0] != "1 =1+1 1st 0 0 Q5 Q9 Q12 Q16" || shown[3] != "4 Idle Stage1 0 0" {
		t.Errorf("the standings are %q", shown)
	}
	p.Click(id("close"))
	p.Click(id("menu"))
	p.Click(id("export-log"))
	if scored := scoreOf(t, p.Download("quiz-*-log.csv")); !slices.Equal(scored, shown) {
		t.Errorf("the command scores %q, and the page %q", scored, shown)
	}

	p.Click(id("new"))
	p.Type(id("roster"), "Mio")
	p.Type(id("stages"), "1:1")
	p.awaitText(".quiz-ladder", "1○ 1✕") // until then, what is wrong with "1:" stands above the button
	p.Click(id("start"))
	p.Click("dialog " + id("cancel"))
	p.Await(storedQuiz + ".includes('Twelfth')")
	p.Click(id("start"))
	p.Click(id("confirm"))
	p.Click(tile(1) + id("wrong"))
	p.See(id("stalled"))
}

// scoreOf returns what "z score" makes of a file, as the page's table would say it.
func scoreOf(t *testing.T, path string) (rows []string) {
	t.Helper()
	command := rig.Start(t, "z", "score", path, "--json", "--details")
	command.Wait(0)
	var scored struct {
		Players []struct {
			Name, Text           string
			Rank, Correct, Wrong int
			Clears               []int
		}
	}
	rig.Check(t, json.Unmarshal([]byte(command.Stdout.String()), &scored))
	for _, s := range scored.Players {
		row := fmt.Sprintf("%d %s %s %d %d", s.Rank, s.Name, s.Text, s.Correct, s.Wrong)
		for _, question := range s.Clears {
			row += " Q" + strconv.Itoa(question)
		}
		rows = append(rows, row)
	}
	return rows
}

func TestAnUnreadableQuizIsKept(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{})
	p.Open(url + "#/scoreboard")
	for stored, why := range map[string]string{"highlow scoreboard,2\n": "newer", "{broken": "Malformed"} {
		p.Eval(storedQuiz+" = "+literal(stored), nil)
		p.Reload()
		p.wantText(screen("scoreboard-unreadable"), why)
		p.Click(id("rescue"))
		if rescued, _ := os.ReadFile(p.Download("scoreboard.csv")); string(rescued) != stored {
			t.Errorf("the download is %q", rescued)
		}
	}
	p.Click(id("new"))
	p.importQuiz("Aoi\nRen\n")
	p.See(id("confirm"))
	if p.Is(storedQuiz + ".includes('Aoi')") {
		t.Error("it was replaced without asking")
	}
}

func TestNoDialogOutlivesItsScreen(t *testing.T) {
	t.Parallel()
	// A busy browser is late with the event that follows a dialog's closing.
	url, p := startServer(t), newPlayer(t, Chromium, Options{Preload: `addEventListener('close', (event) => event.stopPropagation(), true);`})
	p.Open(url + "#/scoreboard")
	p.importQuiz("Aoi\nRen\n")
	p.Click(id("menu"))
	p.Click(id("new"))
	p.See(".quiz-seats")
	p.Eval(`[1, 2].forEach(() => $('[data-id=start]').click())`, nil)
	p.Await(`$$('[data-id=confirm]').length === 2`)
	p.Click(id("confirm"))
	p.See(screen("scoreboard"))
	if p.Is(`$$('dialog[open]').length > 0`) {
		t.Fatal("a dialog covers the new board")
	}
	p.call("1o")
	p.awaitQuestion(2)
}

// busyQuiz has long names, a reset, and with enough players a winner.
func busyQuiz(players int) string {
	names := []string{"勅使河原　美咲子", "Aoi", "東京都立西高等学校クイズ研究会Ａチーム", "Maximilian Featherstone", "佐藤 蓮"}
	name := func(i int) string { return names[i%len(names)] + strings.Repeat(strconv.Itoa(i), min(i/len(names), 1)) }
	text := "highlow scoreboard,1\n"
	for i := range players {
		text += fmt.Sprintf("seat,%s,%dth,北海道札幌南高校\n", name(i), i+4)
	}
	answers := func(i, times int, result string) string { return strings.Repeat(name(i)+","+result+"\n", times) }
	text += "player,result\n"
	if players > 2 {
		text += answers(4, 10, "correct") + answers(2, 6, "correct") + answers(3, 1, "correct")
	}
	text += answers(0, 3, "correct") + answers(1, 1, "correct") + answers(0, 2, "correct") + answers(0, 1, "wrong")
	if players > 2 {
		text += answers(2, 2, "correct") + answers(2, 2, "wrong") + answers(3, 1, "wrong") + answers(5, 1, "wrong")
	}
	return text
}

// spilled lists what is cut off or must be scrolled to, and names too small to read
// or broken elsewhere than at their spaces.
const spilled = `((splitsAWord) => [
	...$$('html, .quiz, .quiz footer, .quiz-grid, .quiz-tile > div, .quiz-state').filter((e) => e.scrollWidth > e.clientWidth + 1 ||
		!e.matches('.quiz-state') && e.scrollHeight > e.clientHeight + 1 && !(e.matches('.quiz-grid') && innerWidth < 700)),
	...$$('.quiz-name bdi').filter((e) => /Featherstone|勅使河原|佐藤/.test(e.textContent) && splitsAWord(e) ||
		e.offsetHeight > e.parentElement.clientHeight || e.scrollWidth > e.clientWidth || parseFloat(getComputedStyle(e).fontSize) < (innerWidth < 700 ? 12 : 15)),
].map((e) => e.className + ': ' + e.textContent.slice(0, 40)))(
	({ firstChild }) => [...firstChild.data.matchAll(/\S+/g)].some(({ 0: word, index }) => {
		const range = new Range();
		range.setStart(firstChild, index), range.setEnd(firstChild, index + word.length);
		return range.getClientRects().length > 1;
	}))`

func TestTheScoreboardFitsAndPassesAxe(t *testing.T) {
	t.Parallel()
	axe, err := os.ReadFile(rig.Path("node_modules/axe-core/axe.min.js"))
	rig.Need(t, "axe-core, from npm ci", err)
	url, p := startServer(t), newPlayer(t, Chromium, Options{Preload: string(axe) + "\n;"})
	complain := func(where, script string) {
		t.Helper()
		var faults []string
		p.Eval(`new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))`, nil)
		if p.Eval(script, &faults); len(faults) > 0 {
			t.Errorf("%s: %q", where, faults)
		}
	}
	p.Open(url + "#/scoreboard")
	p.Type(id("roster"), "Aoi")
	p.See(".quiz-seats")
	complain("setup", seriousViolations)

	for _, players := range []int{2, 30, 8} {
		p.Eval(storedQuiz+" = "+literal(busyQuiz(players)), nil)
		p.Reload()
		p.See(screen("scoreboard"))
		for _, language := range []string{"ja", "en"} {
			p.speak(language)
			for _, size := range []Options{{Width: 1920, Height: 1080}, phone, {Width: 1024, Height: 768}} {
				p.Resize(size.Width, size.Height)
				complain(fmt.Sprintf("%d players in %s at %d", players, language, size.Width), spilled)
			}
			if language == "ja" { // the other has a reset to show
				p.call("1o")
				p.See(id("wiped") + ", [data-reset]")
			}
		}
	}
	p.call("2x 6x")
	p.See(".quiz-tile[data-status=resting]")
	if p.Is(`new Set(['out', 'resting'].map((status) => getComputedStyle($('.quiz-tile[data-status=' + status + '] > div')).background)).size < 2`) {
		t.Error("resting and out look alike")
	}
	complain("board", seriousViolations)
	for _, dialog := range []string{"standings", "menu"} {
		p.Click(id(dialog))
		complain(dialog, seriousViolations)
		p.Click(id("close"))
	}
}
