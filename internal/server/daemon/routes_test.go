package daemon

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/server/club"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/internal/server/referee"
	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/signaling"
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

	var listing strings.Builder
	request := func(handler http.Handler, route string) string {
		method, path, _ := strings.Cut(route, " ")
		answer := httptest.NewRecorder()
		handler.ServeHTTP(answer, httptest.NewRequest(method, path, strings.NewReader("https://example.org/#K7QD2MXP")))
		kind, _, _ := strings.Cut(answer.Header().Get("Content-Type"), ";")
		fmt.Fprintf(&listing, "%s: %d %s\n", route, answer.Code, kind)
		return answer.Body.String()
	}
	// A socket's route answers 400 to a request that is no handshake.
	for _, route := range []string{"GET /", "GET /index.html", "POST /qr", "GET /healthz", "GET /v1/ws", "GET /v1/whoami", "GET /v1/referee", "GET /manifest.webmanifest", "GET /service-worker.js"} {
		if body := request(d.page.handler, route); route == "GET /" && !strings.Contains(body, `"https://cards.test/play/static/`) {
			t.Error("the page's preview has no picture at the public address")
		}
	}
	for _, route := range kept.Routes() { // with no login, and nothing that they need
		request(d.page.handler, route)
	}
	metrics := strings.Split(request(d.metrics.handler, "GET /metrics"), "\n")
	for _, line := range slices.DeleteFunc(metrics, func(line string) bool { return !strings.HasPrefix(line, "# TYPE highlow") }) {
		fmt.Fprintln(&listing, " ", strings.TrimPrefix(line, "# TYPE "))
	}
	golden.Check(t, "testdata/routes.txt", listing.String())
}
