// Package clubname says which names a key may own, and which of them are one name.
package clubname

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/play/bot"
)

// House begins the name of every house bot, and of nobody else.
const House = "House bot"

// signs are those of ASCII that a name may have, though not at its start. With
// them nobody can write markup, a formula or a query.
const signs = "._-'!?#()&"

// Check says why a key may not own a name.
func Check(name string) error {
	plain := norm.NFKC.String(name)
	isSign := func(r rune) bool { return r < utf8.RuneSelf && r != ' ' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	first, _ := utf8.DecodeRuneInString(plain)
	switch {
	case name == "" || names.Clean(name, "") != name:
		return fmt.Errorf("a name has 1 to %d characters, all of them visible", names.MaxRunes)
	case strings.ContainsFunc(plain, func(r rune) bool { return isSign(r) && !strings.ContainsRune(signs, r) }):
		return fmt.Errorf("a name may have no other signs than %s", signs)
	case isSign(first) || strings.Contains(plain, "--") || slices.Contains(Forms(name), ""):
		return errors.New("a name may not begin with a sign, or have two hyphens in a row")
	case IsHouse(name):
		return errors.New("that name is kept for the server's own bots")
	}
	return nil
}

// Forms returns what a name comes to without its case, its width, its gaps, and the
// difference between letters that look alike. Two names are one if they share a form.
// It takes two, since I is both the capital of i and the image of l.
func Forms(name string) []string {
	fold := cases.Fold().String
	finish := func(text string) string { return inked(fold(confusables.Skeleton(fold(text)))) }
	plain := norm.NFKC.String(name)
	return slices.Compact([]string{finish(plain), finish(confusables.Skeleton(plain))})
}

// inked leaves out gaps, what is not drawn, and a mark that is drawn over its like.
func inked(text string) string {
	var last rune
	return strings.Map(func(r rune) rune {
		const dotAbove = '\u0307'
		switch {
		case strings.ContainsRune(" ._-'", r), unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point),
			r == last && unicode.Is(unicode.Mn, r), r == dotAbove && unicode.Is(unicode.Soft_Dotted, last):
			return -1
		}
		last = r
		return r
	}, text)
}

var houseForm = sync.OnceValue(func() string { return Forms(House)[0] })

// IsHouse reports whether a name passes for a house bot's.
func IsHouse(name string) bool {
	return slices.ContainsFunc(Forms(name), func(form string) bool { return strings.HasPrefix(form, houseForm()) })
}

var sharedForms = sync.OnceValue(func() (forms []string) {
	for _, level := range append([]string{"custom"}, bot.Levels...) {
		forms = append(forms, Forms(level+" bot")...)
	}
	return slices.Concat(forms, Forms(link.Anonymous), Forms("Anonymous"))
})

// Owned returns the forms that a key with this name owns. It owns none of the names
// that our programs give a player who has chosen none.
func Owned(name string) []string {
	forms := Forms(name)
	if name == "" || slices.ContainsFunc(forms, func(form string) bool { return slices.Contains(sharedForms(), form) }) {
		return nil
	}
	return forms
}

// MaxTitle is the most characters in the name of a club or a tournament.
const MaxTitle = 60

// Title tidies such a name, and reports whether it is short and visible enough.
func Title(name string) (_ string, ok bool) {
	name = names.NFC(strings.Join(strings.Fields(name), " "))
	unfit := func(r rune) bool { return !names.Valid(string(r)) || unicode.IsControl(r) || r == utf8.RuneError }
	return name, utf8.RuneCountInString(name) <= MaxTitle && !strings.ContainsFunc(name, unfit) && names.Legible(name) == name
}
