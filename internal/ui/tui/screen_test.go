package tui

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/ui/fit"
	"github.com/logic-highlow/highlow/peer"
)

// wantFit looks at the parts, since render would hide a misfit by cutting it off.
func wantFit(t *testing.T, m *model) {
	t.Helper()
	room := minHeight - chromeHeight
	status, choices := m.prompt()
	body := m.body(minWidth, room)
	if len(body) > room {
		t.Fatalf("the body has %d lines of %d:\n%s", len(body), room, strings.Join(body, "\n"))
	}
	if m.isAtTable() {
		body = slices.Concat(body, m.cardRows(), []string{join(dot, m.flash(), m.effects())})
	}
	for _, line := range append(body, m.header(minWidth), status, choices, m.keyHints()) {
		if lipgloss.Width(line) > minWidth {
			t.Fatalf("too wide: %s", ansi.Strip(line))
		}
	}
}

func TestEveryScreenFits(t *testing.T) {
	if testing.Short() {
		t.Skip("long sweeps are left out with -short")
	}
	for _, lang := range []string{english, japanese} {
		t.Run(lang, func(t *testing.T) {
			t.Parallel()
			for seed := range 8 {
				settings := game.Settings{Sets: 1 + seed/5}
				if seed >= 6 {
					settings = game.Settings{Format: game.FormatZ}
				}
				if seed%2 == 1 {
					settings.Draft = draft.Alternating
				}
				s := sit(t, newMatch(t, "Aoi Takahashi", seed, settings), lang, func(m *model) { wantFit(t, m) })
				for dice := rand.New(rand.NewPCG(uint64(seed), 0)); s.Result == nil; {
					s.take(s.View.Legal[dice.IntN(len(s.View.Legal))])
					if dice.IntN(8) == 0 {
						s.hit("?", "esc", "g", "pgup", "esc", "e", "1", "x", "esc")
					}
				}
				s.hit("r", "q", "esc")
			}
		})
	}
}

func TestAZTableShowsTheLadder(t *testing.T) {
	unseen := []string{
		"◆◆◇◇◇", "Stage 3", "Clear o· 1/2", "Out x· 1/2", "Miss: rest", "RESTING", "OUT  Stage", "CLEARS: counts reset",
		"First refusal: Aoi", "Pushed by Random", "[P] PUSH", "PUSH locked", "Ready for new items?", "Stages: Aoi",
	}
	look := func(m *model) {
		text := ansi.Strip(m.render())
		unseen = slices.DeleteFunc(unseen, func(want string) bool { return strings.Contains(text, want) })
		if strings.Contains(text, "FOLD") || strings.Contains(text, "Pot") || strings.Contains(text, "Set ") {
			t.Fatalf("a word of the other format:\n%s", text)
		}
	}
	for seed := 0; seed < 10 && len(unseen) > 0; seed++ {
		for s := sit(t, newMatch(t, "Aoi", seed, game.Settings{Format: game.FormatZ}), english, look); s.Result == nil; {
			if push := (game.Action{Kind: game.Push}); s.View.Allows(push) && s.View.Base%2 == 0 {
				s.take(push)
			} else {
				s.take(s.View.Default())
			}
		}
	}
	if len(unseen) > 0 {
		t.Errorf("never shown: %q", unseen)
	}
}

func TestTheLongestItemsFitTogether(t *testing.T) {
	for _, lang := range []string{english, japanese} {
		m := newModel(nil, lang, noPause)
		for _, item := range game.Items() {
			if lines := m.itemLines(spaces(draftMarkWidth+4), item, minWidth-1); len(lines) > 2 {
				t.Errorf("%s takes more than two lines: %q", item, lines)
			}
		}
	}
}

func atTable(t *testing.T) *sitting {
	t.Helper()
	s := sit(t, newMatch(t, "Aoi", 5, game.Settings{}), english, func(*model) {})
	for s.View.Phase != game.PhasePlay {
		s.take(s.View.Default())
	}
	return s
}

func TestPracticeHasNoSafetyCodeToExplain(t *testing.T) {
	s := atTable(t)
	s.hit("?")
	if help := s.render(); !strings.Contains(help, "Undo, in practice") || strings.Contains(help, "safety code") {
		t.Errorf("the help reads:\n%s", help)
	}
}

