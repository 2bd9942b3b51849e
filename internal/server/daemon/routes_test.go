package daemon

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/server/club"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/internal/server/referee"
	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/signaling"
	"github.com/logic-highlow/highlow/web"
)

func TestRoutesAndMetricsAreAsPromised(t *testing.T) {
	config := signaling.Config{Secret: make([]byte, 32)}
	judge := referee.New(&config)
	kept, err := club.Open(t.Context(), club.Config{Database: store.FileIn(t.TempDir())}, &config, judge)
	if err != nil {
		t.Fatal(err)
	}
	defer kept.Close()
	defer judge.Close()
	server, err := signaling.New(config)
	if err != nil {
		t.Fatal(err)
	}
	d, err := Listen("127.0.0.1:0", server, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	d.Show(judge)
	d.Keep(kept)
	d.Advertise("https://cards.test/play")
	if err := d.ListenMetrics("127.0.0.1:0", "v1"); err != nil {
		t.Fatal(err)
	}

	if page := answerTo(d.page.handler, "GET /").Body.String(); !strings.Contains(page, `"https://cards.test/play/static/`) {
		t.Error("the page's preview has no picture at the public address")
	}

	var listing strings.Builder
	code := sources(t)
	routes := slices.Concat(registered(t, code), ofThePage(code), kept.Routes())
	slices.Sort(routes)
	// No request has a login or a handshake, so many are refused. A prefix itself is not found.
	for _, route := range slices.Compact(routes) {
		answer, port := answerTo(d.page.handler, route), ""
		if other := answerTo(d.metrics.handler, route); other.Code != http.StatusNotFound {
			answer, port = other, ", on the port for metrics"
		}
		kind, _, _ := strings.Cut(answer.Header().Get("Content-Type"), ";")
		fmt.Fprintf(&listing, "%s: %d %s%s\n", route, answer.Code, kind, port)
	}
	metrics := declared(code)
	for line := range strings.Lines(answerTo(d.metrics.handler, "GET /metrics").Body.String()) {
		if metric := strings.TrimSpace(strings.TrimPrefix(line, "# TYPE ")); strings.HasPrefix(line, "# TYPE highlow") && !slices.Contains(metrics, metric) {
			t.Errorf("%s is served, but was not found in the code", metric)
		}
	}
	golden.Check(t, "testdata/routes.txt", listing.String()+"\n"+strings.Join(metrics, "\n")+"\n")
}

func answerTo(handler http.Handler, route string) *httptest.ResponseRecorder {
	method, address, _ := strings.Cut(route, " ")
	answer := httptest.NewRecorder()
	handler.ServeHTTP(answer, httptest.NewRequest(method, address, strings.NewReader("https://example.org/#K7QD2MXP")))
	return answer
}

var registers = regexp.MustCompile(`\.Handle(Func)?$`)

// sources returns the syntax of the module's code without its tests, by package.
func sources(t *testing.T) map[string][]ast.Node {
	packages := map[string][]ast.Node{}
	rig.Check(t, fs.WalkDir(os.DirFS(rig.Path("")), ".", func(name string, entry fs.DirEntry, err error) error {
		if name == "internal/testing" || name == "node_modules" || name != "." && name[0] == '.' && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), rig.Path(name), nil, parser.SkipObjectResolution)
		packages[file.Name.Name] = slices.AppendSeq(packages[file.Name.Name], ast.Preorder(file))
		return err
	}))
	return packages
}

// textOf works out a constant string. Where it cannot, it gives a ?.
func textOf(code map[string][]ast.Node, pkg string, e ast.Node) string {
	switch e := e.(type) {
	case *ast.BasicLit:
		text, _ := strconv.Unquote(e.Value) // or it is a number
		return text
	case *ast.BinaryExpr:
		return textOf(code, pkg, e.X) + textOf(code, pkg, e.Y)
	case *ast.SelectorExpr:
		return textOf(code, types.ExprString(e.X), e.Sel)
	case *ast.Ident:
		for _, node := range code[pkg] {
			if spec, ok := node.(*ast.ValueSpec); ok && spec.Names[0].Name == e.Name && spec.Values != nil {
				return textOf(code, pkg, spec.Values[0])
			}
		}
	}
	return "?"
}

// registered returns the patterns that any mux is given, except by the club's table.
func registered(t *testing.T, code map[string][]ast.Node) (routes []string) {
	for pkg, nodes := range code {
		for _, node := range nodes {
			call, ok := node.(*ast.CallExpr)
			if !ok || len(call.Args) != 2 || !registers.MatchString(types.ExprString(call.Fun)) {
				continue
			}
			switch route, source := textOf(code, pkg, call.Args[0]), types.ExprString(call.Args[0]); {
			case pkg == "club" && source == "belowPath(pattern)", pkg == "peer", pkg == "quota": // these two handle events and logs
			case strings.Contains(route, "?"):
				t.Errorf("package %s has a route that cannot be listed, since %s is not constant", pkg, source)
			case strings.Contains(route, " "):
				routes = append(routes, route)
			default:
				routes = append(routes, "GET "+route)
			}
		}
	}
	return routes
}

// ofThePage tries each word in the code of package web as a path, since it has no mux.
func ofThePage(code map[string][]ast.Node) (routes []string) {
	for _, node := range code["web"] {
		literal, ok := node.(*ast.BasicLit)
		if !ok {
			continue
		}
		address := "/" + strings.TrimPrefix(textOf(code, "web", literal), "/")
		for _, method := range []string{"GET", "POST", "PUT", "PATCH", "DELETE"} {
			route := method + " " + (&url.URL{Path: address}).EscapedPath()
			if status := answerTo(web.Handler(), route).Code; status != http.StatusNotFound && status != http.StatusMethodNotAllowed {
				routes = append(routes, route)
			}
		}
	}
	return routes
}

// declared returns the metrics as the code has them, since a scrape shows some only
// with NATS, or after a refusal.
func declared(code map[string][]ast.Node) (metrics []string) {
	kinds := map[string]string{
		"gauge": "gauge", "truth": "gauge", "prometheus.GaugeValue": "gauge",
		"counter": "counter", "byReason": "counter", "prometheus.CounterValue": "counter",
	}
	for _, node := range code["daemon"] {
		if call, ok := node.(*ast.CallExpr); ok && len(call.Args) >= 3 {
			kind, name := call.Fun, call.Args[0]
			if types.ExprString(kind) == "send" {
				kind, name = call.Args[0], call.Args[1]
			}
			if name, ok := name.(*ast.BasicLit); ok && kinds[types.ExprString(kind)] != "" {
				metrics = append(metrics, "highlow_"+textOf(code, "daemon", name)+" "+kinds[types.ExprString(kind)])
			}
		}
	}
	slices.Sort(metrics)
	return metrics
}
