// Package z holds the rules of the Z format, a race through stages from
// competitive quiz. The Z match and the quiz scoreboard both run on it.
//
// A [Race] and its [Runner]s are small values without pointers. A [Ladder]
// moves them on, in constant time however many players there are, and reads a
// [Standing] from them.
package z

import (
	"fmt"
	"strconv"
	"strings"
)

// A Stage says how to clear it, and what wrong answers cost on it.
type Stage struct {
	Correct int `json:"correct"` // answers that clear it
	Misses  int `json:"misses"`  // that put a player out, or Rest
}

// Rest is the Misses of a stage on which each miss costs one question instead.
const Rest = 0

// A Ladder lists the stages in order. Clearing the last one wins.
type Ladder []Stage

// Standard is the ladder that gives the format its name.
var Standard = Ladder{{1, Rest}, {2, 1}, {3, 2}, {4, 3}}

// The limits of a ladder.
const (
	MaxStages = 20
	MaxCount  = 99
)

// ParseLadder reads a list such as "1:rest,2:1,3:2,4:3".
func ParseLadder(text string) (Ladder, error) {
	if n := strings.Count(text, ",") + 1; n > MaxStages {
		return nil, fmt.Errorf("a ladder has at most %d stages, not %d", MaxStages, n)
	}
	var ladder Ladder
	for part := range strings.SplitSeq(text, ",") {
		stage, ok := parseStage(part)
		if !ok {
			return nil, fmt.Errorf(`stage %d is %.20q; write CORRECT:MISSES or CORRECT:rest, with numbers from 1 to %d`,
				len(ladder)+1, strings.TrimSpace(part), MaxCount)
		}
		ladder = append(ladder, stage)
	}
	return ladder, nil
}

func parseStage(text string) (stage Stage, ok bool) {
	correct, misses, _ := strings.Cut(text, ":")
	if stage.Correct, ok = parseCount(correct); !ok || strings.EqualFold(strings.TrimSpace(misses), "rest") {
		return stage, ok
	}
	stage.Misses, ok = parseCount(misses)
	return stage, ok
}

func parseCount(text string) (int, bool) {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	return n, err == nil && n >= 1 && n <= MaxCount
}

// String returns what [ParseLadder] reads.
func (l Ladder) String() string {
	parts := make([]string, len(l))
	for i, stage := range l {
		misses := "rest"
		if stage.Misses != Rest {
			misses = strconv.Itoa(stage.Misses)
		}
		parts[i] = strconv.Itoa(stage.Correct) + ":" + misses
	}
	return strings.Join(parts, ",")
}
