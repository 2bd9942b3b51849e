package browser

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// The other tests pass by finding no fault, so faults must be seen.
func TestFaultsAreNoticed(t *testing.T) {
	t.Parallel()
	type fault struct{ script, report string }
	for name, browser := range map[string]struct {
		start func(testing.TB, Options) *Page
		more  []fault
	}{
		"Chromium": {Chromium, []fault{{`new Worker('worker.js')`, "from a worker"}}},
		"Firefox":  {Firefox, nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := browser.start(t, Options{})
			other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
			defer other.Close()
			site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				w.Header().Set("Content-Security-Policy", "style-src 'none'")
				if r.URL.Path == "/worker.js" {
					w.Header().Set("Content-Type", "text/javascript")
					_, _ = io.WriteString(w, `console.error('from a worker')`)
					return
				}
				_, _ = io.WriteString(w, `<!doctype html><button onclick="throw new Error('uncaught')">Throw</button>`)
			}))
			defer site.Close()

			wantFault := func(cause, report string) {
				if !rig.Eventually(func() bool { return strings.Contains(strings.Join(p.takeFaults(), "\n"), report) }) {
					t.Fatalf("%s went unnoticed", cause)
				}
			}
			p.Open(site.URL)
			for _, f := range append(browser.more,
				fault{`console.error('logged')`, "logged"},
				fault{`$('button').click()`, "uncaught"},
				fault{`document.body.setAttribute('style', 'color: red')`, "style-src"},
				fault{`fetch('` + other.URL + `', { mode: 'no-cors' })`, "another host"},
			) {
				p.Eval(f.script, nil)
				wantFault(f.script, f.report)
			}
			p.ClickSlowly("button", func() {
				p.Eval(`$('button').before(document.createElement('hr'), 'Wait', document.createElement('hr'))`, nil)
			})
			wantFault("a click that missed", "from under the pointer")

			// A control that is on its way is no fault: it is waited for.
			for _, from := range []string{"translate: '1px'", "scale: 0.99", "transform: 'scale(0.99)'"} {
				p.Eval(`void document.body.animate([{ offset: 0, `+from+` }], 300)`, nil)
				if p.aim("button"); !p.Is(still) {
					t.Errorf("a click did not wait for an animation from %s", from)
				}
			}
		})
	}
}
