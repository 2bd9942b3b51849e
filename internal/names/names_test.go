package names_test

import (
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/names"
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
	f.Fuzz(func(t *testing.T, typed string) {
		name := names.Clean(typed, fallback)
		if again := names.Clean(name, fallback); !names.Valid(name) || again != name {
			t.Errorf("%q is cleaned to %q, and then to %q", typed, name, again)
		}
	})
}
