// Package browser drives real browsers with real input, and holds the tests of
// the game's page. Start with [Chromium], [Firefox] or [WebKit], inside package netns.
//
// A console error, an uncaught exception, a violation of the
// Content-Security-Policy, a request to another host or a click that misses fails
// the test. With go test -artifacts, a test that fails leaves a screenshot.
package browser

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// A driver is what differs between the browsers' remote controls.
type driver interface {
	open(url string) error
	reload() error
	eval(script string) (string, error) // of a script that promises a string
	resize(width, height int) error
	mouse(at point, down bool) error
	press(key string) error
	screenshot() ([]byte, error)
	quit()
}

// A Page is a tab of a browser. Its methods end the test when they fail.
//
// Its scripts are expressions, which may await, and may call $ and $$ for
// querySelector and for querySelectorAll as an array.
type Page struct {
	*journal
	t         testing.TB
	driver    driver
	downloads string
	lastClick click
}

func newPage(t testing.TB, d driver, j *journal, options Options) *Page {
	t.Helper()
	p := &Page{journal: j, t: t, driver: d, downloads: t.TempDir()}
	t.Cleanup(func() {
		text, _ := d.eval("document.body.textContent") // its answer also follows every event so far
		for _, fault := range j.takeFaults() {
			t.Error(fault)
		}
		if t.Failed() {
			t.Logf("the page says: %s", strings.Join(strings.Fields(text), " "))
			p.keepScreenshot()
		}
		d.quit()
	})
	p.Resize(cmp.Or(options.Width, 1024), cmp.Or(options.Height, 600))
	return p
}

// keepScreenshot leaves one for go test -artifacts.
func (p *Page) keepScreenshot() {
	png, err := p.driver.screenshot()
	if err == nil {
		err = os.WriteFile(filepath.Join(p.t.ArtifactDir(), filepath.Base(p.downloads)+".png"), png, 0o600)
	}
	if err != nil {
		p.t.Logf("no screenshot: %v", err)
	}
}

// Open loads a new document, whose host the page may then ask for anything.
func (p *Page) Open(url string) {
	p.t.Helper()
	p.allow(url)
	p.navigate(func() error { return p.driver.open(url) })
}

// Reload is an ordinary reload, which keeps the cache.
func (p *Page) Reload() {
	p.t.Helper()
	p.navigate(p.driver.reload)
}

func (p *Page) navigate(leave func() error) {
	p.t.Helper()
	p.Eval("window.left = true", nil)
	rig.Check(p.t, leave())
	p.Until("a new document", func() bool {
		// Between two documents there is nowhere to run a script.
		state, err := p.driver.eval("window.left ? '' : document.readyState")
		return err == nil && state == "complete"
	})
}

// Resize sets the viewport, in CSS pixels.
func (p *Page) Resize(width, height int) {
	p.t.Helper()
	rig.Check(p.t, p.driver.resize(width, height))
}

// Eval decodes a script's value into result, unless that is nil.
func (p *Page) Eval(script string, result any) {
	p.t.Helper()
	text, err := p.driver.eval(`(async ($, $$) => JSON.stringify(await (` + script + `) ?? null))(
		(s) => document.querySelector(s), (s) => [...document.querySelectorAll(s)])`)
	if err == nil && result != nil {
		err = json.Unmarshal([]byte(text), result)
	}
	if err != nil {
		p.t.Fatalf("%.300s: %v", script, err)
	}
}

// Until waits for a condition, and gives up as soon as the page has a fault.
func (p *Page) Until(what string, done func() bool) {
	p.t.Helper()
	var faults []string
	ended := rig.Eventually(func() bool {
		faults = p.takeFaults()
		return faults != nil || done()
	})
	if faults != nil {
		p.t.Fatalf("while waiting for %s:\n%s", what, strings.Join(faults, "\n"))
	}
	if !ended {
		p.t.Fatalf("waited in vain for %s", what)
	}
}

// Is reports whether a script's value is truthy.
func (p *Page) Is(script string) (truthy bool) {
	p.t.Helper()
	p.Eval("!!("+script+")", &truthy)
	return truthy
}

// Await waits until a script's value is truthy.
func (p *Page) Await(script string) {
	p.t.Helper()
	p.Until(script, func() bool { return p.Is(script) })
}

// First returns the first of the selectors that matches something visible, or "".
func (p *Page) First(selectors ...string) (found string) {
	p.t.Helper()
	p.Eval(literal(selectors)+".find((s) => $$(s).some((e) => e.checkVisibility()))", &found)
	return found
}

// Has reports whether a selector matches something visible.
func (p *Page) Has(selector string) bool {
	p.t.Helper()
	return p.First(selector) != ""
}

// See waits until a selector matches something visible.
func (p *Page) See(selector string) {
	p.t.Helper()
	p.Until(selector, func() bool { return p.Has(selector) })
}

// Miss waits until a selector matches nothing visible.
func (p *Page) Miss(selector string) {
	p.t.Helper()
	p.Until("the end of "+selector, func() bool { return !p.Has(selector) })
}

// Text waits for an element, and returns its text or a field's value.
func (p *Page) Text(selector string) (text string) {
	p.t.Helper()
	p.See(selector)
	p.Eval(fmt.Sprintf("((e) => e.matches('input') ? e.value : e.textContent)($(%s))", literal(selector)), &text)
	return text
}

// Read waits until a visible element holds some text.
func (p *Page) Read(selector, text string) {
	p.t.Helper()
	p.Await(fmt.Sprintf("$$(%s).some((e) => e.checkVisibility() && (e.matches('input') ? e.value : e.textContent).includes(%s))", literal(selector), literal(text)))
}

// Attribute waits for an element, and returns one of its attributes.
func (p *Page) Attribute(selector, name string) (value string) {
	p.t.Helper()
	p.See(selector)
	p.Eval(fmt.Sprintf("$(%s).getAttribute(%q)", literal(selector), name), &value)
	return value
}

// Download waits for a whole file that matches the pattern, and moves it out
// of the next one's way.
func (p *Page) Download(pattern string) (path string) {
	p.t.Helper()
	var files []string
	p.Until("a download of "+pattern, func() bool {
		// A browser holds the name with an empty file, and then renames another over it.
		if files, _ = filepath.Glob(filepath.Join(p.downloads, pattern)); files == nil {
			return false
		}
		info, err := os.Stat(files[0])
		return err == nil && info.Size() > 0
	})
	path = filepath.Join(p.t.TempDir(), filepath.Base(files[0]))
	rig.Check(p.t, os.Rename(files[0], path))
	return path
}
