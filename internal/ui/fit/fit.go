// Package fit measures and breaks text for a terminal.
package fit

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

// Cells is the most room that text may take. Some terminals draw an emoji with a skin
// tone, or a family, as one picture, and others draw each of its parts.
func Cells(text string) int { return max(ansi.StringWidth(text), ansi.StringWidthWc(text)) }

// Wrap breaks unstyled text between words, or between characters if it is Japanese.
func Wrap(text string, width int) []string {
	if !strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Hiragana, r) }) {
		return strings.Split(ansi.WrapWc(ansi.Wrap(text, width, ""), width, ""), "\n")
	}
	var lines []string
	line := ""
	for _, unit := range japaneseUnit.FindAllString(text, -1) {
		if line != "" && Cells(line+unit) > width {
			lines, line = append(lines, line), ""
		}
		line += unit
	}
	return strings.Split(ansi.Hardwrap(strings.Join(append(lines, line), "\n"), width, false), "\n")
}

// A japaneseUnit is never broken: a Latin or katakana word, or one character,
// with the marks that may not begin a line.
var japaneseUnit = regexp.MustCompile(`（?(?:[!-~]+|[\p{Katakana}ー]+|.)[。、）！？…っゃゅょ\p{M}]*`)

// Indented is like Wrap, and begins each line with as many spaces as the first.
func Indented(text string, width int) []string {
	if Cells(text) <= width {
		return []string{text}
	}
	rest := strings.TrimLeft(text, " ")
	indent := text[:len(text)-len(rest)]
	lines := Wrap(rest, width-len(indent))
	for i := range lines {
		lines[i] = indent + lines[i]
	}
	return lines
}

// Pad adds spaces until text fills a width.
func Pad(text string, width int) string { return text + strings.Repeat(" ", max(width-Cells(text), 0)) }
