package z

// A Race is what all players share. The zero value is before the first question.
type Race struct {
	asked  int32
	resets int32
}

// RaceAfter returns a race in which so many questions have a result.
func RaceAfter(asked int) Race { return Race{asked: int32(asked)} }

// Asked returns the number of questions that have a result.
func (r Race) Asked() int { return int(r.asked) }

// Through ends a question that nobody answered.
func (r *Race) Through() { r.asked++ }

// Reset returns everyone's counts to zero, and brings back whoever is out or resting.
func (r *Race) Reset() { r.resets++ }

// A Runner is one player's part of a [Race]. The zero value starts on stage 1.
type Runner struct {
	cleared int32
	latest  int32 // the question of the last correct answer
	counts  counts
}

// RunnerAt returns the runner who has that [Standing] in the race.
func (r Race) RunnerAt(stage, correct, wrong, latest int, resting bool) Runner {
	runner := Runner{int32(stage - 1), int32(latest), counts{r.resets, int32(correct), int32(wrong), 0}}
	if resting {
		runner.counts.restsOn = r.asked + 1
	}
	return runner
}

// Holds reports whether a runner from [Race.RunnerAt] has a place on the ladder.
func (l Ladder) Holds(r Runner) bool {
	c := r.counts
	if r.cleared < 0 || int(r.cleared) >= len(l) {
		return int(r.cleared) == len(l) && c == counts{resets: c.resets}
	}
	stage := l[r.cleared]
	return min(c.correct, c.wrong) >= 0 && int(c.correct) < stage.Correct && int(c.wrong) <= stage.Misses &&
		(c.restsOn == 0 || stage.Misses == Rest)
}

// counts hold only until the next reset, so a reset need not visit every player.
type counts struct {
	resets         int32 // of the race when they were made
	correct, wrong int32
	restsOn        int32 // a question
}

func (r *Runner) countsIn(race Race) counts {
	if r.counts.resets != race.resets {
		return counts{resets: race.resets}
	}
	return r.counts
}

// A Turn is where an answer left the player who gave it.
type Turn uint8

// The turns that an answer can take.
const (
	Counted Turn = iota // the player plays on
	Cleared             // a stage, and so reset the race
	Rests
	WentOut
)

// Answer ends a question with an answer from runner, who must be [Playing].
func (l Ladder) Answer(race *Race, runner *Runner, correct bool) Turn {
	race.asked++
	runner.counts = runner.countsIn(*race)
	stage, c := l[runner.cleared], &runner.counts
	switch {
	case correct:
		runner.latest = race.asked
		if c.correct++; int(c.correct) == stage.Correct {
			runner.cleared++
			race.Reset()
			return Cleared
		}
	case stage.Misses == Rest:
		c.restsOn = race.asked + 1
		return Rests
	default:
		if c.wrong++; int(c.wrong) == stage.Misses {
			return WentOut
		}
	}
	return Counted
}
