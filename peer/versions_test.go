package peer

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/record"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
	"github.com/logic-highlow/highlow/internal/testing/nextrules"
)

// Because of that import, the golden records are judged beside later rules.

func underLaterRules(t testing.TB, s Settings) Settings {
	var err error
	if s.Rules, err = game.RulesOf(nextrules.Version); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestLaterRulesPlayAndVerify(t *testing.T) {
	t.Parallel()
	for _, settings := range cheatSettings {
		later, usedNewItem := underLaterRules(t, Settings{Settings: settings}), false
		for seed := uint64(0); !usedNewItem; seed++ {
			if seed > 20 {
				t.Fatalf("%+v: nobody uses the new item", settings)
			}
			d := startDuel(t, seed, later)
			d.chooser()
			d.restart(1)
			d.connect()
			d.playOut()
			if report := d.agreed(); report.Settings != later.WithDefaults() {
				t.Fatalf("the record names %+v", report.Settings)
			}
			_, steps, _ := Replay(bytes.NewReader(d.sides[0].saved.Record))
			usedNewItem = slices.ContainsFunc(steps, func(s Step) bool {
				return slices.Contains([]string{s.Actions[0].String(), s.Actions[1].String()}, "use "+nextrules.Item)
			})
		}
	}
}

func TestEveryVerdictIsReachedUnderLaterRules(t *testing.T) {
	t.Parallel()
	for i, recipe := range recordRecipes() {
		report := mustVerify(t, recipe.make(newRogue(t, 1, underLaterRules(t, oneSet), game.Seat(i%2))))
		if p := (publishedRecord{}).judged(report); !strings.HasPrefix(recipe.name, string(p.Verdict)+"-"+p.Rule) {
			t.Errorf("%s is %s: %s", recipe.name, report.Verdict, report.Detail)
		}
	}
}

func TestPlayersOfDifferentRulesAreBothToldWhy(t *testing.T) {
	t.Parallel()
	d := newDuel(t, 1, oneSet)
	d.sides[1].saved.Pairing.Settings = underLaterRules(t, oneSet)
	d.restart(1)
	d.connect()
	d.deliverAll()
	for seat, want := range []string{
		fmt.Sprintf("rules %d, and this player 1 and 1, so this player needs a newer version", nextrules.Version),
		fmt.Sprintf("rules 1, and this player 1 and %d, so the opponent needs a newer version", nextrules.Version),
	} {
		if s := d.sides[seat]; !errors.Is(s.last.Err, ErrIncompatible) || !strings.HasSuffix(s.last.Err.Error(), want) || len(s.saved.Record) > 0 {
			t.Errorf("seat %d: %v", seat, s.last.Err)
		}
	}
}

func TestARecordOfALaterVersionIsUnsupported(t *testing.T) {
	t.Parallel()
	d := newDuel(t, 1, oneSet)
	hellos := func(changes ...func(*wire.Hello)) []byte {
		var frames [][]byte
		for seat, change := range changes {
			h := d.sides[seat].hello.Hello
			change(&h)
			frames = append(frames, wire.Sign(&h, d.sides[seat].key, digest.Hash{}).Bytes())
		}
		return fileOf(frames)
	}
	rules := func(h *wire.Hello) { h.Rules, h.Format = nextrules.Version+1, "blitz" }
	protocol := func(h *wire.Hello) { h.Protocol++ }
	noRules := func(h *wire.Hello) { h.Rules = 0 }
	noProtocol := func(h *wire.Hello) { h.Protocol = 0 }
	forged := func(h *wire.Hello) { rules(h); h.Key[0]++ }
	for name, c := range map[string]struct {
		file []byte
		want Verdict
	}{
		"later rules":            {hellos(rules, rules), Unsupported},
		"later rules, cut short": {hellos(rules), Unsupported},
		"a later protocol":       {hellos(protocol, protocol), Unsupported},
		"a later header":         {[]byte("highlow record 12\n" + strings.Repeat("?", record.MaxSize)), Unsupported},
		"one later hello":        {hellos(rules, func(*wire.Hello) {}), Corrupt},
		"later rules, unsigned":  {hellos(forged, forged), Corrupt},
		"rules 0":                {hellos(noRules, noRules), Corrupt},
		"protocol 0":             {hellos(noProtocol, noProtocol), Corrupt},
		"header 0":               {[]byte("highlow record 0\n"), Corrupt},
		"a header of no number":  {[]byte("highlow record 2b\n"), Corrupt},
	} {
		report, steps, err := Replay(bytes.NewReader(c.file))
		if err != nil || report.Verdict != c.want || report.Winner != game.Nobody || len(steps) > 0 || strings.Contains(report.Detail, "upgrade") != (c.want == Unsupported) {
			t.Errorf("%s: %s: %s, %v", name, report.Verdict, report.Detail, err)
		}
	}
}
