package execbot

import (
	"encoding/json"
	"testing"
)

// replies maps each to its action in words, or to "" if it is refused.
var replies = map[string]string{
	"high":                   "high",
	"\ufeffUSE Swap void2\r": "use swap void2",
	`{"kind": "fold"}`:       "fold",
	`{"kind":"rank","ranking":["xray","leak","swap"]}`:         "rank xray leak swap",
	`{"kind":"rank","ranking":["xray","leak","swap","trace"]}`: "",
	`{"kind":"high"}{"kind":"low"}`:                            "",
	`{"kind":"high","why":1}`:                                  "",
	`{'kind': 'high'}`:                                         "",
	`{"kind":4}`:                                               "",
	"{}":                                                       "",
	"high low":                                                 "",
	"":                                                         "",
}

func TestParseReply(t *testing.T) {
	for text, want := range replies {
		got, err := parseReply(text)
		if (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%q gave %v, %v; want %q", text, got, err, want)
		}
	}
}

func FuzzParseReply(f *testing.F) {
	for text := range replies {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		action, err := parseReply(text)
		if err != nil {
			return
		}
		object, _ := json.Marshal(action)
		if again, err := parseReply(string(object)); err != nil || again != action {
			t.Errorf("%q gave %s, which gives %v, %v", text, object, again, err)
		}
	})
}
