package quiz

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/logic-highlow/highlow/internal/base/names"
)

// MaxRunes is the length of the longest name, note or club.
const MaxRunes = 100

// A Player is a line of a roster. Only the name bears on the score.
type Player struct {
	Name   string `json:"name"`
	Note   string `json:"note"`   // such as a seeding; a roster calls it "text"
	Belong string `json:"belong"` // a school or a club
}

func (p Player) tidied() (Player, error) {
	p = Player{Legible(p.Name), Legible(p.Note), Legible(p.Belong)}
	if p.Name == "" {
		return p, Refuse(EmptyName, "")
	}
	return p, cmp.Or(check(p.Name), check(p.Note), check(p.Belong))
}

func check(text string) error {
	switch {
	case strings.ContainsRune(text, utf8.RuneError):
		return Refuse(Garbled, text)
	case strings.ContainsFunc(text, unicode.IsControl):
		return Refuse(Control, text)
	case utf8.RuneCountInString(text) > MaxRunes:
		return Refuse(LongText, strconv.Itoa(MaxRunes))
	}
	return nil
}

// Tidy makes one line of a cell, without the spaces around it and the unseen
// marks that come along with pasted text.
func Tidy(cell string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r > ' ' && r < 0x7f, r == '\u3000':
			return r
		case unicode.IsSpace(r):
			return ' '
		case r == '\u200b' || r == '\u2060' || r == '\ufeff' || unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, cell))
}

// Legible returns a name, note or club as a board keeps it: tidy, and with nothing
// that hides in it or towers over it.
func Legible(text string) string { return strings.TrimSpace(names.Legible(Tidy(text))) }

// key is the same for spellings that differ only in what cannot be seen, in the
// width or number of their spaces, or in how their accents are stored.
func key(name string) string {
	name = Legible(name)
	if strings.Contains(name, "\u3000") || strings.Contains(name, "  ") {
		name = strings.Join(strings.Fields(name), " ")
	}
	return names.NFC(name)
}
