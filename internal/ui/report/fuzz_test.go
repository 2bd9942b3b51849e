package report

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"

	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// Whatever a server says of a tournament or a seat is printed, and cannot steer the terminal.
func FuzzTournament(f *testing.F) {
	f.Add(strings.Join(strings.Fields(golden.Read(f, "../../server/club/hall/testdata/tournament-v1.json")), ""))
	f.Add(`{"name":"\u001b[2J","state":"running","round":1,"room":"R","table":{"players":["a"],"opponent":{"name":"\r"}},"rounds":[[{"players":[]}]]}`)
	f.Fuzz(func(t *testing.T, answer string) {
		var shown clubapi.Tournament
		var seat clubapi.Seat
		_, _ = json.Unmarshal([]byte(answer), &shown), json.Unmarshal([]byte(answer), &seat) // a part is worth a try too
		var out strings.Builder
		p := Printer{Out: &out}
		rig.Check(t, p.Tournament(&shown, func(match string) string { return match }))
		rig.Check(t, p.Lines(p.SeatLine(seat)))
		if strings.ContainsFunc(out.String(), func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
			t.Errorf("it prints %q", &out)
		}
	})
}
