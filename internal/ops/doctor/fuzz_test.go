package doctor

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"unicode"

	"github.com/logic-highlow/highlow/internal/client/link/socket"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// Whatever answers in the server's place, a finding is one short line, and a fault has a fix.
func FuzzAnswer(f *testing.F) {
	var answer atomic.Value
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, answer.Load().(string)) }))
	f.Cleanup(site.Close)
	route, err := socket.NewRoute(site.URL)
	rig.Check(f, err)
	for _, text := range []string{
		"ok\n", `{"rated":true,"players":2,"matches":-1}`, `{"rated":false}`, `{"address":"192.0.2.1","proxy":"untrusted"}`, `{"proxy":"silent"}`,
		`{"address":"fe80::1%\u001b[2J` + strings.Repeat("x", 500) + `","proxy":"trusted"}`,
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		answer.Store(text)
		e := &exam{Config: Config{Timeout: rig.Patience}, route: route}
		for name, c := range map[string]check{"health": e.checkHealth, "proxy": e.checkProxy, "club": e.checkClub} {
			found := e.run(t.Context(), name, c)
			if said := found.Detail + found.Fix; len(said) > 500 || strings.ContainsFunc(said, unicode.IsControl) || (found.Status == OK) != (found.Fix == "") {
				t.Errorf("found %#v", found)
			}
		}
	})
}
