// Package names keeps players' names safe to show anywhere.
package names

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxRunes is the length of the longest name, in code points.
const MaxRunes = 24

const (
	maxMarks = 4 // on one letter: enough for Burmese and Tibetan
	maxTags  = 7 // after a black flag, which they make a region's

	nonJoiner, joiner = '\u200c', '\u200d'
	blackFlag         = '🏴'
)

// Valid reports whether name may stand in a hello. It consults no Unicode
// table, so that a record's verdict cannot change with the Go version.
func Valid(name string) bool {
	return name != "" && utf8.ValidString(name) &&
		utf8.RuneCountInString(name) <= MaxRunes && !strings.ContainsFunc(name, forbidden)
}

// Clean makes a valid name of whatever was typed or received: NFC, single spaces,
// nothing forbidden or blank, no tower of marks, and cut to length between
// characters. If nothing visible is left it returns fallback.
func Clean(typed, fallback string) string {
	kept := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case forbidden(r) || blank(r) || r == utf8.RuneError:
			return -1
		}
		return r
	}, typed)
	// Normalising can make marks, and dropping one can let others combine.
	kept = NFC(thin(NFC(thin(kept))))
	name := strings.TrimSpace(cut(strings.Join(strings.Fields(kept), " ")))
	if !strings.ContainsFunc(name, visible) {
		return fallback
	}
	return name
}

// Ending makes a name of a prefix and a command. Of a long one it keeps the end, which tells more.
func Ending(prefix, command string) string {
	if runes, room := []rune(command), MaxRunes-len(prefix); len(runes) > room {
		command = "…" + string(runes[len(runes)-room+1:])
	}
	return Clean(prefix+command, "program")
}

// Legible drops what hides in a text or towers over it, and leaves the rest as it is.
func Legible(text string) string {
	return thin(strings.Map(func(r rune) rune {
		if blank(r) {
			return -1
		}
		return r
	}, text))
}

// thin drops the marks and joiners that have nothing to sit on or are too many,
// and the tags that are no part of a flag.
func thin(text string) string {
	var marks, tags int // how many may follow
	return strings.Map(func(r rune) rune {
		room := &marks
		switch {
		case IsTag(r):
			room = &tags
		case attaches(r):
		case unicode.IsSpace(r):
			marks, tags = 0, 0
			return r
		case r == blackFlag:
			marks, tags = maxMarks, maxTags
			return r
		default:
			marks, tags = maxMarks, 0
			return r
		}
		if *room == 0 {
			return -1
		}
		*room--
		return r
	}, text)
}

// cut shortens text to MaxRunes, and leaves no part of a letter or an emoji.
func cut(text string) string {
	var end, count, indicators int
	var last rune
	for i, r := range text {
		if indicators++; !unicode.Is(unicode.Regional_Indicator, r) {
			indicators = 0
		}
		endsFlag, skinTone := indicators > 0 && indicators%2 == 0, r >= 0x1f3fb && r <= 0x1f3ff
		if !attaches(r) && !IsTag(r) && !endsFlag && !skinTone && last != joiner {
			end = i
		}
		if count++; count > MaxRunes {
			return text[:end]
		}
		last = r
	}
	return text
}

func attaches(r rune) bool { return unicode.IsMark(r) || r == joiner || r == nonJoiner }

// IsTag reports whether r is one of the unseen characters that spell a flag's region.
func IsTag(r rune) bool { return r >= 0xe0020 && r <= 0xe007f }

// forbidden holds for what could steer a terminal, reorder the text around a
// name, or hide in it. Joiners and variation selectors stay: emoji need them.
func forbidden(r rune) bool {
	return r < 0x20 || r >= 0x7f && r <= 0x9f || // controls
		r == 0x061c || r == 0x200e || r == 0x200f || // direction marks
		r >= 0x2028 && r <= 0x202e || // line breaks, embeddings and overrides
		r >= 0x2060 && r <= 0x206f || // isolates and invisible operators
		r == 0x200b || r == 0xfeff || r >= 0xfff9 && r <= 0xfffb
}

// blank holds for what takes no ink and is no part of a letter or an emoji.
func blank(r rune) bool {
	return r >= utf8.RuneSelf && unicode.In(r, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point, unicode.Noncharacter_Code_Point) &&
		!attaches(r) && !IsTag(r) ||
		r == 0x2800 || r == 0x1d159 || r == 0xfffc // symbols: empty braille, note and object
}

// IsRecentEmoji reports whether r is in the block that new emoji go to, which
// Go's tables may not have caught up with.
func IsRecentEmoji(r rune) bool { return r >= 0x1fa70 && r <= 0x1faff }

func visible(r rune) bool {
	return unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) || IsRecentEmoji(r)
}
