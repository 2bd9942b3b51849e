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
		{"internal/protocol/...", rules, "messages, decks and records know no rules"},
		{"internal/client/link", slices.Concat(rules, webRTC, []string{"peer", "net"}), "pairing does no I/O and knows no rules"},
		{"internal/client/link/driver", append([]string{"net"}, webRTC...), "its platform does the I/O"},
		{"internal/client/link/socket", []string{"github.com/pion"}, "house bots use it without WebRTC"},
		{"signaling/...", append([]string{"peer"}, rules...), "the server holds no game state"},
		{"web", append([]string{"peer", "signaling"}, rules...), "it only serves files"},
		{"internal/play/bot", []string{"peer", "net"}, "a bot, with the expert and the solver behind it, sees only its View"},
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
		forbid(t, pkg, deps, []string{"github.com/nats-io"}, "only servers form clusters")
		forbid(t, pkg, deps, terminals, "a browser has no terminal")
	}
}
