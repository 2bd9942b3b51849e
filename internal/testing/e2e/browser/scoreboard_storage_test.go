package browser

import (
	"encoding/json"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// quizStorage gives all that the scoreboard keeps.
const quizStorage = `new Promise((resolve) => {
	const opening = indexedDB.open('highlow.scoreboard', 1);
	opening.onsuccess = () => opening.result.transaction('quiz').objectStore('quiz').get('kept').onsuccess = ({ target }) => resolve({
		indexedDB: target.result,
		localStorage: Object.fromEntries(Object.entries(localStorage).filter(([key]) => key.startsWith('highlow.scoreboard'))),
	});
})`

func TestAKilledBrowserLosesNoQuestion(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{})
	p.Open(url + "#/scoreboard")
	p.importQuiz("Aoi\nRen\n")
	p.awaitQuestion(1)
	p.call("r 1o t 2x 1o u")
	p.See(id("undone"))
	p.Miss(id("unsaved"))
	var kept map[string]any
	p.Eval(quizStorage, &kept)
	text, err := json.MarshalIndent(kept, "", "  ")
	rig.Check(t, err)
	golden.Check(t, "testdata/scoreboard-storage-v1.json", string(text)+"\n")

	p = playerAt(p.Kill())
	p.Open(url + "#/scoreboard")
	p.awaitQuestion(4)
	p.call("y")
	p.awaitLog("Aoi,correct ,through Ren,wrong Aoi,correct ")
}

// breakable makes a method of storage throw while broken has its name.
const breakable = `window.broken = "";
for (const [owner, name] of [[Storage.prototype, 'setItem'], [IDBObjectStore.prototype, 'put']]) {
	const sound = owner[name];
	owner[name] = function (...values) {
		if (broken.includes(name)) throw new Error('full');
		return sound.apply(this, values);
	};
}`

func TestAQuizGoesOnWithoutStorageAndSaysSo(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{Preload: breakable})
	p.Open(url + "#/scoreboard")
	p.Eval(`broken = 'setItem put'`, nil)
	p.Type(id("roster"), "A")
	p.awaitText(id("doubts"), "not keeping")
	p.importQuiz("Aoi\nRen\n")
	p.See(id("unsaved"))
	for _, broken := range []string{"put", "setItem"} {
		p.Eval(`broken = ''`, nil)
		p.call("t")
		p.Miss(id("unsaved"))
		p.Eval(`broken = `+literal(broken), nil)
		p.call("t")
		p.See(id("unsaved"))
	}
	p.Await(`(await ` + quizStorage + `).indexedDB.revision === 5`)
	p.Reload() // with localStorage a question behind
	p.awaitQuestion(5)
}
