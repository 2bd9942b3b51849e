package report

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestTextCannotSteerATerminal(t *testing.T) {
	for text, want := range map[string]string{
		"あおい \"C:\\x\" 👩\u200d💻": "あおい \"C:\\x\" 👩\u200d💻",
		"a\x1b[2Jb":              `a\x1b[2Jb`,
		"two\nlines\r":           `two\nlines\r`,
		"\u009b\x9b\x7f":         `\u009b\x9b\x7f`,
		"rlh.\u202eexe":          `rlh.\u202eexe`,
	} {
		var out strings.Builder
		if err := (Printer{Out: &out}).Lines(text); err != nil || out.String() != want+"\n" {
			t.Errorf("%q became %q, %v", text, out.String(), err)
		}
	}
}

func TestJSONCannotSteerATerminal(t *testing.T) {
	const text = "\x1b\x7f\u009b\u202e\U000e0041あ"
	var out strings.Builder
	if err := (Printer{Out: &out}).printJSON(text); err != nil {
		t.Fatal(err)
	}
	if want := `"\u001b\u007f\u009b\u202e\udb40\udc41あ"` + "\n"; out.String() != want {
		t.Errorf("got %q", out.String())
	}
	var back string
	if err := json.Unmarshal([]byte(out.String()), &back); err != nil || back != text {
		t.Errorf("read back %q, %v", back, err)
	}
}

func TestTagsAreShownOnlyInAFlag(t *testing.T) {
	const wales = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
	if got := escape(wales + "a\U000e0067"); got != wales+`a\U000e0067` {
		t.Errorf("got %+q", got)
	}
}
