package peer

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/reserve"
)

var (
	simulatedSeeds = flag.Uint64("seeds", 300, "how many matches TestSimulation plays")
	simulatedFrom  = flag.Uint64("from", 0, "the seed of the first of them")
	simulatedSeed  = flag.Int64("seed", -1, "the one match that TestSimulation plays, and tells")
)

// simulatedSettings are dealt out to the seeds in turn. Most are short matches,
// as a second set takes time and brings few new kinds of message.
func simulatedSettings() []Settings {
	ranked, alternating := game.Settings{Sets: 1}, game.Settings{Sets: 1, Draft: draft.Alternating}
	return []Settings{
		{Settings: ranked},
		{Settings: alternating},
		{Settings: ranked, Clock: NoClock, DraftClock: NoClock, ReadyClock: NoClock},
		{Settings: alternating, Clock: 5, DraftClock: 5, ReadyClock: 5},
		{Settings: ranked, Clock: 300, ReadyClock: NoClock},
		{Settings: ranked, Clock: 10},
		{},
	}
}

func TestSimulation(t *testing.T) {
	t.Parallel()
	first, count := *simulatedFrom, *simulatedSeeds
	switch {
	case *simulatedSeed >= 0:
		first, count = uint64(*simulatedSeed), 1
	case testing.Short():
		count = 10
	}
	happened := map[string]int{}
	for seed := first; seed < first+count; seed++ {
		w := simulate(t, seed, count == 1)
		for what, n := range w.happened {
			happened[what] += n
		}
		if (seed+1)%1000 == 0 {
			t.Logf("%d seeds", seed+1)
		}
	}
	for _, what := range slices.Sorted(maps.Keys(happened)) {
		t.Logf("%8d %s", happened[what], what)
	}
	wanted := []string{
		"tears a write", "repeats a frame", "drops the pipe", "lapses", "emote", "resign", "quits", "offline", "crashed", "asleep",
		"server restarts", "cluster splits", "is ruled the winner: forfeit", "is ruled the winner: played", "is ruled the winner: resigned",
		"ends played", "ends resigned", "ends by forfeit", "ends apart, without a referee",
	}
	for _, lie := range allLies() {
		wanted = append(wanted, string(lie))
	}
	for _, what := range wanted {
		if count >= 300 && happened[what] == 0 {
			t.Errorf("never simulated: %s", what)
		}
	}
}

func TestSimulatedSeedRepeats(t *testing.T) {
	t.Parallel()
	trace := func(seed uint64) []byte { return simulate(t, seed, false).trace.Sum(nil) }
	var before []byte
	for seed := range uint64(4) {
		once := trace(seed)
		if !bytes.Equal(once, trace(seed)) || bytes.Equal(once, before) {
			t.Errorf("seed %d does not decide what happens", seed)
		}
		before = once
	}
}

func simulate(t *testing.T, seed uint64, verbose bool) *world {
	passed := false
	defer func() { // after a panic too
		if !passed {
			t.Errorf("seed %d failed; repeat it with: go test ./peer -v -run 'TestSimulation$' -seed %[1]d", seed)
		}
	}()
	w := newWorld(t, seed)
	w.verbose = verbose
	w.run()
	ending, err := w.judge()
	if passed = err == nil; !passed {
		t.Error(err)
	}
	w.happened["ends "+ending]++
	return w
}

