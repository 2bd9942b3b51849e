package browser

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

var chromiumFlags = []string{
	"--headless", "--disable-gpu", "--no-first-run", "--mute-audio", "--password-store=basic", "--accept-lang=en",
	"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
	"--disable-extensions", "--disable-dev-shm-usage", "--no-proxy-server", "--log-level=3", "--no-startup-window",
	"--remote-debugging-pipe", // which, unlike a port, reaches into another network namespace
}

// chromium is a driver that speaks the DevTools protocol.
type chromium struct {
	*rpc
	journal *journal
	options Options
	session string
	restart func() *Page
	// serviceWorkers are by session. When one stops, Chromium says that it has crashed.
	serviceWorkers map[string]bool
}

// Chromium starts a browser with a fresh profile, until the test ends. Its
// headless shell is the same engine, and starts faster.
func Chromium(t testing.TB, options Options) *Page {
	t.Helper()
	cmd, home := command(t, options.Prefix, "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
	cmd.Args = append(append(cmd.Args, chromiumFlags...), "--user-data-dir="+home+"/profile")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox") // it refuses to run as root otherwise
	}
	if !options.Motion {
		cmd.Args = append(cmd.Args, "--force-prefers-reduced-motion")
	}
	return startChromium(t, cmd, options)
}

func startChromium(t testing.TB, command *exec.Cmd, options Options) *Page {
	t.Helper()
	cmd := &exec.Cmd{Path: command.Path, Args: command.Args, Env: command.Env, WaitDelay: command.WaitDelay}
	theirIn, out, err := os.Pipe()
	rig.Check(t, err)
	in, theirOut, err := os.Pipe()
	rig.Check(t, err)
	t.Cleanup(func() { _, _ = in.Close(), out.Close() })
	cmd.ExtraFiles = []*os.File{theirIn, theirOut}
	rig.Run(t, cmd)
	rig.Check(t, errors.Join(theirIn.Close(), theirOut.Close()))

	c := &chromium{journal: new(journal), serviceWorkers: map[string]bool{}, rpc: newRPC(func(data []byte) error {
		_, err := out.Write(append(data, 0))
		return err
	})}
	c.restart = func() *Page { return startChromium(t, command, options) }
	reader := bufio.NewReader(in)
	go c.listen(func() ([]byte, error) {
		data, err := reader.ReadBytes(0)
		return bytes.TrimSuffix(data, []byte{0}), err
	}, c.onEvent)

	t.Cleanup(func() { _ = c.call("", "Browser.close", object{}, nil) }) // it may end before it answers
	return c.openTab(t, options)
}

// Kill ends every process of a Chromium at once, as a phone that is short of
// memory does, and returns a tab of a new one with the same profile.
func (p *Page) Kill() *Page {
	p.t.Helper()
	c := p.driver.(*chromium)
	var all struct{ ProcessInfo []struct{ ID int } }
	rig.Check(p.t, c.call("", "SystemInfo.getProcessInfo", object{}, &all))
	for _, info := range all.ProcessInfo {
		if process, err := os.FindProcess(info.ID); err == nil {
			_ = process.Kill() // it may have followed its parent
		}
	}
	rig.Receive(p.t, c.closed)
	return c.restart()
}

// ForgetCache empties a Chromium's HTTP cache, as a browser may at any time.
func (p *Page) ForgetCache() {
	p.t.Helper()
	rig.Check(p.t, p.driver.(*chromium).do("Network.clearBrowserCache", object{}))
}

// ManifestFaults returns what Chromium finds wrong with the page's manifest.
func (p *Page) ManifestFaults() (faults []string) {
	p.t.Helper()
	c := p.driver.(*chromium)
	var found struct {
		Errors   []struct{ Message string }
		Manifest struct {
			Icons   []object
			Display string
		}
	}
	rig.Check(p.t, c.call(c.session, "Page.getAppManifest", object{}, &found))
	for _, e := range found.Errors {
		faults = append(faults, e.Message)
	}
	if m := found.Manifest; len(m.Icons) == 0 || m.Display != "kStandalone" {
		faults = append(faults, fmt.Sprintf("it has %+v", m))
	}
	return faults
}

// NewTab opens another tab of a Chromium, which shares its storage.
func (p *Page) NewTab() *Page {
	p.t.Helper()
	first := p.driver.(*chromium)
	return (&chromium{rpc: first.rpc, journal: first.journal}).openTab(p.t, first.options)
}

