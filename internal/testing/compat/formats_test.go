package compat

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
)

// Both ends of a test share these types, so no other test sees a field renamed.
func TestEveryFieldOfAMessageIsStillRead(t *testing.T) {
	kinds := map[string]func(testing.TB, string){
		"socket": golden.Reread[link.Message], "seat": golden.Reread[ruling.ToReferee], "referee": golden.Reread[ruling.FromReferee],
		"club": golden.Reread[peer.Club], "pairing": golden.Reread[ruling.Pairing], "memo": golden.Reread[ruling.Memo],
		"spectator": golden.Reread[ruling.ToSpectator], "tournament": golden.Reread[clubapi.Tournament], "entrant": golden.Reread[clubapi.Seat],
	}
	for line := range strings.Lines(golden.Read(t, "testdata/messages-v1.txt")) {
		if kind, text, _ := strings.Cut(line, " "); kind != "#" {
			kinds[kind](t, text)
		}
	}
}

func TestThePageNamesTheGoldenFiles(t *testing.T) {
	var named []string
	for _, found := range regexp.MustCompile("`([^` ]+/(?:testdata|migrations|golden)/[^` ]*)`").FindAllStringSubmatch(golden.Read(t, rig.Path("docs/compatibility.md")), -1) {
		files, _ := fs.Glob(os.DirFS(rig.Path("")), path.Clean(found[1]))
		if named = append(named, files...); files == nil {
			t.Errorf("the page names %s, which does not exist", found[1])
		}
	}
	for line := range strings.Lines(golden.Read(t, "../golden/released.sum")) {
		if file := strings.Fields(line)[1]; !slices.Contains(named, file) && !slices.Contains(named, path.Dir(file)) {
			t.Errorf("%s is released, but the page does not name it", file)
		}
	}
}
