package game

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/draft"
)

func TestActionsAsWordsAndJSON(t *testing.T) {
	for _, c := range []struct {
		action      Action
		words, json string
	}{
		{Action{Kind: Ready}, "ready", `{"kind":"ready"}`},
		{Action{Kind: Rank, Ranking: draft.Ranking[Item]{XRay, LockIn, Leak}}, "rank xray lockin leak", `{"kind":"rank","ranking":["xray","lockin","leak"]}`},
		{Action{Kind: Pick, Item: VoidScan}, "pick voidscan", `{"kind":"pick","item":"voidscan"}`},
		{Action{Kind: Use, Item: Swap, Target: Void2}, "use swap void2", `{"kind":"use","item":"swap","target":"void2"}`},
		{Action{Kind: Use, Item: Backdoor, Target: XRay.Target()}, "use backdoor xray", `{"kind":"use","item":"backdoor","target":"xray"}`},
	} {
		encoded, err := json.Marshal(c.action)
		if err != nil || c.action.String() != c.words || string(encoded) != c.json {
			t.Errorf("got %q and %s (%v), want %q and %s", c.action, encoded, err, c.words, c.json)
		}
		if got, err := ParseAction("\t" + strings.ToUpper(c.words) + " \r\n"); got != c.action {
			t.Errorf("%q in capitals is read as %v, %v", c.words, got, err)
		}
	}
}

func TestEveryLegalActionRoundTrips(t *testing.T) {
	legal := map[Action]bool{}
	forBothFormats(t, 50, func(t *testing.T, m match) {
		for ; !m.over(); m.step(t) {
			for _, a := range m.View(awaited(m.Table)).Legal {
				legal[a] = true
			}
		}
	})
	for a := range legal {
		if parsed, err := ParseAction(a.String()); parsed != a {
			t.Errorf("%v is read back as %v, %v", a, parsed, err)
		}
		var decoded Action
		encoded, _ := json.Marshal(a)
		if err := json.Unmarshal(encoded, &decoded); decoded != a {
			t.Errorf("%s is read back as %v, %v", encoded, decoded, err)
		}
	}
}

func TestParseActionSaysWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		" ":                   "no action given",
		"hi":                  `unknown action "hi"`,
		"high five":           `"high" takes 0 more words, not 1`,
		"rank xray leak":      `"rank" takes 3 more words, not 2`,
		"use x-ray":           `unknown item "x-ray"`,
		"use swap void4":      `unknown target "void4"`,
		"use swap void1 down": `"use" takes 2 more words, not 3`,
	} {
		if a, err := ParseAction(text); err == nil || err.Error() != want || a != (Action{}) {
			t.Errorf("%q: got %v and %v, want %s", text, a, err, want)
		}
	}
}

func FuzzParseAction(f *testing.F) {
	for _, seed := range []string{"high", "USE swap void2", "rank xray leak spoof", "use backdoor backdoor", "use xray none"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		a, err := ParseAction(text)
		if again, _ := ParseAction(a.String()); err == nil && again != a {
			t.Errorf("%q is %v, which is read back as %v", text, a, again)
		}
	})
}
