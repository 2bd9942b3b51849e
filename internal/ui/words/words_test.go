package words

import (
	"maps"
	"regexp"
	"slices"
	"testing"
)

var placeholder = regexp.MustCompile(`\{(\w+)\}`)

// placeholders returns their names in order, each once.
func placeholders(text string) (names []string) {
	for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestEveryKeyHasBothLanguages(t *testing.T) {
	for key, text := range catalogue() {
		if text["en"] == "" || text["ja"] == "" || len(text) != 2 {
			t.Errorf("%s has %q", key, map[string]string(text))
		}
	}
}

func TestBothLanguagesTakeTheSameValues(t *testing.T) {
	brace := regexp.MustCompile(`[{}]`)
	for key, text := range catalogue() {
		if en, ja := placeholders(text["en"]), placeholders(text["ja"]); !slices.Equal(en, ja) {
			t.Errorf("%s takes %v in English, and %v in Japanese", key, en, ja)
		}
		for said := range maps.Values(text) {
			if brace.MatchString(placeholder.ReplaceAllString(said, "")) {
				t.Errorf("%s has a stray brace: %q", key, said)
			}
		}
	}
}

func TestSay(t *testing.T) {
	for _, c := range []struct{ lang, key, winner, want string }{
		{"en", "result.bySets", "Aoi", "Aoi beat Ren 2-1"},
		{"ja", "result.bySets", "Aoi", "AoiがRenに勝利（2対1）"},
		{"fr", "result.bySets", "Aoi", "Aoi beat Ren 2-1"},
		{"en", "result.bySets", "{loser} %d {", "{loser} %d { beat Ren 2-1"},
		{"en", "result.bySets", "loser", "loser beat Ren 2-1"},
		{"en", "no.such", "Aoi", ""},
	} {
		if got := Say(c.lang, c.key, "winner", c.winner, "loser", "Ren", "high", 2, "low", 1); got != c.want {
			t.Errorf("%+v gave %q", c, got)
		}
	}
}
