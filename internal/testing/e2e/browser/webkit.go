package browser

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// WebDriver has no events, so the page collects its own faults, from its load on.
const collectFaults = `window.faults = [];
for (const kind of ['error', 'unhandledrejection', 'securitypolicyviolation'])
	addEventListener(kind, (e) => faults.push(kind + ' ' + (e.message ?? e.reason ?? e.violatedDirective)));
console.error = (text) => faults.push(text);`

// webKit is a driver that speaks classic WebDriver.
type webKit struct {
	session string // its URL
	journal *journal
	preload string
}

// WebKit starts Safari's engine, as GTK has it, until the test ends. It has no WebRTC,
// and runs [Options.Preload] only once a document has loaded.
func WebKit(t testing.TB, options Options) *Page {
	t.Helper()
	screen, _ := command(t, nil, "Xvfb")
	screen.Args = append(screen.Args, "-displayfd", "1", "-nolisten", "tcp", "-nolisten", "unix", "-screen", "0", "1280x800x24")
	x := rig.Run(t, screen)
	display := x.Await(&x.Stdout, `(\d+)\n`)[1]

	free, err := net.Listen("tcp", "127.0.0.1:0")
	rig.Check(t, err)
	rig.Check(t, free.Close())
	cmd, home := command(t, nil, "WebKitWebDriver")
	settings := filepath.Join(home, ".config", "gtk-3.0") // for reduced motion
	rig.Check(t, os.MkdirAll(settings, 0o700))
	rig.Check(t, os.WriteFile(filepath.Join(settings, "settings.ini"), []byte("[Settings]\ngtk-enable-animations=false\n"), 0o600))
	cmd.Args = append(cmd.Args, "--host=127.0.0.1", fmt.Sprint("--port=", free.Addr().(*net.TCPAddr).Port))
	cmd.Env = append(cmd.Env, "DISPLAY=:"+display, "WEBKIT_DISABLE_COMPOSITING_MODE=1", "NO_AT_BRIDGE=1", "GSETTINGS_BACKEND=memory")
	rig.Run(t, cmd)

	w := &webKit{session: "http://" + free.Addr().String(), journal: new(journal), preload: collectFaults + options.Preload}
	rig.Retry(t, func() error { return w.call(http.MethodGet, "/status", nil, nil) })
	var begun struct{ SessionID string }
	rig.Check(t, w.call(http.MethodPost, "/session", object{"capabilities": object{}}, &begun))
	w.session += "/session/" + begun.SessionID
	return newPage(t, w, w.journal, options)
}

func (w *webKit) call(method, path string, params object, result any) error {
	var body bytes.Buffer
	if params != nil {
		body.WriteString(literal(params))
	}
	request, err := http.NewRequest(method, w.session+path, &body)
	if err != nil {
		return err
	}
	response, err := (&http.Client{Timeout: rig.Patience}).Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	var answer struct{ Value json.RawMessage }
	switch err := json.NewDecoder(response.Body).Decode(&answer); {
	case err != nil || response.StatusCode != http.StatusOK:
		return errors.Join(fmt.Errorf("%s: %s", path, answer.Value), err)
	case result == nil:
		return nil
	}
	return json.Unmarshal(answer.Value, result)
}

func (w *webKit) do(path string, params object) error {
	return w.call(http.MethodPost, path, params, nil)
}

func (w *webKit) load(path string, params object) error {
	return errors.Join(w.do(path, params), w.do("/execute/sync", object{"script": w.preload, "args": []any{}}))
}

func (w *webKit) open(url string) error { return w.load("/url", object{"url": url}) }

func (w *webKit) reload() error { return w.load("/refresh", object{}) }

func (w *webKit) eval(script string) (string, error) {
	var answer struct {
		Text   string
		Faults []json.RawMessage
	}
	script = `return Promise.resolve(` + script + `).then((text) => ({ text, faults: window.faults?.splice(0) }))`
	err := w.call(http.MethodPost, "/execute/sync", object{"script": script, "args": []any{}}, &answer)
	for _, fault := range answer.Faults {
		w.journal.fault(message{Params: fault})
	}
	return answer.Text, err
}

// resize sets the window, of which the bars take some.
func (w *webKit) resize(width, height int) error {
	return w.do("/window/rect", object{"width": width, "height": height + 100})
}

func (w *webKit) mouse(at point, down bool) error { return w.do("/actions", mouseActions(at, down)) }

func (w *webKit) press(key string) error { return w.do("/actions", keyActions(key)) }

func (w *webKit) screenshot() (png []byte, err error) {
	err = w.call(http.MethodGet, "/screenshot", nil, &png)
	return png, err
}

func (w *webKit) quit() { _ = w.call(http.MethodDelete, "", nil, nil) }