func TestNoWindowOverflows(t *testing.T) {
	s := atTable(t)
	for _, size := range [][2]int{{0, 0}, {1, 1}, {40, 10}, {79, 24}, {80, 23}, {80, 24}, {112, 24}, {300, 90}} {
		s.width, s.height = size[0], size[1]
		text := s.render()
		if lipgloss.Width(text) > s.width || lipgloss.Height(text) > max(s.height, 1) {
			t.Errorf("%v overflows:\n%s", size, text)
		}
		if small := s.width < minWidth || s.height < minHeight; s.width >= 40 && small != strings.Contains(text, "Enlarge") {
			t.Errorf("%v gives the wrong advice:\n%s", size, text)
		}
	}
}

func TestCancelAndUndoLeaveTheTableAsItWas(t *testing.T) {
	s := atTable(t)
	s.venue.ShowAnew() // as an undo shows it, without the last move's flash
	before := s.render()
	use := s.View.Legal[slices.IndexFunc(s.View.Legal, func(a game.Action) bool { return a.Kind == game.Use })]
	for _, keys := range [][]string{{keysFor(s.model, use)[0], "esc"}, {"h", "u"}, {"x", "y", "u"}} {
		last := len(keys) - 1
		if s.hit(keys[:last]...); s.render() == before {
			t.Errorf("%q changed nothing", keys[:last])
		}
		if s.hit(keys[last]); s.render() != before {
			t.Errorf("after %q:\n%s\nwant:\n%s", keys, s.render(), before)
		}
	}
}

func TestASecondItemIsRefusedInEitherLanguage(t *testing.T) {
	for format, key := range map[game.Format]string{game.FormatSets: "sets.itemLimit", game.FormatZ: "z.itemLimit"} {
		s := sit(t, newMatch(t, "Aoi", 5, game.Settings{Format: format}), english, func(*model) {})
		for s.View.Phase != game.PhasePlay || !s.View.ItemUsed {
			action := s.View.Default()
			if i := slices.IndexFunc(s.View.Legal, func(a game.Action) bool { return a.Kind == game.Use }); i >= 0 {
				action = s.View.Legal[i]
			}
			s.take(action)
		}
		for _, press := range []string{"1", "t"} {
			if s.hit(press); !strings.Contains(s.render(), s.say(key)) {
				t.Errorf("after %q, it does not say %q:\n%s", press, s.say(key), s.render())
			}
		}
	}
}

func TestANameCannotSteerTheTerminal(t *testing.T) {
	const name = "\x1b]0;x\a\x1b[2J\u009b1m\r\n\u202eEve"
	wantSafe := func(text string) {
		t.Helper()
		if strings.ContainsAny(sgr.ReplaceAllString(text, ""), "\x1b\a\r\u009b\u202e") {
			t.Fatalf("a control character got through: %q", text)
		}
	}
	var out strings.Builder
	lines := &plain{story: newStory(english)}
	lines.out.Out = &out
	s := sit(t, newMatch(t, "Aoi", 1, game.Settings{Sets: 1}), english, func(*model) {})
	show := s.venue.Show
	s.venue.Show = func(f frame) {
		f.Players[s.them()].Name = name
		show(f)
		lines.hear(f)
		wantSafe(s.render())
	}
	for s.Result == nil {
		s.take(s.View.Default())
	}
	wantSafe(out.String() + join("\n", s.farewell()...))
	if !strings.Contains(s.render(), "Eve") || !strings.Contains(out.String(), "Eve") {
		t.Error("the name was never shown")
	}
}

func TestAnEmojiInANameCutsNothingOff(t *testing.T) {
	for _, name := range []string{"Aoi👍🏽", "👨‍👩‍👧‍👦 Ren", "❤️🇯🇵", strings.Repeat("👍🏽", 12)} {
		s := atTable(t)
		s.Players[0].Name, s.Players[1].Name = name, name
		text := s.render()
		for line := range strings.SplitSeq(text, "\n") {
			if ansi.StringWidth(line) > s.width || ansi.StringWidthWc(line) > s.width {
				t.Errorf("some terminal would cut %q", ansi.Strip(line))
			}
		}
		if strings.Count(ansi.Strip(text), "/11") != 2 {
			t.Errorf("a score is missing:\n%s", text)
		}
	}
}

func TestTheReadyCheckNamesEveryClock(t *testing.T) {
	s := newStory(english)
	s.Settings = peer.Settings{Clock: peer.NoClock, DraftClock: 20}
	if got, want := s.clocksLine(), "Move clock Off · Draft clock 20 s · Ready clock 60 s"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJapaneseKeepsWordsAndStopsWhole(t *testing.T) {
	got := fit.Wrap("次はFOLDでヴォイドを見る。", 8)
	if want := []string{"次はFOLD", "で", "ヴォイド", "を見る。"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got, want := fit.Wrap("山札を見る。", 10), []string{"山札を見", "る。"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
