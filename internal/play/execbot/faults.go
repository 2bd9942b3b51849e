package execbot

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/hint"
)

const (
	maxExamples = 8 // legal actions in a hint
	useStderr   = "print anything else to standard error"
	flushAdvice = "end each answer with a newline and flush it, as in print(answer, flush=True)"
)

// A lateError took the whole timeout to find.
type lateError struct{ error }

func (lateError) Is(target error) bool { return target == os.ErrDeadlineExceeded }

func (l line) String() string {
	return fmt.Sprintf("line %d of the program's output, %.80q,", l.number, l.text)
}

// fault reports what is wrong with the line, whatever it says.
func (l line) fault() error {
	switch {
	case l.endless:
		return hint.With(fmt.Errorf("%v is longer than %d bytes", l, maxLine),
			"write one action and a newline; %s", useStderr)
	case l.unasked:
		return hint.With(fmt.Errorf("%v was not asked for", l),
			"write exactly one line for each line read, but none for a match's end; %s", useStderr)
	}
	return nil
}

func nonsenseFault(l line, why error, v *game.View) error {
	if strings.HasPrefix(strings.TrimSpace(l.text), "{'") {
		return hint.With(fmt.Errorf("%v is not an action: JSON has double quotes", l),
			"in Python, print json.dumps(action); %s", useStderr)
	}
	return hint.With(fmt.Errorf("%v is not an action: %.120s", l, why.Error()),
		"answer with one of \"legal\", as JSON or in words (%s); %s", examples(v.Legal), useStderr)
}

func illegalFault(l line, number int64, action game.Action, v *game.View) error {
	why := game.ErrIllegal
	state := v.State()
	if err := state.Check(v.Seat, action); err != nil {
		why = err
	}
	return hint.With(fmt.Errorf("%v is not legal now: %w", l, why),
		"line %d of its input allowed: %s", number, examples(v.Legal))
}

func endedFault(status string, number int64) error {
	advice := "it must go on answering until its input ends"
	if number == 1 {
		advice = `check that the command runs by itself in this directory, as "python3 bot.py" would`
	}
	return hint.With(fmt.Errorf("the program ended (%s) without answering line %d of its input", status, number),
		"its own errors, if any, are above; %s", advice)
}

func silentFault(number int64, timeout time.Duration) error {
	return hint.With(lateError{fmt.Errorf("the program did not answer line %d of its input within %v", number, timeout)},
		"read one line at a time, and %s; if it needs longer, raise --exec-timeout", flushAdvice)
}

func deafFault(number int64, timeout time.Duration) error {
	return hint.With(lateError{fmt.Errorf("the program did not read line %d of its input within %v", number, timeout)},
		"read a whole line from standard input before each answer")
}

func muteFault(number int64) error {
	return hint.With(lateError{fmt.Errorf("the program closed its output without answering line %d of its input", number)},
		"answers go to standard output, which must stay open")
}

func afterEndFault(fault error, number int64) error {
	return hint.With(fault, `the cause may be line %d of its input: its "phase" is "over", and it must not be answered`, number)
}

func lapseWarning(number int64) string {
	return fmt.Sprintf("warning: the clock ran out before the program answered line %d of its input, "+
		"so the default action is played; answer sooner, and %s", number, flushAdvice)
}

func examples(legal []game.Action) string {
	var words []string
	for _, action := range legal[:min(len(legal), maxExamples)] {
		words = append(words, action.String())
	}
	if rest := len(legal) - len(words); rest > 0 {
		words = append(words, fmt.Sprintf("and %d more", rest))
	}
	return strings.Join(words, ", ")
}
