package report

import (
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/client"
	"github.com/logic-highlow/highlow/peer"
)

func TestARatedResultHasTheClubsNamesAndSaysWhoseRatingItIs(t *testing.T) {
	var m client.Match
	m.Seat, m.Winner, m.Reason, m.Sets = 1, 0, "played", [2]int{2, 1}
	m.Players = [2]peer.Identity{{Name: "casual bot"}, {Name: "casual bot"}}
	m.Club = peer.Club{Counted: true, Cards: [2]peer.Card{{Name: "Kai"}, {Name: "Ren", Rating: 1436, Provisional: true, Change: -64}}}
	var out strings.Builder
	err := Printer{Out: &out}.Match(m)
	if line := out.String(); err != nil || !strings.HasPrefix(line, "Kai beat Ren 2-1") || !strings.Contains(line, "Ren is now rated 1436? (-64)") {
		t.Errorf("%s%v", line, err)
	}
}
