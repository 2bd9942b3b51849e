package tui

import (
	"reflect"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/game"
)

func TestPlainPlaysAWholeMatch(t *testing.T)  { playPlain(t, game.Settings{}) }
func TestPlainPlaysAWholeZMatch(t *testing.T) { playPlain(t, game.Settings{Format: game.FormatZ}) }

func playPlain(t *testing.T, settings game.Settings) {
	// A twin of the match writes the script.
	twin, script := newMatch(t, "Aoi", 7, settings), "nonsense\n"
	for v := twin.View(0); v.Phase != game.PhaseOver; v = twin.View(0) {
		action := v.Legal[len(v.Legal)-1]
		if err := twin.Act(action); err != nil {
			t.Fatal(err)
		}
		if action.Kind == game.Use {
			script += strings.Replace(action.String(), action.Item.String(), action.Item.Name(), 1) + "\n"
		} else {
			script += action.String() + "\n"
		}
	}
	for _, lang := range []string{english, japanese} {
		var out strings.Builder
		match := newMatch(t, "Aoi", 7, settings)
		if err := RunPlain(t.Context(), Config{Venue: Offline(match), Lang: lang, In: strings.NewReader(script), Out: &out}); err != nil {
			t.Fatal(err)
		}
		text, s := out.String(), newStory(lang)
		if !reflect.DeepEqual(match.Events(), twin.Events()) || strings.Count(text, s.say("table.notNow")) != 1 ||
			!strings.HasSuffix(text, "rematch, quit\n") || strings.Contains(text, "\x1b") {
			t.Errorf("in %s:\n%s", lang, text)
		}
	}
}