func (c *chromium) openTab(t testing.TB, options Options) *Page {
	t.Helper()
	var tab struct{ TargetID, SessionID string }
	rig.Check(t, c.call("", "Target.createTarget", object{"url": "about:blank", "newWindow": true}, &tab))
	rig.Check(t, c.call("", "Target.attachToTarget", object{"targetId": tab.TargetID, "flatten": true}, &tab))
	c.session, c.options = tab.SessionID, options
	c.watch(c.session)
	p := newPage(t, c, c.journal, options)
	rig.Check(t, errors.Join(
		c.do("Page.enable", object{}),
		c.do("Page.addScriptToEvaluateOnNewDocument", object{"source": options.Preload}),
		c.do("Target.setAutoAttach", object{"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true}),
		c.do("Emulation.setFocusEmulationEnabled", object{"enabled": true}),
		c.call("", "Browser.setDownloadBehavior", object{"behavior": "allow", "downloadPath": p.downloads}, nil),
	))
	return p
}

func (c *chromium) do(method string, params object) error {
	return c.call(c.session, method, params, nil)
}

// watch asks for the events of a page or a worker, and lets it start.
func (c *chromium) watch(session string) {
	for _, method := range []string{"Runtime.enable", "Log.enable", "Network.enable", "Runtime.runIfWaitingForDebugger"} {
		c.send(session, method, object{})
	}
}

func (c *chromium) onEvent(m message) {
	var e struct {
		SessionID, Type, URL string
		Entry                struct{ Level, Source string }
		Request              struct{ URL string }
		TargetInfo           struct{ Type string }
	}
	_ = json.Unmarshal(m.Params, &e) // other events have other shapes
	switch m.Method {
	case "Target.attachedToTarget":
		c.serviceWorkers[e.SessionID] = e.TargetInfo.Type == "service_worker"
		c.watch(e.SessionID)
	case "Network.requestWillBeSent":
		c.journal.request(e.Request.URL)
	case "Network.webSocketCreated":
		c.journal.request(e.URL)
	case "Runtime.exceptionThrown":
		c.journal.fault(m)
	case "Inspector.targetCrashed":
		if !c.serviceWorkers[m.SessionID] {
			c.journal.fault(m)
		}
	case "Runtime.consoleAPICalled":
		if e.Type == "error" || e.Type == "assert" {
			c.journal.fault(m)
		}
	case "Log.entryAdded": // failed loads, and violations of the Content-Security-Policy
		if e.Entry.Level == "error" || e.Entry.Source == "security" {
			c.journal.fault(m)
		}
	}
}

func (c *chromium) open(url string) error {
	var loaded struct{ ErrorText string }
	if err := c.call(c.session, "Page.navigate", object{"url": url}, &loaded); err != nil || loaded.ErrorText == "" {
		return err
	}
	return fmt.Errorf("%s: %s", url, loaded.ErrorText)
}

func (c *chromium) reload() error { return c.do("Page.reload", object{}) }

func (c *chromium) eval(script string) (string, error) {
	var answer struct {
		Result           struct{ Value string }
		ExceptionDetails json.RawMessage
	}
	err := c.call(c.session, "Runtime.evaluate", object{"expression": script, "awaitPromise": true}, &answer)
	if answer.ExceptionDetails != nil {
		err = fmt.Errorf("the script threw %s", answer.ExceptionDetails)
	}
	return answer.Result.Value, err
}

func (c *chromium) resize(width, height int) error {
	return c.do("Emulation.setDeviceMetricsOverride", object{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false})
}

func (c *chromium) mouse(at point, down bool) error {
	kind := "mouseReleased"
	if down {
		kind = "mousePressed"
	}
	return c.do("Input.dispatchMouseEvent", object{"type": kind, "x": at.X, "y": at.Y, "button": "left", "clickCount": 1})
}

func (c *chromium) clickAt(at point, when time.Time) error {
	event := func(kind string) object {
		return object{"type": kind, "x": at.X, "y": at.Y, "button": "left", "clickCount": 1, "timestamp": float64(when.UnixMicro()) / 1e6}
	}
	return errors.Join(c.do("Input.dispatchMouseEvent", event("mousePressed")), c.do("Input.dispatchMouseEvent", event("mouseReleased")))
}

func (c *chromium) press(key string) error {
	event := object{"type": "keyDown", "key": key, "text": key}
	if named, ok := namedKeys[key]; ok {
		event["text"], event["windowsVirtualKeyCode"] = named.text, named.code
	}
	c.send(c.session, "Input.dispatchKeyEvent", event)
	event["type"] = "keyUp"
	return c.do("Input.dispatchKeyEvent", event)
}

func (c *chromium) drop(at point, files []string) error {
	data := object{"items": []string{}, "files": files, "dragOperationsMask": 1}
	for kind := range strings.FieldsSeq("dragEnter dragOver drop") {
		if err := c.do("Input.dispatchDragEvent", object{"type": kind, "x": at.X, "y": at.Y, "data": data}); err != nil {
			return err
		}
	}
	return nil
}

func (c *chromium) choose(selector, file string) error {
	var found struct{ Result struct{ ObjectID string } }
	if err := c.call(c.session, "Runtime.evaluate", object{"expression": "document.querySelector(" + literal(selector) + ")"}, &found); err != nil {
		return err
	}
	return c.do("DOM.setFileInputFiles", object{"objectId": found.Result.ObjectID, "files": []string{file}})
}

func (c *chromium) screenshot() ([]byte, error) {
	var shot struct{ Data []byte }
	err := c.call(c.session, "Page.captureScreenshot", object{}, &shot)
	return shot.Data, err
}

func (c *chromium) quit() {} // the browser ends after its last tab
