package report

import (
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/client/watch"
	"github.com/logic-highlow/highlow/internal/play/tournament"
)

func TestATableSaysHowToWatchItOnceItHasBegun(t *testing.T) {
	club, err := clubapi.New("http://aoi:hunter2@127.0.0.1:1/highlow", nil, "")
	if err != nil {
		t.Fatal(err)
	}
	table := clubapi.Table{Players: []string{"a", "r"}, State: tournament.Waiting}
	shown := map[string]string{"a": "Aoi", "r": "Ren"}
	if line := tableLine(table, shown, club.WatchLink); line != "Aoi and Ren have not begun yet" {
		t.Error(line)
	}
	table.State, table.Match = tournament.Playing, strings.Repeat("3f", 32)
	line := tableLine(table, shown, club.WatchLink)
	match, page, err := watch.ParseLink(strings.TrimPrefix(line, "Aoi plays Ren: highlow watch "))
	if err != nil || match != table.Match || page != "http://127.0.0.1:1/highlow/" {
		t.Errorf("%s: %v", line, err)
	}
}
