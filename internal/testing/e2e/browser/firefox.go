package browser

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// Remote control already turns off updates, telemetry and most other traffic.
var firefoxPrefs = object{
	"browser.download.folderList":                2,
	"browser.download.alwaysOpenPanel":           false,
	"browser.preonboarding.enabled":              false,
	"browser.region.network.url":                 "",
	"dom.ipc.processPrelaunch.enabled":           false,
	"dom.push.connection.enabled":                false,
	"media.gmp-manager.updateEnabled":            false,
	"network.captive-portal-service.enabled":     false,
	"network.connectivity-service.enabled":       false,
	"network.dns.disabled":                       true,
	"network.proxy.type":                         0,
	"services.settings.server":                   "data:,#remote-settings-dummy/v1",
	"toolkit.telemetry.reportingpolicy.firstRun": false,
	"datareporting.policy.dataSubmissionEnabled": false,
}

// Firefox tells its console of a violation, but not its remote control.
const reportViolations = `addEventListener('securitypolicyviolation', (e) => console.error('CSP', e.violatedDirective, e.blockedURI));`

// firefox is a driver that speaks WebDriver BiDi.
type firefox struct {
	*rpc
	journal *journal
	tab     string
}

// Firefox starts a browser with a fresh profile, until the test ends. It is
// driven through a port, so a prefix must leave it on the test's own host.
func Firefox(t testing.TB, options Options) *Page {
	t.Helper()
	cmd, home := command(t, options.Prefix, "firefox-esr", "firefox")
	downloads := t.TempDir()
	var prefs strings.Builder
	for name, value := range firefoxPrefs {
		fmt.Fprintf(&prefs, "user_pref(%q, %s);\n", name, literal(value))
	}
	fmt.Fprintf(&prefs, "user_pref(\"browser.download.dir\", %s);\n", literal(downloads))
	rig.Check(t, os.WriteFile(filepath.Join(home, "user.js"), []byte(prefs.String()), 0o600))
	cmd.Args = append(cmd.Args, "--headless", "--no-remote", "--profile", home, "--remote-debugging-port", "0", "about:blank")
	cmd.Env = append(cmd.Env, "MOZ_REMOTE_SETTINGS_DEVTOOLS=1") // or it ignores services.settings.server
	process := rig.Run(t, cmd)

	address := process.Await(&process.Stderr, `BiDi listening on (ws://\S+)\n`)[1]
	conn, _, err := new(websocket.Dialer).Dial(address+"/session", nil)
	rig.Check(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	f := &firefox{journal: new(journal), rpc: newRPC(func(data []byte) error { return conn.WriteMessage(websocket.TextMessage, data) })}
	go f.listen(func() ([]byte, error) {
		_, data, err := conn.ReadMessage()
		return data, err
	}, f.onEvent)

	var tab struct{ Context string }
	rig.Check(t, f.call("", "session.new", object{"capabilities": object{}}, nil))
	rig.Check(t, f.call("", "browsingContext.create", object{"type": "tab"}, &tab))
	f.tab = tab.Context
	rig.Check(t, errors.Join(
		f.do("session.subscribe", object{"events": []string{"log.entryAdded", "network.beforeRequestSent"}, "contexts": []string{f.tab}}),
		f.do("script.addPreloadScript", object{"functionDeclaration": "() => {" + reportViolations + options.Preload + "}", "contexts": []string{f.tab}}),
	))
	p := newPage(t, f, f.journal, options)
	p.downloads = downloads
	return p
}

func (f *firefox) do(method string, params object) error {
	params["context"] = f.tab
	return f.call("", method, params, nil)
}

func (f *firefox) onEvent(m message) {
	var e struct {
		Level   string
		Request struct{ URL string }
	}
	_ = json.Unmarshal(m.Params, &e) // other events have other shapes
	if e.Level == "error" {
		f.journal.fault(m)
	} else if m.Method == "network.beforeRequestSent" {
		f.journal.request(e.Request.URL)
	}
}

func (f *firefox) open(url string) error {
	return f.do("browsingContext.navigate", object{"url": url, "wait": "complete"})
}

func (f *firefox) reload() error { return f.do("browsingContext.reload", object{"wait": "complete"}) }

func (f *firefox) eval(script string) (string, error) {
	var answer struct {
		Result           struct{ Value string }
		ExceptionDetails json.RawMessage
	}
	err := f.call("", "script.evaluate", object{"expression": script, "awaitPromise": true, "target": object{"context": f.tab}}, &answer)
	if answer.ExceptionDetails != nil {
		err = fmt.Errorf("the script threw %s", answer.ExceptionDetails)
	}
	return answer.Result.Value, err
}

func (f *firefox) resize(width, height int) error {
	return f.do("browsingContext.setViewport", object{"viewport": object{"width": width, "height": height}})
}

func (f *firefox) mouse(at point, down bool) error {
	return f.do("input.performActions", mouseActions(at, down))
}

func (f *firefox) press(key string) error { return f.do("input.performActions", keyActions(key)) }

func (f *firefox) screenshot() ([]byte, error) {
	var shot struct{ Data []byte }
	err := f.call("", "browsingContext.captureScreenshot", object{"context": f.tab}, &shot)
	return shot.Data, err
}

func (f *firefox) quit() {
	_ = f.do("browser.close", object{}) // it may end before it answers
}
