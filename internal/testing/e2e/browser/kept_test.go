package browser

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// recordKept keeps a practice, a rated match that counted, and one that the club has yet to get.
func recordKept(t *testing.T) string {
	server, url := rig.StartServer(t)
	p := newPlayer(t, Chromium, Options{})
	p.Excuse("net::ERR_")
	p.Open(url + "/")
	p.openPractice(url+"/", "casual", decided(t, 0))
	p.Click(id("play_out"))
	p.See(ending)
	p.visit("/")
	bot := p.meetRatedBot(url, "Ren")
	p.loseToBot()
	bot.Wait(0)
	p.visit("/")
	bot = p.meetRatedBot(url, "Sora")
	p.playUntil(".draft")
	p.See(route("direct"))
	server.Kill()
	p.resignAtTheTable()
	p.visit("/")
	p.Await(`JSON.parse(localStorage['highlow.club/']).unsent`)
	bot.Kill()
	text, err := json.MarshalIndent(p.readStorage().Kept, "", "  ")
	rig.Check(t, err)
	return string(text) + "\n"
}

func TestKeptPracticeAndRatedMatchesOfVersion1StillOpen(t *testing.T) {
	t.Parallel()
	Require(t)
	const path = "testdata/kept-v1.json"
	if golden.Writable(path) {
		golden.Check(t, path, recordKept(t))
	}
	old := storage{Local: map[string]string{}, Slots: []map[string]any{}, Pieces: []piece{}}
	rig.Check(t, json.Unmarshal([]byte(golden.Read(t, path)), &old.Kept))
	old.Local["highlow.club/"] = strings.Replace(golden.Read(t, clubV1), `"unsent":0`, `"unsent":1`, 1)
	url, p := startServer(t), newPlayer(t, Chromium, Options{})
	p.Excuse("status of 4") // this club knows neither the key nor the pairing
	p.Open(url)
	p.writeStorage(old)
	p.Reload()
	p.Await(`!JSON.parse(localStorage['highlow.club/']).unsent`)
	if !p.asked("v1/club/matches") {
		t.Error("the result was not sent")
	}
	for row, verdict := range []string{"valid", "valid", "unsigned"} {
		p.visit("/matches")
		p.Read(".kept .change", "−")
		p.Eval(`$$(`+literal(keptMatch)+`)[`+literal(row)+`].click()`, nil)
		p.See("[data-verdict=" + verdict + "]")
	}
}
