package loadtest

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
	"time"
)

// A Report is the result of a run. A stage that did not begin is nil.
type Report struct {
	Waiting     *Stage    `json:"waiting,omitzero"`
	Pairings    *Stage    `json:"pairings,omitzero"`
	Matches     *Stage    `json:"matches,omitzero"`
	Failures    []Failure `json:"failures"`
	Interrupted bool      `json:"interrupted"`
}

// A Stage is one kind of load.
type Stage struct {
	Asked     int                `json:"asked"`
	Done      int                `json:"done"`
	Failed    int                `json:"failed"`
	Dropped   int                `json:"dropped,omitzero"` // waiting clients, of those done
	Seconds   float64            `json:"seconds"`
	PerSecond float64            `json:"per_second"`
	Latency   map[string]Latency `json:"latency_ms"` // by step
	Paths     map[string]int     `json:"paths,omitzero"`

	mu    sync.Mutex
	times map[string][]time.Duration
}

// A Latency is in milliseconds, over the attempts that succeeded.
type Latency struct {
	P50 float64 `json:"p50"`
	P90 float64 `json:"p90"`
	P99 float64 `json:"p99"`
	Max float64 `json:"max"`
}

const (
	stepJoin    = "join"    // from dialling until the opener waits
	stepPair    = "pair"    // from the joiner's dialling until both are paired
	stepSignal  = "signal"  // for the signals of both sides, one after the other
	stepConnect = "connect" // from pairing to an open pipe
	stepMatch   = "match"   // from dialling until both have left
)

var steps = []string{stepJoin, stepPair, stepSignal, stepConnect, stepMatch}

func (s *Stage) time(step string, took time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.times[step] = append(s.times[step], took)
}

func (s *Stage) count(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err == nil {
		s.Done++
	} else {
		s.Failed++
	}
}

func (s *Stage) drop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Dropped++
}

func (s *Stage) countPath(path string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.Paths == nil {
		s.Paths = map[string]int{}
	}
	s.Paths[path]++
}

func (s *Stage) finish(took time.Duration) {
	s.Seconds = hundredths(took.Seconds())
	s.PerSecond = hundredths(float64(s.Done) / max(took, time.Microsecond).Seconds())
	s.Latency = map[string]Latency{}
	for step, times := range s.times {
		s.Latency[step] = summarize(times)
	}
}

// summarize takes each percentile by its nearest rank.
func summarize(times []time.Duration) Latency {
	slices.Sort(times)
	at := func(percent int) float64 { return hundredths(times[(len(times)*percent-1)/100].Seconds() * 1000) }
	return Latency{at(50), at(90), at(99), at(100)}
}

func hundredths(x float64) float64 { return math.Round(x*100) / 100 }

// Failed returns how many things went wrong.
func (r Report) Failed() (count int) {
	for _, f := range r.Failures {
		count += f.Count
	}
	return count
}

// Lines returns the report in words.
func (r Report) Lines() []string {
	lines := slices.Concat(r.Waiting.lines("waiting clients"), r.Pairings.lines("pairings"), r.Matches.lines("matches"))
	for _, f := range r.Failures {
		lines = append(lines, fmt.Sprintf("%d × %s: %s", f.Count, f.Name, f.Detail), "  hint: "+f.Hint)
	}
	if len(r.Failures) == 0 {
		lines = append(lines, "Nothing was refused or lost.")
	}
	return lines
}

func (s *Stage) lines(what string) []string {
	if s == nil {
		return nil
	}
	title := fmt.Sprintf("%d of %d %s in %.1f s, %.1f a second", s.Done, s.Asked, what, s.Seconds, s.PerSecond)
	for _, path := range slices.Sorted(maps.Keys(s.Paths)) {
		title += fmt.Sprintf("; %d %s", s.Paths[path], path)
	}
	if s.Failed > 0 {
		title += fmt.Sprintf("; %d failed", s.Failed)
	}
	if s.Dropped > 0 {
		title += fmt.Sprintf("; %d dropped later", s.Dropped)
	}
	if untried := s.Asked - s.Done - s.Failed; untried > 0 {
		title += fmt.Sprintf("; %d left undone", untried)
	}
	lines := []string{title}
	if len(s.Latency) > 0 {
		lines = append(lines, fmt.Sprintf("  %-8s%9s%9s%9s%9s", "ms", "median", "90%", "99%", "most"))
	}
	for _, step := range steps {
		if l, ok := s.Latency[step]; ok {
			lines = append(lines, fmt.Sprintf("  %-8s%9.1f%9.1f%9.1f%9.1f", step, l.P50, l.P90, l.P99, l.Max))
		}
	}
	return append(lines, "")
}
