// Package tournament runs a Swiss, a round robin or a knockout, without I/O or a clock.
//
// A [Tournament] is a [Plan] and a list of [Event]s. Its caller stores each event that
// [Tournament.Check] allows, gives it to [Tournament.Apply], and asks [Tournament.Next]
// what should happen by itself. The same list always gives the same tournament, and
// pairings are events too, so a replay pairs nobody anew.
//
// Only Apply writes. The other methods may be called concurrently with each other.
package tournament

// A State is how far a tournament has come.
type State string

// The states, in order.
const (
	Open     State = "open"
	Running  State = "running"
	Finished State = "finished"
)

// maxID is the most bytes in the name of a player, a pairing or a match.
const maxID = 256

// A Tournament is what a [Plan] and its events come to.
type Tournament struct {
	plan   Plan
	system system
	state  State

	known    map[string]*player // everybody who ever entered
	field    []*player          // those who are listed, by seed
	starters int                // how many were listed at the start

	rounds [][]*table
	undone int // tables of the latest round

	paused, ending bool
	tooFew         bool // it finished for want of players
	actions        int  // of the organiser, towards MaxActions

	idleSince int64 // the start, or the end of the last round that anybody waited for
	stirredAt int64 // when a player last left, or the organiser paused or resumed
}

// A system is what differs between the [System]s.
type system interface {
	// planned is the number of rounds of a running tournament, as far as is known.
	planned() int
	// complete reports, between rounds, that there is nothing left to pair.
	complete() bool
	// admitsLate reports whether a newcomer may enter a running tournament.
	admitsLate() bool
	// pair gives the next round's tables.
	pair() [][]string
	// checkRound judges a round in which nobody is unknown or seated twice.
	checkRound(tables [][]*player) error
	// merit is what ranks a player before the tie-breaks, more being better.
	merit(p *player) []int
	tieBreaks() []tieBreak
}

// New returns an open tournament. The plan should have been [Plan.Checked].
func New(plan Plan) *Tournament {
	t := &Tournament{plan: plan.withDefaults(), state: Open, known: map[string]*player{}}
	switch plan.System {
	case RoundRobin:
		t.system = roundRobin{t}
	case Knockout:
		t.system = knockout{t}
	default:
		t.system = swiss{t}
	}
	return t
}

// Check returns what [Tournament.Apply] would, and changes nothing.
func (t *Tournament) Check(e Event) error {
	_, err := t.consider(e)
	return err
}

// Apply takes the next event. If it returns a [Refusal] or [ErrNoChange], the
// tournament is as it was.
func (t *Tournament) Apply(e Event) error {
	apply, err := t.consider(e)
	if err == nil {
		apply()
	}
	return err
}

// A change carries out an event that has been allowed. It cannot fail.
type change func()

func (t *Tournament) consider(e Event) (change, error) {
	if max(len(e.Player), len(e.Pairing), len(e.Match)) > maxID {
		return nil, refuse(whyInvalid, "the name of a player, pairing or match has at most %d bytes", maxID)
	}
	switch e.Kind {
	case Result:
		return t.result(e)
	case Correct:
		return t.correct(e)
	case Meet:
		return t.meet(e)
	case Abort:
		return t.abort(e)
	case End:
		return t.end(e)
	case Finish:
		return t.finish(e)
	}
	if t.state == Finished {
		return nil, errFinished
	}
	switch e.Kind {
	case Enter:
		return t.enter(e)
	case Withdraw:
		return t.withdraw(e)
	case Rest:
		return t.rest(e)
	case Remove:
		return t.remove(e)
	case Start:
		return t.start(e)
	case Pause, Resume:
		return t.hold(e)
	case Pair:
		return t.openRound(e)
	}
	return nil, refuse(whyInvalid, "there is no event %.40q", e.Kind)
}
