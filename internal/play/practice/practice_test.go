package practice

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func begin(t *testing.T, config Config) *Match {
	t.Helper()
	config.Name, config.Level = "Aoi", "random"
	m, err := New(config)
	check(t, err)
	return m
}

// choose plays the learner's first legal action.
func choose(t *testing.T, m *Match) {
	t.Helper()
	legal := m.View(Learner).Legal
	if len(legal) == 0 {
		t.Fatal("the match neither waits for the learner nor is over")
	}
	check(t, m.Act(legal[0]))
}

func finish(t *testing.T, m *Match) []peer.Step {
	t.Helper()
	for m.Outcome().Reason == peer.ReasonUnfinished {
		choose(t, m)
	}
	return slices.Clone(m.Recorded().Steps)
}

func TestTheSeedDecidesTheMatch(t *testing.T) {
	play := func(seed Seed) []peer.Step { return finish(t, begin(t, Config{Seed: seed})) }
	if !reflect.DeepEqual(play("maple"), play("maple")) {
		t.Error("one seed gave two matches")
	}
	if reflect.DeepEqual(play("maple"), play("cedar")) {
		t.Error("two seeds gave one match")
	}
}

func TestASeedIsTheSameOnEveryKeyboard(t *testing.T) {
	for want, text := range map[Seed]string{"123": "１２３", "maple": "\u3000ｍａｐｌｅ ", "が": "か\u3099"} {
		if got := SeedOf(text); got != want {
			t.Errorf("SeedOf(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestUndoingDoesNotChangeWhatASeedLeadsTo(t *testing.T) {
	for _, settings := range []game.Settings{{}, {Format: game.FormatZ}} {
		config := Config{Seed: "7", Settings: settings}
		want := finish(t, begin(t, config))

		m := begin(t, config)
		for m.Outcome().Reason == peer.ReasonUnfinished {
			before := m.View(Learner)
			if other := before.Legal[len(before.Legal)-1]; other.Kind != game.Ready {
				check(t, m.Act(other))
				if m.Undo(); !reflect.DeepEqual(m.View(Learner), before) {
					t.Fatalf("%v was not taken back", other)
				}
			}
			choose(t, m)
		}
		if !reflect.DeepEqual(m.Recorded().Steps, want) {
			t.Errorf("%v: the match went otherwise", settings.Format)
		}
	}
}

func TestOnlyChoicesCanBeUndone(t *testing.T) {
	m := begin(t, Config{Seed: "7"})
	check(t, m.Act(game.Action{Kind: game.Ready}))
	steps := len(m.Recorded().Steps)
	if m.Act(game.Action{Kind: game.High}) == nil {
		t.Error("took a call during the draft")
	}
	if m.Undo(); m.CanUndo() || len(m.Recorded().Steps) != steps {
		t.Error("getting ready, or a refused action, counts as a choice")
	}
}

func TestAResignationCanBeUndone(t *testing.T) {
	m := begin(t, Config{Seed: "7"})
	choose(t, m)
	check(t, m.Resign())
	if o := m.Outcome(); o.Reason != peer.ReasonResigned || o.Winner != House {
		t.Errorf("after resigning: %+v", o)
	}
	m.Undo()
	if finish(t, m); m.Outcome().Reason != peer.ReasonPlayed {
		t.Errorf("after playing on: %+v", m.Outcome())
	}
}

func TestAnUnknownLevelIsRefused(t *testing.T) {
	for _, level := range []string{"", "wizard"} {
		if _, err := New(Config{Level: level}); err == nil {
			t.Errorf("took the level %q", level)
		}
	}
}

func TestSeeds(t *testing.T) {
	long := strings.Repeat("葵", maxSeedRunes)
	for want, typed := range map[Seed]string{"42": " 42 ", Seed(long): long + "葵"} {
		if got := SeedOf(typed); got != want {
			t.Errorf("SeedOf(%q) = %q, want %q", typed, got, want)
		}
	}
	if fresh := SeedOf(" "); len(fresh) != 6 {
		t.Errorf("a new seed is %q, want six digits", fresh)
	}
	// Players share seeds, so these may never change. The word's is the start of its SHA-256.
	for seed, want := range map[Seed]uint64{"42": 42, "abc": 0xba7816bf8f01cfea} {
		if got := seed.Number(); got != want {
			t.Errorf("%q deals from %#x, want %#x", seed, got, want)
		}
	}
}
