package game

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/draft"
)

// The page and bots in other languages read these fields.
func TestViewAsJSON(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, Trace)
	s.give(B, Spoof)
	s.play(A, "high, low")
	s.View(A)
	s.play(A, "use trace")
	got, err := json.Marshal(s.View(A))
	s.equal("the error", err, nil)

	const hidden = `{"card":0,"face_up":false,"spied":false}`
	s.equal("the view", string(got), strings.Join(strings.Fields(`{
		"seat":0, "settings":{"sets":2}, "phase":"play", "turn":0, "sealed":[false,false], "winner":-1,
		"set_number":1, "deck_number":1, "set_opener":0, "deck_opener":0,"tie_winner":1, "sets":[0,0], "score":[0,0], "pot":2,
		"base":3, "pivot":3, "discards":[5,8],
		"deck":[`+hidden+`,`+hidden+`,{"card":9,"face_up":false,"spied":false},{"card":4,"face_up":false,"spied":false}],
		"void":[`+hidden+`,`+hidden+`,`+hidden+`],
		"unknown":[1,2,6,7,10], "odds":{"high":0.6,"low":0.4},
		"offer":[], "items":[[],["spoof"]], "item_used":true, "effects":[],
		"legal":[{"kind":"high"},{"kind":"low"},{"kind":"fold"}],
		"events":[
			{"kind":"acted","seat":0,"action":{"kind":"use","item":"trace"}},
			{"kind":"saw","seat":0,"slots":[5,6],"cards":[0,0,0,0,0,9,4,0,0,0]},
			{"kind":"looked","seat":0,"slots":[5,6]}
		]
	}`), ""))
}

func TestEveryViewEncodesWithoutANull(t *testing.T) {
	forBothFormats(t, 4, func(t *testing.T, m match) {
		m.OnStep = func() {
			if encoded, err := json.Marshal(m.View(A)); err != nil || strings.Contains(string(encoded), "null") {
				t.Fatalf("got %s, %v", encoded, err)
			}
		}
		m.finish(t)
	})
}

func TestSettingsRoundTripAsJSON(t *testing.T) {
	for text, want := range map[string]Settings{
		`{}`:                               {},
		`{"draft":"alternating","sets":3}`: {Draft: draft.Alternating, Sets: 3},
	} {
		var decoded Settings
		err := json.Unmarshal([]byte(text), &decoded)
		if encoded, _ := json.Marshal(want); err != nil || decoded != want || string(encoded) != text {
			t.Errorf("%s is read as %+v (%v), and %+v written as %s", text, decoded, err, want, encoded)
		}
	}
}