// judge checks how the two sessions ended, and names the ending.
func (w *world) judge() (string, error) {
	var results [2]Result
	var reports [2]Report
	for seat, s := range w.sides {
		results[seat], reports[seat] = s.Result(), mustVerify(w.t, s.saved.Record)
		result, report := results[seat], reports[seat]
		switch err := s.last.Err; {
		case err != nil && !errors.Is(err, ErrNoOpponent):
			return "", fmt.Errorf("seat %d stopped: %w", seat, err)
		case result.Reason == ReasonCheat || report.Verdict == Cheat || report.Verdict == Corrupt:
			return "", fmt.Errorf("seat %d has the result %s, and the record %s: %s", seat, result.Reason, report.Verdict, report.Detail)
		case !bytes.Equal(result.Record, s.saved.Record):
			return "", fmt.Errorf("seat %d stored another record than the one in its result", seat)
		case report.Verdict == Valid && !sameOutcome(result.Outcome, report.Outcome):
			return "", fmt.Errorf("seat %d says %+v, and its record %+v", seat, result.Outcome, report.Outcome)
		}
	}
	if err := w.oneHistory(); err != nil {
		return "", err
	}
	a, b := results[0], results[1]
	proved := [2]bool{reports[0].Verdict == Valid, reports[1].Verdict == Valid}
	var ending string
	var err error
	switch {
	case proved[0] && proved[1] && sameOutcome(a.Outcome, b.Outcome):
		ending = string(a.Reason)
	case proved[0] && proved[1]:
		err = errors.New("two valid records disagree")
	case w.cluster.pairing == nil:
		ending, err = w.judgeAlone(results)
	default:
		ending, err = w.judgeRefereed(results, proved)
	}
	if err != nil {
		return "", fmt.Errorf("%w: seat 0 has winner %d (%s), and seat 1 has %d (%s)", err, a.Winner, a.Reason, b.Winner, b.Reason)
	}
	return ending, nil
}

func (w *world) judgeAlone(results [2]Result) (string, error) {
	switch a, b := results[0], results[1]; {
	case !w.downtime.outlasted() && !w.hosts[0].quit && !w.hosts[1].quit:
		return "", fmt.Errorf("they part after an outage of only %v", w.downtime.worst)
	case a.Winner != 0 || b.Winner != 1:
		return "apart, without a referee", w.stayersHaveResults(results)
	case (a.Reason == ReasonAbandoned) != (b.Reason == ReasonAbandoned):
		// A winner whose last seed never arrived looks just like a cheat that
		// keeps it back. Its own record settles the matter.
		return "with a proof undelivered, without a referee", nil
	}
	return "", errors.New("both claim the win")
}

func (w *world) judgeRefereed(results [2]Result, proved [2]bool) (string, error) {
	// A seat has won if it says so, or if it could show a ruling that does.
	won := [2]bool{results[0].Winner == 0, results[1].Winner == 1}
	for _, r := range w.cluster.rulings {
		if r.Winner == w.liar.seat && r.Winner != game.Nobody && results[r.Winner].Refereed {
			won[r.Winner] = true
		}
	}
	switch {
	case won[0] && won[1] && proved[0] != proved[1]:
		return w.judgeOverturned(game.Seat(slices.Index(proved[:], true)))
	case won[0] && won[1]:
		return "", errors.New("both claim the win")
	case results[0].Reason == ReasonAbandoned || results[1].Reason == ReasonAbandoned:
		return "by forfeit", w.stayersHaveResults(results)
	case results[0].Match == "" && results[1].Match == "":
		return "before the peers met", nil
	case results[0].Winner == game.Nobody && results[1].Winner == game.Nobody:
		return "without a winner", w.stayersHaveResults(results)
	}
	return "with one record unfinished", w.stayersHaveResults(results)
}

// judgeOverturned is for a winner that was out of reach with its proof until it had
// forfeited. The loser has left with the forfeit, and the proof must replace it.
func (w *world) judgeOverturned(winner game.Seat) (string, error) {
	if h := &w.hosts[winner]; h.lost == 0 && !h.quit && winner != w.liar.seat && w.cluster.outages == 0 {
		return "", errors.New("a winner that was never away was counted out")
	}
	s, d := w.sides[winner], w.cluster.newDesk(w.now, false)
	d.Arrive(winner, w.now)
	s.referee.wanted, s.referee.line, s.out = true, line{online: true}, output{}
	s.report()
	for _, message := range s.out.Referee {
		d.Hear(winner, message, w.now)
	}
	d.Tick(w.now.Add(reserve.Patience))
	if rulings := d.Flush().Rulings; len(rulings) != 1 || rulings[0].Winner != winner || !rulings[0].Proven {
		return "", fmt.Errorf("the winner's proof gets the rulings %+v", rulings)
	}
	return "with a forfeit that a proof overturns", nil
}

