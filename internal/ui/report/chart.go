package report

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"github.com/logic-highlow/highlow/internal/play/coach"
	"github.com/logic-highlow/highlow/peer"
)

const (
	chartRows    = 9 // odd, so that one is the even chance
	chartColumns = 72
	chartMargin  = "       "
)

// chart draws seat 0's chance to win the match as bars from the even line, with
// the mistakes and the sets, or a Z match's drafts, beneath.
func chart(steps []peer.Step, a coach.Analysis) (lines []string) {
	const middle = chartRows / 2
	width := min(chartColumns, len(steps))
	columnOf := func(step int) int { return step * width / len(steps) }
	blank := func() []byte { return bytes.Repeat([]byte{' '}, width) }

	heights := make([]int, width)
	for step, chance := range a.Chances {
		heights[columnOf(step)] = int(math.Round(chance.Match * (chartRows - 1)))
	}
	for row := chartRows - 1; row >= 0; row-- {
		cells := blank()
		for column, height := range heights {
			switch {
			case row == height:
				cells[column] = '*'
			case row == middle:
				cells[column] = '-'
			case row > min(height, middle) && row < max(height, middle):
				cells[column] = ':'
			}
		}
		label := ""
		if row%middle == 0 {
			label = fmt.Sprintf("%d%%", 100*row/(chartRows-1))
		}
		lines = append(lines, fmt.Sprintf("%5s |%s", label, cells))
	}

	marks, sets := blank(), blank()
	for _, m := range a.Moves {
		if m.Mistake {
			marks[columnOf(m.Step)] = '?'
		}
	}
	round := "set"
	if steps[0].Views[0].Race != nil {
		round = "draft"
	}
	for step := 1; step < len(steps); step++ {
		if number := steps[step].Views[0].SetNumber; number != steps[step-1].Views[0].SetNumber {
			copy(sets[columnOf(step):], fmt.Sprintf("%s %d", round, number))
		}
	}
	lines = append(lines, chartMargin+string(marks), chartMargin+string(sets))
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return lines
}
