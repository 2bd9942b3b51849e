package main

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/logic-highlow/highlow/internal/server/club"
	"github.com/logic-highlow/highlow/internal/server/daemon"
	"github.com/logic-highlow/highlow/internal/server/referee"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/signaling"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"highlow": main}) }

// TestScripts runs the commands as typed. Signals and matches between many
// processes are tested in internal/testing/e2e.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("XDG_DATA_HOME", filepath.Join(env.WorkDir, "data"))
			clubs, err := filepath.Abs("../../internal/server/club/export/testdata")
			env.Setenv("TESTDATA", clubs)
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"fails": fails, "server": startServer, "gate": startGate, "website": startWebsite, "pick": pick, "damage": damage, "note": note, "await": await,
		},
	})
}

// fails STATUS ARG... runs highlow, which must say one line and a hint.
func fails(ts *testscript.TestScript, _ bool, args []string) {
	exit, ok := errors.AsType[*exec.ExitError](ts.Exec("highlow", args[1:]...))
	if !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want status %s", exit, args[0])
	}
	lines := strings.Split(ts.ReadFile("stderr"), "\n")
	if len(lines) != 3 || !strings.HasPrefix(lines[0], "highlow: ") || !strings.HasPrefix(lines[1], "hint: ") {
		ts.Fatalf("want one line and a hint")
	}
}

// server [club] starts a server, and sets $SERVER to its host and port.
func startServer(ts *testscript.TestScript, _ bool, args []string) {
	ctx, stop := context.WithCancel(context.Background())
	var config signaling.Config
	var kept *club.Club
	if len(args) > 0 {
		config.Secret = make([]byte, 32)
		judge := referee.New(&config)
		var err error
		kept, err = club.Open(ctx, club.Config{Database: ts.MkAbs("club.db")}, &config, judge)
		ts.Check(err)
		ts.Defer(kept.Close)
		ts.Defer(judge.Close)
	}
	server, err := signaling.New(config)
	ts.Check(err)
	h, err := daemon.Listen("127.0.0.1:0", server, slog.New(slog.DiscardHandler))
	ts.Check(err)
	if ts.Defer(stop); kept != nil {
		kept.Guard(server)
		h.Keep(kept)
	}
	go func() { _ = h.Serve(ctx) }()
	ts.Setenv("SERVER", strings.TrimPrefix(h.URL(), "http://"))
}

// gate puts a proxy before $SERVER, at $GATE, that asks for the password "hunter/2".
func startGate(ts *testscript.TestScript, _ bool, _ []string) {
	server := ts.Getenv("SERVER") // only the script's own goroutine may ask
	proxy := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.Out.URL.Scheme, r.Out.URL.Host = "http", server
	}}
	gate := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != "hunter/2" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		proxy.ServeHTTP(w, r)
	}))
	ts.Defer(gate.Close)
	ts.Setenv("GATE", gate.Listener.Addr().String())
}

// website starts some other site at $WEBSITE, and sets $NOWHERE to a port of its
// own that takes no connections.
func startWebsite(ts *testscript.TestScript, _ bool, _ []string) {
	site := httptest.NewServer(http.NotFoundHandler())
	ts.Defer(site.Close)
	ts.Setenv("WEBSITE", site.URL)

	// The near end of a connection holds its port without listening on it.
	conn, err := net.Dial("tcp", site.Listener.Addr().String())
	ts.Check(err)
	ts.Defer(func() { _ = conn.Close() })
	ts.Setenv("NOWHERE", conn.LocalAddr().String())
}

// pick PATTERN FILE copies the one file that matches.
func pick(ts *testscript.TestScript, _ bool, args []string) {
	matches, _ := filepath.Glob(ts.MkAbs(args[0]))
	if len(matches) != 1 {
		ts.Fatalf("found %v", matches)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(ts.ReadFile(matches[0])), 0o600))
}

// damage cut|flip FROM TO copies a file, cut or changed at its middle.
func damage(ts *testscript.TestScript, _ bool, args []string) {
	data := []byte(ts.ReadFile(args[1]))
	if args[0] == "cut" {
		data = data[:len(data)/2]
	} else {
		data[len(data)/2] ^= 1
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[2]), data, 0o600))
}

// note NAME PATTERN sets a variable to the pattern's group in the last output.
func note(ts *testscript.TestScript, _ bool, args []string) {
	found := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if found == nil {
		ts.Fatalf("the output lacks that")
	}
	ts.Setenv(args[0], found[1])
}

// await PATTERN ARG... runs highlow until its output has the pattern.
func await(ts *testscript.TestScript, _ bool, args []string) {
	if !rig.Eventually(func() bool {
		ts.Check(ts.Exec("highlow", args[1:]...))
		return regexp.MustCompile(args[0]).MatchString(ts.ReadFile("stdout"))
	}) {
		ts.Fatalf("waited in vain")
	}
}
