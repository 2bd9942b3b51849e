package web

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
)

var script = strings.Repeat("export {};\n", 100)

func siteWith(t *testing.T, script string) http.Handler {
	t.Helper()
	s, err := loadSite(fstest.MapFS{
		pageName:    {Data: []byte("{{static}} {{icons}} {{words}}")},
		iconsName:   {Data: []byte("<svg/>")},
		"main.js":   {Data: []byte(script)},
		"a.wasm.gz": {Data: compress([]byte(script))},
	}, fstest.MapFS{"home.json": {Data: []byte(`"</script>"`)}}, fstest.MapFS{})
	if err != nil {
		t.Fatal(err)
	}
	return handler{load: func() (*site, error) { return s, nil }}
}

func fetch(h http.Handler, path string, header ...string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	h.ServeHTTP(w, r)
	return w
}

func prefixOf(h http.Handler) string { return "/" + strings.Fields(fetch(h, "/").Body.String())[0] }

func TestPageIsFilledInAndRevalidated(t *testing.T) {
	h := siteWith(t, script)
	page := fetch(h, "/")
	if !regexp.MustCompile(`^static/[0-9a-f]+ <svg/> "\\u003c/script\\u003e"$`).Match(page.Body.Bytes()) || page.Header().Get("Cache-Control") != "no-cache" {
		t.Errorf("the page is %q, with %v", page.Body, page.Header())
	}
	if policy := page.Header().Get("Content-Security-Policy"); !strings.Contains(policy, "frame-ancestors 'none'") || strings.Contains(policy, "'unsafe-") {
		t.Errorf("the policy is %q", policy)
	}
	if code := fetch(h, "/", "If-None-Match", page.Header().Get("ETag")).Code; code != http.StatusNotModified {
		t.Errorf("an unchanged page gave %d", code)
	}
}

func TestAnUpgradeNeverMixesVersions(t *testing.T) {
	before, after := siteWith(t, script), siteWith(t, script+"\n")
	if code := fetch(after, "/", "If-None-Match", fetch(before, "/").Header().Get("ETag")).Code; code != http.StatusOK {
		t.Errorf("a reload gave %d", code)
	}
	if old := fetch(after, prefixOf(before)+"/main.js"); old.Code != http.StatusNotFound || old.Header().Get("Cache-Control") != "no-store" {
		t.Errorf("an old address gave %d, with %v", old.Code, old.Header())
	}
}

func TestFilesComeInEitherEncoding(t *testing.T) {
	h := siteWith(t, script)
	for name, mediaType := range map[string]string{"/main.js": "text/javascript; charset=utf-8", "/a.wasm": "application/wasm"} {
		for accept, gzipped := range map[string]bool{"": false, "br": false, "gzip;q=0": false, "br, GZIP; q=0.5": true, "gzip": true} {
			w := fetch(h, prefixOf(h)+name, "Accept-Encoding", accept)
			body, header := w.Body.Bytes(), w.Header()
			if (header.Get("Content-Encoding") == "gzip") != gzipped {
				t.Fatalf("%s for %q: %v", name, accept, header)
			}
			if gzipped {
				body = decompress(body)
			}
			if string(body) != script || header.Get("Content-Type") != mediaType ||
				header.Get("Cache-Control") != immutable || header.Get("Decoded-Length") != strconv.Itoa(len(script)) {
				t.Errorf("%s for %q: %d bytes, with %v", name, accept, len(body), header)
			}
		}
	}
}

func TestMountedBelowAPath(t *testing.T) {
	inner := siteWith(t, script)
	h := http.StripPrefix("/games/highlow", inner)
	if to := fetch(h, "/games/highlow?room=ABCD").Header().Get("Location"); to != "./highlow/?room=ABCD" {
		t.Errorf("the bare mount path leads to %q", to)
	}
	for path, want := range map[string]int{
		"/": 200, "/index.html": 200, prefixOf(inner) + "/main.js": 200,
		"/main.js": 404, prefixOf(inner) + "/": 404, prefixOf(inner) + "/index.html": 404,
	} {
		if code := fetch(h, "/games/highlow"+path).Code; code != want {
			t.Errorf("%s gave %d, want %d", path, code, want)
		}
	}
}

func TestALinksPreviewHasAWholeAddress(t *testing.T) {
	picture := regexp.MustCompile(`"og:image" content="(.*?)(static/.*?)"`)
	mounted := http.StripPrefix("/play", Handler())
	for want, page := range map[string]*httptest.ResponseRecorder{
		"http://example.com/":         fetch(Handler(), "/index.html?from=chat"),
		"https://example.com/play/":   fetch(mounted, "/play/", "X-Forwarded-Proto", "https"),
		"https://cards.test/a&amp;b/": fetch(HandlerAt("https://cards.test/a&b"), "/"),
	} {
		found := picture.FindStringSubmatch(page.Body.String())
		if found == nil || found[1] != want || fetch(Handler(), "/"+found[2]).Header().Get("Content-Type") != "image/jpeg" {
			t.Errorf("the picture is at %q, want one below %s", found, want)
		}
	}
}

func TestWhatIsNamedAheadIsServed(t *testing.T) {
	page, worker := fetch(Handler(), "/").Body.String(), fetch(Handler(), "/service-worker.js").Body.String()
	named := regexp.MustCompile(`static/[0-9a-f]+/[^"]+`).FindAllString(page+fetch(Handler(), "/manifest.webmanifest").Body.String(), -1)
	for file := range strings.FieldsSeq(regexp.MustCompile(`FILES = '(.*?)'`).FindStringSubmatch(worker)[1]) {
		named = append(named, regexp.MustCompile(`static/[0-9a-f]+/`).FindString(page)+file)
	}
	for _, file := range named {
		if code := fetch(Handler(), "/"+file).Code; code != http.StatusOK {
			t.Errorf("%s gave %d", file, code)
		}
	}
	if !strings.Contains(page, `/js/game/database.js">`) || strings.Contains(page, "kit.js") || !strings.Contains(worker, "engine/highlow.wasm ") {
		t.Error("the page names too few modules or too many, or the service worker lacks the engine")
	}
}

func TestTheEngineIsEmbedded(t *testing.T) {
	prefix := regexp.MustCompile(`static/[0-9a-f]+`).FindString(fetch(Handler(), "/").Body.String())
	if wasm := fetch(Handler(), "/"+prefix+"/engine/highlow.wasm"); !strings.HasPrefix(wasm.Body.String(), "\x00asm") {
		t.Errorf("the engine gave %d", wasm.Code)
	}
}
