package coach

import (
	"math"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/recorded"
	"github.com/logic-highlow/highlow/internal/testing/golden"
)

func publishedMatch(t testing.TB, name string) recorded.Match {
	m, err := recorded.Read(strings.NewReader(golden.Read(t, "../../../peer/testdata/"+name)))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func lookOn(t testing.TB, m recorded.Match) []Chance {
	var o Onlooker
	for i := range m.Steps {
		if err := o.See(m.Steps[i].Views[0].State()); err != nil {
			t.Fatal(err)
		}
	}
	return o.Chances
}

func TestAnOnlookerAgreesWithTheCoachWhileNobodyHasLooked(t *testing.T) {
	for _, name := range []string{"record-v1.hlr", "record-v1-z.hlr"} {
		m := publishedMatch(t, name)
		a, err := Analyze(m)
		if err != nil {
			t.Fatal(err)
		}
		chances, secrets := lookOn(t, m), 0
		for i, got := range chances {
			v, margin := &m.Steps[i].Views[0], 0.03
			if Looked(v.State()) != [2]game.Slots{} {
				secrets, margin = secrets+1, 0.25
			}
			if want := a.Chances[i].Match; v.Phase == game.PhasePlay && math.Abs(got.Match-want) > margin {
				t.Errorf("%s, step %d: %.3f, but the coach says %.3f", name, i, got.Match, want)
			}
		}
		if last := chances[len(chances)-1]; last.For(m.Winner) != 1 || secrets == 0 {
			t.Errorf("%s ends in %+v, with %d steps after a look", name, last, secrets)
		}
	}
}

func BenchmarkOnlooker(b *testing.B) {
	m := publishedMatch(b, "record-v1.hlr")
	for b.Loop() {
		lookOn(b, m)
	}
	b.ReportMetric(float64(len(m.Steps)), "steps")
}
