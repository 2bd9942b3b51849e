// Package spreadsheet writes CSV that Excel opens as UTF-8, and in which it computes nothing.
package spreadsheet

import "strings"

// A Writer gathers rows. The zero value is empty.
type Writer struct{ strings.Builder }

// Row adds one. No cell may have a line break.
func (w *Writer) Row(cells ...string) {
	if w.Len() == 0 {
		w.WriteString("\uFEFF")
	}
	for i, cell := range cells {
		if i > 0 {
			w.WriteByte(',')
		}
		if cell = guard(cell); strings.ContainsAny(cell, ",;\t\"") {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		w.WriteString(cell)
	}
	w.WriteString("\r\n")
}

// isFormula holds for what a spreadsheet would compute. It looks past
// apostrophes, so that Unguard can tell guard's from a name's own.
func isFormula(text string) bool {
	return strings.IndexAny(strings.TrimLeft(text, "'"), "=+-@＝＋－＠") == 0
}

func guard(text string) string {
	if isFormula(text) {
		return "'" + text
	}
	return text
}

// Unguard returns the text that a [Writer] was given for a cell.
func Unguard(cell string) string {
	if isFormula(cell) {
		return strings.TrimPrefix(cell, "'")
	}
	return cell
}
