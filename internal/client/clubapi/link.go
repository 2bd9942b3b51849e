package clubapi

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/typed"
	"github.com/logic-highlow/highlow/internal/client/link"
)

const tournamentPath = "#/tournament/"

var (
	bareID     = regexp.MustCompile(`^[0-9A-Za-z]{8}$`)
	idInLink   = regexp.MustCompile(`(\S*)#/(?:tournament|projector)/([0-9A-Za-z]{8})(?:$|[^0-9A-Za-z])`)
	pageInLink = regexp.MustCompile(`https?://.*`)
)

// ParseTournament reads an id, or a link to a tournament. For an id, the page is "".
func ParseTournament(text string) (id, page string, _ error) {
	text = strings.TrimSpace(typed.Narrow(text))
	if found := idInLink.FindStringSubmatch(text); found != nil {
		if page = pageInLink.FindString(found[1]); page == "" { // a sentence may begin before it
			page = found[1]
		}
		return strings.ToUpper(found[2]), page, nil
	}
	if bareID.MatchString(text) {
		return strings.ToUpper(text), "", nil
	}
	shown, _ := link.CutLogin(text)
	return "", "", hint.With(fmt.Errorf("%.80q is no tournament", shown), "give its id of 8 letters and digits, or its link, which ends in %sID", tournamentPath)
}

// Link returns the address of a tournament's page.
func (s *Session) Link(id string) string { return s.route.Page() + "/" + tournamentPath + id }

// WatchLink returns the address at which a match is watched.
func (s *Session) WatchLink(match string) string { return s.route.Page() + "/#/watch/" + match }
