package report

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/coach"
	"github.com/logic-highlow/highlow/internal/ui/fit"
	"github.com/logic-highlow/highlow/peer"
)

const (
	chartRows    = 9 // odd, so that one is the even chance
	chartColumns = 72
	chartMargin  = "       "
)

// chart draws a seat's chance to win the match as bars from the even line, with
// the mistakes and the sets, or a Z match's drafts, beneath.
func (p Printer) chart(steps []peer.Step, a *coach.Analysis, seat game.Seat) (lines []string) {
	const middle = chartRows / 2
	width := min(chartColumns, len(steps))
	columnOf := func(step int) int { return step * width / len(steps) }
	blank := func() []byte { return bytes.Repeat([]byte{' '}, width) }

	heights := make([]int, width)
	for step, chance := range a.Chances {
		heights[columnOf(step)] = int(math.Round(chance.For(seat) * (chartRows - 1)))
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

	marks := blank()
	for _, l := range a.Lessons {
		marks[columnOf(a.Moves[l.Worst].Step)] = '?'
	}
	round, sets := "report.set", ""
	if steps[0].Views[0].Race != nil {
		round = "report.draft"
	}
	for step := 1; step < len(steps); step++ {
		if number := steps[step].Views[0].SetNumber; number != steps[step-1].Views[0].SetNumber {
			sets += strings.Repeat(" ", max(columnOf(step)-fit.Cells(sets), min(len(sets), 1))) + p.say(round, "number", number)
		}
	}
	lines = append(lines, chartMargin+string(marks), chartMargin+sets)
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return lines
}
