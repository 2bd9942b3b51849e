// Package names keeps players' names safe to show anywhere.
package names

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// MaxRunes is the length of the longest name, in code points.
const MaxRunes = 24

// Valid reports whether name may stand in a hello. It consults no Unicode
// table, so that a record's verdict cannot change with the Go version.
func Valid(name string) bool {
	return name != "" && utf8.ValidString(name) &&
		utf8.RuneCountInString(name) <= MaxRunes && !strings.ContainsFunc(name, forbidden)
}

// Clean makes a valid name of whatever was typed: NFC, single spaces, nothing
// forbidden, cut to length. If nothing visible is left it returns fallback.
func Clean(typed, fallback string) string {
	kept := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case forbidden(r) || r == utf8.RuneError:
			return -1
		}
		return r
	}, typed)
	runes := []rune(norm.NFC.String(strings.Join(strings.Fields(kept), " ")))
	name := strings.TrimSpace(string(runes[:min(len(runes), MaxRunes)]))
	if !strings.ContainsFunc(name, visible) {
		return fallback
	}
	return name
}

// forbidden holds for what could steer a terminal, reorder the text around a
// name, or hide in it. Joiners and variation selectors stay: emoji need them.
func forbidden(r rune) bool {
	return r < 0x20 || r >= 0x7f && r <= 0x9f || // controls
		r == 0x061c || r == 0x200e || r == 0x200f || // direction marks
		r >= 0x2028 && r <= 0x202e || // line breaks, embeddings and overrides
		r >= 0x2060 && r <= 0x206f || // isolates and invisible operators
		r == 0x200b || r == 0xfeff || r >= 0xfff9 && r <= 0xfffb
}

func visible(r rune) bool {
	return unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) &&
		!unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r)
}
