package tui

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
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

// cells is the most room that text may take. Some terminals draw an emoji with a skin
// tone, or a family, as one picture, and others draw each of its parts.
func cells(text string) int { return max(ansi.StringWidth(text), ansi.StringWidthWc(text)) }

func clip(text string, width int) string {
	return ansi.TruncateWc(ansi.Truncate(text, max(width, 0), "…"), max(width, 0), "…")
}

// pad makes text exactly width cells wide.
func pad(text string, width int) string {
	text = clip(text, width)
	return text + spaces(width-cells(text))
}

func centre(text string, width int) string {
	return pad(spaces((width-cells(text))/2)+text, width)
}

// spread puts left and right at the ends of a line, with filler between them.
func spread(left, filler, right string, width int) string {
	room := width - cells(right)
	left = clip(left, room-1)
	return left + faint.Render(strings.Repeat(filler, max(room-cells(left), 0))) + right
}

// wrap breaks unstyled text between words, or between characters if it is Japanese.
func wrap(text string, width int) []string {
	if !strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Hiragana, r) }) {
		return strings.Split(ansi.WrapWc(ansi.Wrap(text, width, ""), width, ""), "\n")
	}
	var lines []string
	line := ""
	for _, unit := range japaneseUnit.FindAllString(text, -1) {
		if line != "" && cells(line+unit) > width {
			lines, line = append(lines, line), ""
		}
		line += unit
	}
	return strings.Split(ansi.Hardwrap(strings.Join(append(lines, line), "\n"), width, false), "\n")
}

// A japaneseUnit is never broken: a Latin or katakana word, or one character,
// with the marks that may not begin a line.
var japaneseUnit = regexp.MustCompile(`（?(?:[!-~]+|[\p{Katakana}ー]+|.)[。、）！？…っゃゅょ\p{M}]*`)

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
