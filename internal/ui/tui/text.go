package tui

import (
	"slices"
	"strings"
	"unicode"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/logic-highlow/highlow/internal/ui/fit"
)

// Colours are the terminal's own sixteen, which suit a light theme and a dark one.
var (
	plainStyle = lipgloss.NewStyle()
	strong     = plainStyle.Bold(true)
	faint      = plainStyle.Faint(true)
	mine       = strong.Foreground(lipgloss.Cyan)
	theirs     = strong.Foreground(lipgloss.Magenta)
	gold       = strong.Foreground(lipgloss.Yellow)
	good       = strong.Foreground(lipgloss.Green)
	bad        = strong.Foreground(lipgloss.Red)
	cardBack   = plainStyle.Foreground(lipgloss.Blue)

	itemStyles = map[string]lipgloss.Style{"intel": strong.Foreground(lipgloss.BrightBlue), "mod": gold, "guard": good, "attack": bad}
)

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// join joins the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

func clip(text string, width int) string {
	return ansi.TruncateWc(ansi.Truncate(text, max(width, 0), "…"), max(width, 0), "…")
}

// pad makes text exactly width cells wide.
func pad(text string, width int) string {
	return fit.Pad(clip(text, width), width)
}

func centre(text string, width int) string {
	return pad(spaces((width-fit.Cells(text))/2)+text, width)
}

// spread puts left and right at the ends of a line, with filler between them.
func spread(left, filler, right string, width int) string {
	room := width - fit.Cells(right)
	left = clip(left, room-1)
	return left + faint.Render(strings.Repeat(filler, max(room-fit.Cells(left), 0))) + right
}

// atLeast adds blank lines below until there are height.
func atLeast(lines []string, height int) []string {
	return append(lines, make([]string, max(height-len(lines), 0))...)
}

func lastLines(lines []string, height int) []string {
	return lines[max(len(lines)-max(height, 0), 0):]
}

// middle centres lines in an area.
func middle(lines []string, width, height int) []string {
	area := make([]string, max(height-len(lines), 0)/2)
	for _, line := range lines {
		area = append(area, centre(line, width))
	}
	return atLeast(area, height)
}

func button(key, label string) string { return strong.Render("["+key+"]") + " " + label }