// stayersHaveResults checks that whoever stayed was told how the match ended, and was
// denied a winner only where one could not be known.
func (w *world) stayersHaveResults(results [2]Result) error {
	for seat := range game.Seat(2) {
		s, h, r := w.sides[seat], &w.hosts[seat], results[seat]
		hadMet := func(who game.Seat) bool { return s.ledger.View().Chains[who][:s.referee.ruling.Messages[who]].HasMet() }
		switch {
		case h.quit || seat == w.liar.seat || s.last.Err != nil:
		case s.result == nil:
			return fmt.Errorf("seat %d has no result", seat)
		case r.Winner != game.Nobody:
		case r.Refereed && (!hadMet(0) || !hadMet(1)):
			w.happened["is aborted at the first ready check"]++
		case !s.unsure():
			return fmt.Errorf("seat %d stayed, and was denied a winner", seat)
		case w.cluster.pairing != nil && w.cluster.outages == 0:
			return fmt.Errorf("seat %d was denied a winner by a referee that forgot nothing", seat)
		}
	}
	return nil
}

// oneHistory checks that neither seat holds a message that its author disowns.
func (w *world) oneHistory() error {
	for seat, s := range w.sides {
		other := w.sides[1-seat].ledger
		if other == nil {
			continue
		}
		for _, m := range other.View().Chains[seat] {
			if s.ledger == nil || !s.ledger.View().Chains[seat].Holds(m) {
				return fmt.Errorf("seat %d sent a message %d that it did not keep", seat, m.Number)
			}
		}
	}
	return nil
}

// downtime measures how long mishaps have held up one message.
type downtime struct {
	stage          int // that both peers were last seen in
	since          time.Time
	before, during time.Duration // that stage; its message may have been owed before both knew
	worst, total   time.Duration
	shortDeadline  time.Duration // set if a peer left by a shorter one than grace
}

func (d *downtime) pass(w *world, span time.Duration) {
	working := w.linked
	for seat, s := range w.sides {
		working = working && w.hosts[seat].trouble == "" && w.hosts[seat].sent != nil && s.handshake.proved()
	}
	switch a, b := w.sides[0].ledger, w.sides[1].ledger; {
	case w.hosts[0].gone || w.hosts[1].gone:
	case !working:
		d.add(span)
	case a.View().Wait == b.View().Wait && a.View().Wait != d.stage:
		d.stage, d.since, d.before, d.during = a.View().Wait, w.now, d.during, 0
	}
}

// stopClock counts the time thought so far as lost, as it is if the clock ends
// before the peer is running again.
func (d *downtime) stopClock(w *world) {
	if !d.since.IsZero() && !w.hosts[0].gone && !w.hosts[1].gone {
		d.add(max(0, w.now.Sub(d.since)-d.during))
	}
}

func (d *downtime) add(span time.Duration) {
	d.during, d.total = d.during+span, d.total+span
	d.worst = max(d.worst, d.before+d.during)
}

func (d *downtime) leave(s *session) {
	switch {
	case s.gotBye || s.left:
	case s.ledger == nil:
		d.shortDeadline = greetingTime
	case s.ledger.View().Finished && s.absence.unheard:
		d.shortDeadline = partingTime
	}
}

func (d *downtime) outlasted() bool {
	const inFlight = 3 * time.Second
	return d.worst+inFlight >= cmp.Or(d.shortDeadline, reserve.Stretch-reserve.Heartbeat) || d.total+inFlight >= reserve.Total
}
