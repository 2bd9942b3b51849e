package engine

import (
	"encoding/json"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/logic-highlow/highlow/internal/testing/golden"
)

// talk gives a new engine a message for each line, which has its type, a space and its
// JSON. It returns the last answer of each type. Only the page's own matches are started.
func talk(t *testing.T, match int, lines string, file []byte) map[string]string {
	last := map[string]string{}
	e := New(func(m Message) {
		if last[m.Type] = string(m.JSON); m.JSON != nil && !json.Valid(m.JSON) {
			t.Errorf("its %s is %q", m.Type, m.JSON)
		}
	})
	for line := range strings.Lines(lines) {
		if kind, body, _ := strings.Cut(line, " "); match == 0 || kind != "play" && kind != "watch" {
			e.Receive(Message{Type: kind, Match: match, JSON: []byte(body), Bytes: file})
		}
	}
	return last
}

// Whatever a practice began from and was told, what it has stored leads back to it.
func FuzzPractice(f *testing.F) {
	const ready, call = "\n" + `command {"kind":"act","action":{"kind":"ready"}}`, "\n" + `command {"kind":"act","action":{"kind":"high"}}`
	f.Add("practise " + strings.TrimSpace(golden.Read(f, "testdata/practice-v1.json")) + call + "\ncommand {\"kind\":\"undo\"}\nrecord")
	f.Add(`practise {"seed":"5","level":"random","settings":{"format":"z","draft":"alternating"}}` + ready + "\ncommand {\"kind\":\"resign\"}\nreview")
	f.Add(`practise {"guided":true,"level":"random"}` + call + "\ncommand {\"kind\":\"resign\"}\ncommand {\"kind\":\"rematch\"}\nleave")
	f.Add(`drill {"seed":"5","format":"sets","lesson":0}` + call)
	f.Fuzz(func(t *testing.T, lines string) {
		if stored := talk(t, 1, lines, nil)["store_practice"]; stored != "" {
			if again := talk(t, 1, "practise "+stored, nil); again["store_practice"] != stored {
				t.Errorf("%s comes back as %s %s", stored, again["store_practice"], again["failure"])
			}
		}
	})
}

// Whatever the page asks to play or watch, and its sockets then bring, the engine refuses
// at once or ends when it is left, with all its sockets closed.
func FuzzOnline(f *testing.F) {
	const opened, from = "\nsocket_opened\nsocket_message ", `{"server":"http://localhost","key":"AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=",`
	const saved = `"saved":{"search":{"room":"K7QD"},"saved":{"version":1,"name":"Aoi","secret":"hIBxBuFg+wuS/ODWPZi1dVRkEhGUAE56v9DfkvqqIFA=","pairing":{"seat":1,"ticket":"t"}}}`
	f.Add(false, from+`"search":{"name":"Aoi","rated":true,"settings":{"format":"z"}},"client":"c"}`+opened+`"{\"type\":\"waiting\"}"`)
	f.Add(false, from+saved+`,"clocks":"{}","relayOnly":true}`+opened+`"{\"type\":\"error\",\"code\":\"bad_ticket\"}"`)
	f.Add(false, from+saved+`,"savedKey":"AA==","search":{"room":"K7QD","existing":true}}`+opened+`"{\"type\":\"waiting\"}"`+"\nsocket_closed")
	f.Add(true, from+`"match":"`+strings.Repeat("3f9a", 16)+`"}`+opened+`"{\"type\":\"service\",\"data\":{}}"`+"\nchances\nreview")
	f.Fuzz(func(t *testing.T, watching bool, lines string) {
		synctest.Test(t, func(t *testing.T) {
			var mu sync.Mutex
			var latest int
			open, told := map[int]bool{}, map[string]int{}
			e := New(func(m Message) {
				mu.Lock()
				defer mu.Unlock()
				switch told[m.Type]++; m.Type {
				case "open_socket", "open_channel":
					latest, open[m.ID] = m.ID, true
				case "close":
					delete(open, m.ID)
				}
			})
			tell := func(kind, body string) {
				e.Receive(Message{Type: kind, Match: 1, ID: latest, JSON: []byte(body)})
				synctest.Wait()
			}
			request, rest, _ := strings.Cut(lines, "\n")
			if tell(map[bool]string{false: "play", true: "watch"}[watching], request); len(e.matches) == 0 {
				if told["failure"] != 1 || len(open) > 0 {
					t.Errorf("it refuses with %v", told)
				}
				return
			}
			for line := range strings.SplitSeq(rest, "\n") {
				if kind, body, _ := strings.Cut(line, " "); len(e.matches) > 0 {
					tell(kind, body)
				}
			}
			tell("leave", "")
			time.Sleep(time.Hour)
			if synctest.Wait(); told["ended"] != 1 || len(open) > 0 {
				t.Errorf("it has told %v, and leaves %v open", told, open)
			}
		})
	})
}

// The page awaits each question, so it gets either a reply or a failure.
func FuzzQuestion(f *testing.F) {
	record := []byte(golden.Read(f, "../../../peer/testdata/forfeit-v1.hlr"))
	const seed = `"AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8="`
	for _, line := range []string{
		`prove {"seed":` + seed + `,"challenge":"c","host":"h"}`, `recover {"text":"ABCD-EFGH"}`, `parse_invitation {"text":"a.example/#K7QD"}`,
		`review_record {"seat":1,"keys":[` + seed + `],"result":{"winner":0,"reason":"abandoned","cause":"x"}}`, `score_record {"seat":-1,"ruling":"x"}`,
		`progress {"scores":[{"decisions":9,"accuracy":80},{"decisions":0,"accuracy":-1}]}`,
		`scoreboard {"do":"start","text":"Aoi\nRen","stages":""}`, `scoreboard {"do":"add","saved":"player,result\nAoi,correct\n","player":"Aoi","result":"wrong"}`,
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		line, _, _ = strings.Cut(line, "\n")
		if answers := talk(t, 0, line+"\n", record); len(answers) != 1 {
			t.Errorf("it answers %v", answers)
		}
	})
}
