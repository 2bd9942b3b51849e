//go:build !js

package watch

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/typed"
	"github.com/logic-highlow/highlow/internal/client/link"
)

// ParseLink reads a match's id, or a link to the match or to its review in the club. For a
// bare id the page is "".
func ParseLink(text string) (match, page string, err error) {
	text = strings.TrimSpace(typed.Narrow(text))
	match = text
	if before, fragment, isLink := strings.Cut(text, "#"); isLink {
		page, _, _ = strings.Cut(before, "?")
		match = strings.TrimPrefix(strings.TrimPrefix(fragment, "/watch/"), "/club/match/")
		// A chat may have run the link together with what its sender wrote next.
		if end := strings.IndexFunc(match, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }); end >= 0 {
			match = match[:end]
		}
	}
	if !link.IsWatchName(match) {
		shown, _ := link.CutLogin(text)
		return "", "", hint.With(fmt.Errorf("%.80q names no match", shown),
			`give a link that ends in #/watch/MATCH, or all %d digits of the match's id; `+
				`a player has the "Link for spectators" at the table, and "Watch" on the server's page lists the rated matches`, link.MaxWatched)
	}
	if len(match) == link.MaxWatched {
		match = strings.ToLower(match)
	}
	return match, page, nil
}
