package game

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/draft"
)

func stateBytes(s State) []byte {
	b, _ := s.AppendBinary(nil)
	return b
}

// Peers hash these bytes. A change here needs a new RulesVersion.
func TestStateBytes(t *testing.T) {
	check := func(state State, want ...string) {
		t.Helper()
		if got, want := fmt.Sprintf("% x", stateBytes(state)), strings.Join(want, " "); got != want {
			t.Errorf("in %v:\n got %s\nwant %s", state.phase, got, want)
		}
	}

	s := offering(t, draft.Ranked)
	s.state.roundOpener = B
	rankings := [2]Action{s.action("rank swap xray leak"), s.action("rank spoof swap trace")}
	s.equal("the answer", s.state.Answer(Answer{Actions: rankings}, nil), nil)
	check(s.state,
		"01 00 00 02",                   // version, format, draft, sets
		"03 ff ff 00",                   // phase, turn, winner, resigned
		"01 01",                         // set, its opener
		"01 02 03 04 05 06",             // offer
		"05 01 04 06 05 03",             // rankings
		"00 00 00 00 00 00",             // inventories
		"00 ff 00",                      // deck, its opener, cards turned
		"00 00 00 00 00 00 00 00 00 00", // face-up cards
		"00 00 00 00",                   // looks
		"00 00 00 00 00",                // action, item, target, step, item used
		"00 00 00 00 00",                // effects
		"00 00 00 00 00",                // sets, scores, pot
	)

	s = deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.state.settings.Draft, s.state.tally.sets = draft.Alternating, [2]int8{0, 1}
	s.give(A, VoidScan, Tarpit, Leak)
	s.give(B, Spoof, Swap, Backdoor)
	s.play(A, "use voidscan, low")
	s.play(B, "low, fold")
	s.play(A, "use tarpit, low")
	s.play(B, "low")
	s.equal("the action", s.state.Apply(B, s.action("use swap void3"), nil), nil)
	s.state.effects.shift.amount = -5
	check(s.state,
		"01 00 01 02",
		"09 01 ff 00",
		"01 00",
		"00 00 00 00 00 00",
		"00 00 00 00 00 00",
		"04 00 00 06 0c 00",
		"01 00 05",
		"05 08 03 06 01 00 00 00 00 00",
		"03 80 00 00",
		"07 05 03 00 01",
		"fb 00 00 00 03",
		"00 01 00 01 01",
	)
}

func TestDifferentStatesHaveDifferentBytes(t *testing.T) {
	seen := map[string]State{}
	forBothFormats(t, 100, func(t *testing.T, m match) {
		m.OnStep = func() {
			key := string(stateBytes(m.state))
			if other, ok := seen[key]; ok && other != m.state {
				t.Fatalf("these share their bytes:\n%+v\n%+v", other, m.state)
			}
			seen[key] = m.state
		}
		m.finish(t)
	})
}

// Old records replay only while every step of these matches stays as it is.
func TestRulesHaveNotChanged(t *testing.T) {
	digest := sha256.New()
	for seed := range uint64(200) {
		table := newTable(t, Settings{Draft: draft.Style(seed % 2)}, seed)
		table.OnStep = func() { digest.Write(stateBytes(table.state)) }
		var chance seededChance
		chance.pcg.Seed(seed, 1)
		for table.state.phase != PhaseOver {
			v := table.View(awaited(table))
			move{v.Seat, v.Legal[chance.IntN(len(v.Legal))]}.apply(t, table)
		}
	}
	const want = "6d47a0983f93d01d746bfe59a0fe607c"
	if got := fmt.Sprintf("%x", digest.Sum(nil)[:16]); got != want {
		t.Errorf("got %s, want %s: if the rules were meant to change, raise RulesVersion", got, want)
	}
}

func TestImpossibleSettingsAreRefused(t *testing.T) {
	for _, settings := range []Settings{{Sets: -1}, {Sets: 4}, {Draft: 2}, {Format: Format(len(formats))}} {
		if _, err := NewTable(settings, 1); err == nil {
			t.Errorf("%+v was accepted", settings)
		}
	}
}
