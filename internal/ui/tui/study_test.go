package tui

import (
	"strconv"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/playout"
	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/internal/ui/fit"
	"github.com/logic-highlow/highlow/peer"
)

// study presses keys, and takes in what the drill makes of them.
func (s *sitting) study(keys ...string) string {
	for _, key := range keys {
		s.hit(key)
		for _, n := range s.visit.take() {
			s.tell(n)
		}
	}
	return s.render()
}

func (s *sitting) wantOnScreen(texts ...string) {
	s.t.Helper()
	for _, text := range texts {
		if screen := s.render(); !strings.Contains(screen, text) {
			s.t.Fatalf("there is no %q in\n%s", text, screen)
		}
	}
}

func TestAMatchLeadsToItsReviewAndItsMistakesAndBack(t *testing.T) {
	s := sit(t, newMatch(t, "Aoi", 7, game.Settings{Sets: 1}), english, func(*model) {})
	for s.Result == nil {
		s.take(s.View.Legal[0])
	}
	ending := s.render()
	s.study("v")
	s.wantOnScreen("Aoi’s chance to win", "Aoi: Accuracy", "Retry these mistakes")
	s.study("r", "x", "e", "u")
	s.wantOnScreen("Mistake 1 of", "Find a better move")
	s.study(keysFor(s.model, s.Task.Played)...)
	s.wantOnScreen("Try again")
	s.study(keysFor(s.model, s.behind.review.analysis.Lessons[0].Advice.Best)...)
	s.wantOnScreen("Right!")
	if s.tell(filed{record: "late.hlu"}); !s.isDrill() {
		t.Fatal("news of the match ended the drill")
	}
	s.study("q")
	s.wantOnScreen("late.hlu")
	if s.record = ""; s.leaving || s.render() != ending {
		t.Errorf("it came back to\n%s", s.render())
	}
	s.study("v", "r")
	if s.venue.Do(peer.Command{Kind: peer.CommandRematch}); s.isDrill() || s.View.Phase != game.PhaseReady {
		t.Errorf("a rematch began behind\n%s", s.render())
	}
}

func TestAReviewClosesWithItsMatch(t *testing.T) {
	s := sit(t, newMatch(t, "Aoi", 7, game.Settings{}), english, func(m *model) { m.render() })
	s.study("enter", "x", "y", "v")
	if s.tell(lobby{}); s.overlay != noOverlay {
		t.Error("it is open in the lobby")
	}
}

func TestADecidedSetCanBePlayedOut(t *testing.T) {
	for seed := range 50 {
		s := sit(t, newMatch(t, "Aoi", seed, game.Settings{}), english, func(*model) {})
		for s.Result == nil && !s.offers(playout.Command) {
			s.take(s.View.Default())
		}
		if s.Result == nil {
			s.wantOnScreen("whatever is played", "Play it out")
			if s.hit("o"); s.View.Phase == game.PhasePlay {
				t.Errorf("it led to\n%s", s.render())
			}
			return
		}
	}
	t.Error("no set was decided early")
}

// The coach's words must not push the player's own items off the smallest screen.
func TestAPuzzleAndItsAnswerFitTheScreen(t *testing.T) {
	for seed := range 24 {
		s := &sitting{model: newModel(newVisit(), []string{english, japanese}[seed/2%2], noPause), t: t, look: func(*model) {}}
		begin(must(practice.Puzzles("Aoi", practice.Seed(strconv.Itoa(seed)), game.Format(seed%2))), s.tell)
		for _, key := range []string{"", "a"} {
			s.study(key)
			s.wantOnScreen(fit.Wrap(s.aside().Text, minWidth-2)...)
			for _, item := range append(s.View.Items[0], s.View.Items[1]...) {
				s.wantOnScreen(item.Name())
			}
		}
	}
}
