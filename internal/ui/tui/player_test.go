package tui

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/practice"
)

func noPause(frame) time.Duration { return 0 }

func newMatch(t *testing.T, name string, seed int, settings game.Settings) *practice.Match {
	t.Helper()
	match, err := practice.New(practice.Config{Name: name, Level: "random", Seed: practice.Seed(strconv.Itoa(seed)), Settings: settings})
	if err != nil {
		t.Fatal(err)
	}
	return match
}

func keepIn(dir string) Keeper {
	return func(file []byte, _ time.Time) (string, error) {
		return "practice.hlu", os.WriteFile(filepath.Join(dir, "practice.hlu"), file, 0o600)
	}
}

// A sitting is a model at a practice table, with no goroutine between them.
type sitting struct {
	*model
	t     *testing.T
	venue *practice.Sitting
	look  func(*model) // after each key and each frame
}

func sit(t *testing.T, match *practice.Match, lang string, look func(*model)) *sitting {
	s := &sitting{model: newModel(newVisit(), lang, noPause), t: t, look: look}
	s.venue = &practice.Sitting{Match: match, Show: func(f frame) {
		if f.Refused != "" {
			t.Fatal(f.Refused)
		}
		s.tell(f)
	}}
	s.venue.ShowAnew()
	return s
}

func (s *sitting) tell(n news) {
	s.backlog = append(s.backlog, n)
	s.catchUp()
	s.look(s.model)
}

func (s *sitting) hit(keys ...string) {
	s.t.Helper()
	for _, key := range keys {
		s.press(key)
		s.look(s.model)
		for len(s.visit.commands) > 0 {
			s.venue.Do(<-s.visit.commands)
		}
	}
}

func (s *sitting) take(a game.Action) {
	s.t.Helper()
	before := len(s.venue.Recorded().Steps)
	if s.hit(keysFor(s.model, a)...); len(s.venue.Recorded().Steps) == before {
		s.t.Fatalf("the keys for %q did nothing:\n%s", a, s.render())
	}
}

// keysFor returns what a person presses to take an action.
func keysFor(m *model, a game.Action) []string {
	digit := func(i int) string { return strconv.Itoa(i + 1) }
	offered := func(item game.Item) string { return digit(slices.Index(m.View.Offer, item)) }
	switch a.Kind {
	case game.Rank:
		return []string{offered(a.Ranking[0]), offered(a.Ranking[1]), offered(a.Ranking[2]), "enter"}
	case game.Pick:
		return []string{offered(a.Item)}
	case game.Use:
		item := digit(slices.Index(m.View.Items[m.me()], a.Item))
		if a.Target == 0 {
			return []string{item, "enter"}
		}
		return []string{item, digit(slices.Index(m.uses(a.Item), a))}
	case game.Ready:
		return []string{"enter"}
	default:
		return []string{a.String()[:1]}
	}
}
