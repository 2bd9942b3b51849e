package browser

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func (p *player) dropQuiz(content string) {
	p.t.Helper()
	path := filepath.Join(p.t.TempDir(), "quiz.csv")
	rig.Check(p.t, os.WriteFile(path, []byte(content), 0o600))
	p.Drop(id("roster"), path)
}

func (p *player) importQuiz(content string) {
	p.t.Helper()
	p.dropQuiz(content)
	p.Await(`$$('.quiz-seats li').length > 1`)
	p.Click(id("start"))
}

// pasteTable pastes over the roster from a clipboard that holds only HTML.
const pasteTable = `((html) => {
	const roster = $('[data-id=roster]'), clipboardData = new DataTransfer();
	clipboardData.setData('text/html', html);
	roster.select();
	roster.dispatchEvent(new ClipboardEvent('paste', { clipboardData, cancelable: true }));
})`

func TestTheSetupKeepsWhatIsTypedAndNamesItsDoubts(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{})
	p.Open(url + "#/scoreboard")
	p.Type(id("roster"), "Aoi")
	p.Type(id("stages"), "1:1")
	p.Reload()
	p.awaitText(".quiz-seats", "Aoi")
	p.wantText(id("stages"), "1:1")

	p.dropQuiz("Sam\x92s Team\n")
	p.awaitText(".quiz-seats", "Sam’s Team")
	p.wantText(id("doubts"), "guess, Windows-1252")
	p.TabTo(id("encoding"))
	p.Press("s")
	p.awaitText(".quiz-seats", "Sam痴 Team")
	p.Miss(id("doubts") + " p")

	p.Eval(pasteTable+"("+literal("<table><tr>\n<td>2.</td><td>\"Q&amp;A\"</td><td>o</td></tr>,<tr><td>1.</td><td>-</td><td>-</td></tr></table>")+")", nil)
	p.awaitText(id("preview"), `Questions so far: 21"Q&A"`)

	p.dropQuiz("highlow scoreboard,1\nstage,2,1\nseat,Aoi\nplayer,result\nAoi,correct\n")
	p.awaitText(id("doubts"), "its own stages, 2:1")
	p.Click(id("start"))
	p.wantText(tile(1)+id("text"), "Stage1")
}
