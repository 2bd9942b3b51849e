package master

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/expert"
	"github.com/logic-highlow/highlow/internal/play/master/values"
	"github.com/logic-highlow/highlow/internal/play/model"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// selfPlay shows each choice before it is made. The seed also picks the format and the draft.
func selfPlay(seed uint64, weigh func(*Mind, *game.View, *game.Table) *Opinion) {
	table := must(game.NewTable(game.Settings{Format: game.Format(seed / 2 % 2), Draft: draft.Style(seed % 2)}, seed))
	minds, rng := [2]*Mind{must(Learned()).NewMind(), must(Learned()).NewMind()}, rand.New(rand.NewPCG(seed, 0))
	for table.Awaits(0) || table.Awaits(1) {
		seat := game.Seat(0)
		if !table.Awaits(seat) {
			seat = 1
		}
		v := table.View(seat)
		minds[seat].Observe(&v)
		must(0, table.Apply(seat, weigh(minds[seat], &v, table).Choose(rng)))
	}
}

func TestTheFileIsSmallAndBelongsToItsRules(t *testing.T) {
	file := must(values.Files.ReadFile(values.Name(model.Rules)))
	if len(file) > 300_000 || !bytes.Equal(must(Parse(file)).File()[:len(header)+16], file[:len(header)+16]) {
		t.Errorf("its %d bytes are too many, or are read wrongly", len(file))
	}
	flipped, foreign := bytes.Clone(file), bytes.Clone(file[:len(file)-sha256.Size])
	flipped[len(file)/2]++
	foreign[len(header)-1]++
	sum := sha256.Sum256(foreign)
	for name, bad := range map[string][]byte{"empty": nil, "cut": file[:1000], "flipped": flipped, "foreign": append(foreign, sum[:]...)} {
		if Supply(bad) == nil {
			t.Errorf("the %s file was taken", name)
		}
	}
}

func TestAViewAsJSONIsAllThatItNeeds(t *testing.T) {
	for seed := range uint64(4) {
		readers := [2]*Mind{must(Learned()).NewMind(), must(Learned()).NewMind()}
		selfPlay(seed, func(m *Mind, v *game.View, _ *game.Table) *Opinion {
			var read game.View
			must(0, json.Unmarshal(must(json.Marshal(v)), &read))
			readers[v.Seat].Observe(&read)
			o := m.Weigh(v)
			if got := readers[v.Seat].Weigh(&read); !slices.Equal(got.Ratings, o.Ratings) || slices.Min(o.Ratings) < 0 || !(slices.Max(o.Ratings) < 1+alike) {
				t.Fatalf("seed %d: %v, and from JSON %v", seed, o.Ratings, got.Ratings)
			}
			return o
		})
	}
}

func TestWhatIsExactAgreesWithTheExpert(t *testing.T) {
	var compared int
	for seed := range uint64(30) {
		selfPlay(4*seed, func(m *Mind, v *game.View, _ *game.Table) *Opinion {
			m.Care = Care{}
			o := m.Weigh(v)
			if last := len(v.Legal) - 1; v.Legal[last].Kind == game.Use {
				o.Ratings[last] = 2 // so that the items are soon gone
			}
			if expert.Exact(*v) {
				compared++
				if want := expert.Rate(*v); !o.Exact || !slices.EqualFunc(o.Ratings, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
					t.Fatalf("seed %d: got %v, want %v", 4*seed, o.Ratings, want)
				}
			}
			return o
		})
	}
	if compared < 20 {
		t.Errorf("only %d choices were exact", compared)
	}
}

func TestReadingTheOpponentForetellsTheNextCardBetter(t *testing.T) {
	var read, flat float64 // squared errors
	for seed := range uint64(60) {
		selfPlay(seed, func(m *Mind, v *game.View, table *game.Table) *Opinion {
			m.Care = Care{}
			o := m.Weigh(v)
			if v.Phase == game.PhasePlay && o.Outlook.HasRead() {
				var high float64
				if float64(table.Cards()[game.DeckSize-len(v.Deck)]) > v.Pivot {
					high = 1
				}
				read, flat = read+(o.Outlook.High()-high)*(o.Outlook.High()-high), flat+(v.Odds.High-high)*(v.Odds.High-high)
			}
			return o
		})
	}
	if !(read < 0.97*flat) {
		t.Errorf("the errors come to %.1f, and without reading to %.1f", read, flat)
	}
}

// BenchmarkChoice plays matches. Its cold figure is the slowest choice while tables are still to fill.
func BenchmarkChoice(b *testing.B) {
	var times []time.Duration
	timed := func(m *Mind, v *game.View, _ *game.Table) *Opinion {
		began := time.Now()
		o := m.Weigh(v)
		times = append(times, time.Since(began))
		return o
	}
	for seed := range uint64(8) {
		selfPlay(seed, timed)
	}
	cold := slices.Max(times)
	times = nil
	for seed := uint64(8); b.Loop(); seed++ {
		selfPlay(seed, timed)
	}
	slices.Sort(times)
	b.ReportMetric(cold.Seconds()*1000, "ms-cold")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "ms-median")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "ms-slowest")
}
