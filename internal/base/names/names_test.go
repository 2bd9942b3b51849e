package names_test

import (
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/base/names"
)

const (
	fallback  = "Guest"
	astronaut = "👩\u200d🚀"
)

var longest = strings.Repeat("葵", names.MaxRunes)

var cleaned = map[string]string{
	"Aoi":                     "Aoi",
	"山田\u3000葵":               "山田 葵",
	" Aoi \t\r\n Ren ":        "Aoi Ren",
	"か\u3099く":                "がく",
	"e\u200b\u0301":           "é",
	astronaut:                 astronaut,
	"\x1b[2JAoi":              "[2JAoi",
	"Aoi\u202eneR":            "AoineR",
	"A\xffoi":                 "Aoi",
	longest + "蓮":             longest,
	longest[len("葵"):] + " 蓮": longest[len("葵"):],
	"":                        fallback,
	" \u200b\u200d ":          fallback,
	"\u3164":                  fallback, // a letter, but blank
	"\u0301":                  fallback,
}

func TestClean(t *testing.T) {
	for typed, want := range cleaned {
		if got := names.Clean(typed, fallback); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func TestValid(t *testing.T) {
	for _, name := range []string{"A", "Aoi Ren", longest, astronaut, "❤\ufe0f"} {
		if !names.Valid(name) {
			t.Errorf("%q is refused", name)
		}
	}
	for _, name := range []string{
		"", longest + "x", "A\xff", "A\x00", "A\n", "A\x1b", "A\x7f", "A\u009b", "A\u061c",
		"A\u200b", "A\u200f", "A\u2028", "A\u202e", "A\u2066", "A\ufeff", "A\ufff9",
	} {
		if names.Valid(name) {
			t.Errorf("%q is accepted", name)
		}
	}
}

func FuzzCleanGivesAValidNameThatStaysClean(f *testing.F) {
	for typed := range cleaned {
		f.Add(typed)
	}
	for _, character := range wholeCharacters {
		f.Add(character + longest[:60] + character)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		name := names.Clean(typed, fallback)
		if again := names.Clean(name, fallback); !names.Valid(name) || again != name {
			t.Errorf("%q is cleaned to %q, and then to %q", typed, name, again)
		}
	})
}

const scotland = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"

var wholeCharacters = []string{
	astronaut, scotland, "🇯🇵", "👍🏽", "❤\ufe0f", "1\ufe0f\u20e3", "🏳\ufe0f\u200d🌈", "👨\u200d👩\u200d👧\u200d👦",
	"葛\U000e0100", "\U0001fae9", "कि", "ကျော်",
}

func TestCharactersAreKeptOrCutWhole(t *testing.T) {
	for _, character := range wholeCharacters {
		room := names.MaxRunes - len([]rune(character))
		fits, full := strings.Repeat("a", room)+character, strings.Repeat("a", room+1)
		for typed, want := range map[string]string{character: character, fits: fits, "a" + fits: full} {
			if got := names.Clean(typed, fallback); got != want {
				t.Errorf("%+q: got %+q, want %+q", typed, got, want)
			}
		}
	}
}

func TestNothingHidesInANameOrTowersOverIt(t *testing.T) {
	for typed, want := range map[string]string{
		"\u2800\u2800":                           fallback,
		"\uffa0\u115f\ufe0f":                     fallback,
		scotland[len("🏴"):]:                      fallback,
		"A\u00ado\u3164i\U000e0078":              "Aoi",
		"\u0301\u200dAoi \u0301Ren":              "Aoi Ren",
		"x" + strings.Repeat("\u0300", 100):      "x\u0300\u0300\u0300\u0300",
		"x" + strings.Repeat("\u0300\u200c", 10): "x\u0300\u200c\u0300\u200c",
	} {
		if got := names.Clean(typed, fallback); got != want {
			t.Errorf("%+q: got %+q, want %+q", typed, got, want)
		}
	}
}
