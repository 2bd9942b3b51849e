// Package typed reads text as people really type it.
package typed

import "strings"

// Narrow turns the full-width letters, digits, signs and spaces of a Japanese
// keyboard into ASCII. It needs no table, which the engine would have to carry.
func Narrow(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\u3000':
			return ' '
		case r >= '！' && r <= '～':
			return r - '！' + '!'
		}
		return r
	}, text)
}
