package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

const module = "github.com/logic-highlow/highlow/"

var (
	rules     = []string{"game", "draft"}
	webRTC    = []string{"github.com/pion", "github.com/gorilla"}
	terminals = []string{"charm.land", "github.com/charmbracelet", "golang.org/x/term", "github.com/spf13"}
)

// dependencies returns all that each package imports, however indirectly. This
// module's packages go by their short names.
func dependencies(t *testing.T, env []string, patterns ...string) map[string][]string {
	t.Helper()
	out, err := rig.Go(env, append([]string{"list", "-f", `{{.ImportPath}} {{join .Deps " "}}`}, patterns...)...)
	rig.Check(t, err)
	deps := map[string][]string{}
	for line := range strings.Lines(strings.ReplaceAll(out, module, "")) {
		fields := strings.Fields(line)
		// These two only parse, and so do not count as "net".
		deps[fields[0]] = slices.DeleteFunc(fields[1:], func(dep string) bool { return dep == "net/url" || dep == "net/netip" })
	}
	return deps
}

func within(pkg, tree string) bool { return pkg == tree || strings.HasPrefix(pkg, tree+"/") }

func forbid(t *testing.T, pkg string, deps, trees []string, why string) {
	t.Helper()
	for _, tree := range trees {
		if i := slices.IndexFunc(deps, func(dep string) bool { return within(dep, tree) }); i >= 0 {
			t.Errorf("%s depends on %s, but %s", pkg, deps[i], why)
		}
	}
}

// rooms are the groups of packages, lowest first. docs/architecture.md says what each is for.
var rooms = [][]string{
	{"internal/base"},
	{"internal/rules", "draft", "game"},
	{"internal/protocol", "peer"},
	{"internal/play"},
	{"internal/client", "peer/rtc", "bot"},
	{"internal/quiz"},
	{"internal/ui", "web"},
	{"internal/server", "signaling"},
	{"internal/ops"},
	{"cmd", "examples"},
	{"internal/testing"},
}

// roomOf returns -1 for a package in no room. Of two that hold it, the higher counts.
func roomOf(pkg string) int {
	for i, trees := range slices.Backward(rooms) {
		if slices.ContainsFunc(trees, func(tree string) bool { return within(pkg, tree) }) {
			return i
		}
	}
	return -1
}

func TestNoImportLeadsToAHigherRoom(t *testing.T) {
	all := dependencies(t, nil, "./...")
	for pkg, deps := range all {
		room := roomOf(pkg)
		if room < 0 {
			t.Errorf("%s is in no room", pkg)
			continue
		}
		for _, dep := range deps {
			if _, ours := all[dep]; ours && roomOf(dep) > room {
				t.Errorf("%s, in the room %v, depends on %s", pkg, rooms[room], dep)
			}
		}
	}
}

func TestPackagesKnowOnlyWhatTheyShould(t *testing.T) {
	arrows := []struct {
		pkg   string // a last element of "..." takes in the packages below
		never []string
		why   string
	}{
		{"draft", []string{"game", "peer", "signaling", "web", "internal/client/link", "internal/rules/z", "net", "crypto"}, "a draft stands alone"},
		{"internal/rules/z", []string{"game", "draft"}, "a real quiz has no cards"},
		{"game", []string{"peer", "signaling", "internal/client/link", "net", "crypto"}, "the rules know no network and no cryptography"},
		{"peer", slices.Concat(webRTC, terminals, []string{"net", "signaling", "internal/client/link"}), "a session takes any Conn and any screen"},
		{"internal/protocol/wire", rules, "a message knows no rules"},
		{"internal/protocol/deck", rules, "a deck knows no rules"},
		{"internal/protocol/record", rules, "a record file knows no rules"},
		{"internal/protocol/ledger", []string{"peer", "net"}, "the judge has no seat and does no I/O"},
		{"internal/client/link", slices.Concat(rules, webRTC, []string{"peer", "net"}), "pairing does no I/O and knows no rules"},
		{"internal/client/link/driver", append([]string{"net"}, webRTC...), "its platform does the I/O"},
		{"internal/client/lifecycle", slices.Concat(webRTC, []string{"net", "internal/client/datadir"}), "its dialer and its store do the I/O"},
		{"internal/client/watch", append([]string{"net"}, webRTC...), "its sockets do the I/O"},
		{"internal/client/link/socket", []string{"github.com/pion"}, "house bots use it without WebRTC"},
		{"signaling/...", append([]string{"peer"}, rules...), "the server holds no game state"},
		{"web", append([]string{"peer", "signaling"}, rules...), "it only serves files"},
		{"internal/play/master/values", append([]string{"peer"}, rules...), "values are data"},
		{"internal/ui/words", append([]string{"peer"}, rules...), "words are data"},
		{"internal/play/rating", append([]string{"peer", "net", "os/exec"}, rules...), "a rating is a function of results alone"},
		{"internal/play/tournament/...", append([]string{"peer", "net", "database/sql"}, rules...), "a tournament is a function of its events alone"},
		{"internal/server/club/board", []string{"net", "database/sql"}, "a server and a folder of records share it"},
		{"internal/server/referee", []string{"internal/server/club", "database/sql"}, "it works without a club"},
		{"internal/play/bot", []string{"peer", "net"}, "a bot, with the master and the expert behind it, sees only its View"},
	}
	all := dependencies(t, nil, "./...")
	for _, arrow := range arrows {
		tree, below := strings.CutSuffix(arrow.pkg, "/...")
		found := false
		for pkg, deps := range all {
			if pkg == tree || below && within(pkg, tree) {
				found = true
				forbid(t, pkg, deps, arrow.never, arrow.why)
			}
		}
		if !found {
			t.Errorf("there is no package %s", arrow.pkg)
		}
	}
}

// Package rtc cannot help depending on the rules through package peer.
func TestTransportDoesNotUseTheRules(t *testing.T) {
	out, err := rig.Go(nil, "list", "-f", `{{join .Imports " "}}`, "./peer/rtc")
	rig.Check(t, err)
	forbid(t, "peer/rtc", strings.Fields(strings.ReplaceAll(out, module, "")), rules, "it only carries frames")
}

func TestTheBrowserBuildStaysSmall(t *testing.T) {
	env := []string{"GOOS=js", "GOARCH=wasm"}
	for pkg, deps := range dependencies(t, env, "./cmd/highlow-wasm") {
		forbid(t, pkg, deps, webRTC, "a browser has WebRTC and WebSockets of its own")
		forbid(t, pkg, deps, []string{"net/http"}, "it would add megabytes to the page")
		forbid(t, pkg, deps, []string{"database/sql"}, "only servers keep a club")
		forbid(t, pkg, deps, []string{"github.com/nats-io"}, "only servers form clusters")
		forbid(t, pkg, deps, terminals, "a browser has no terminal")
	}
}
