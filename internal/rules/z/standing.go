package z

import "cmp"

// A Status says whether a player may answer the next question.
type Status uint8

// The statuses.
const (
	Playing Status = iota
	Resting        // for the next question
	Out            // until somebody else clears
	Won
)

func (s Status) String() string { return [...]string{"playing", "resting", "out", "won"}[s] }

// MarshalText implements [encoding.TextMarshaler].
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// A Standing is where one player is.
type Standing struct {
	Stage          int // from 1; a winner is one beyond the last
	Correct, Wrong int // since the last reset
	Status         Status
	Latest         int   // the question of the last correct answer, or 0
	Goal           Stage // the rule of their stage; zero for a winner
}

// Standing returns where runner is before the race's next question.
func (l Ladder) Standing(race Race, runner Runner) Standing {
	c := runner.countsIn(race)
	s := Standing{Stage: int(runner.cleared) + 1, Correct: int(c.correct), Wrong: int(c.wrong), Latest: int(runner.latest)}
	if s.Stage > len(l) {
		s.Status = Won
		return s
	}
	s.Goal = l[runner.cleared]
	switch {
	case c.restsOn == race.asked+1:
		s.Status = Resting
	case s.Goal.Misses != Rest && s.Wrong == s.Goal.Misses:
		s.Status = Out
	}
	return s
}

// Compare is negative if a ranks above b. Zero leaves it to the seating order.
//
// Winners need no rule of their own: they share the highest stage and have no
// counts, so the question on which each won decides.
func Compare(a, b Standing) int {
	return cmp.Or(b.Stage-a.Stage, b.Correct-a.Correct, a.Latest-b.Latest, a.Wrong-b.Wrong)
}
