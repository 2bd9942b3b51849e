package tui

import (
	"reflect"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/play/recorded"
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
		switch action.Kind {
		case game.Use:
			script += strings.Replace(action.String(), action.Item.String(), action.Item.Name(), 1) + "\n"
		case game.Ready:
			script += "ＲＥａｄｙ\u3000\n"
		default:
			script += action.String() + "\n"
		}
	}
	for _, lang := range []string{english, japanese} {
		var out strings.Builder
		match := newMatch(t, "Aoi", 7, settings)
		if err := RunPlain(t.Context(), Config{Venue: Offline(match, keepIn(t.TempDir())), Lang: lang, In: strings.NewReader(script), Out: &out}); err != nil {
			t.Fatal(err)
		}
		text, s := out.String(), newStory(lang)
		if !reflect.DeepEqual(recorded.Recap(match.Recorded().Steps, 0).Events, recorded.Recap(twin.Recorded().Steps, 0).Events) || strings.Count(text, s.say("table.notNow")) != 1 ||
			!strings.HasSuffix(text, "rematch, review, quit\n") || strings.Contains(text, "\x1b") {
			t.Errorf("in %s:\n%s", lang, text)
		}
	}
}

func TestAWaitingPlayerIsToldWhatIsMissing(t *testing.T) {
	var out strings.Builder
	lines, full := &plain{story: newStory(english)}, newModel(nil, english, noPause)
	lines.out.Out = &out
	for _, step := range []struct {
		link.Waiting
		want string
	}{
		{link.Waiting{Online: 1, Opener: "Aoi"}, "Aoi is not back yet"},
		{link.Waiting{Online: 1, Opener: "Aoi", ServerLost: true}, "The server cannot be reached"},
		{link.Waiting{Online: 1}, "http://localhost/#K7QD"},
	} {
		out.Reset()
		n := lobby{"localhost", "K7QD", step.Waiting}
		lines.hear(n)
		lines.hear(n)
		if full.learn(n); strings.Count(out.String(), step.want) != 1 || !strings.Contains(full.render(), step.want) {
			t.Errorf("want %q once in:\n%s\nand in:\n%s", step.want, &out, full.render())
		}
	}
}
