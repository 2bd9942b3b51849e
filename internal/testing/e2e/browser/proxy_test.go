package browser

import (
	"bytes"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// A proxy stands before a server, and notes what really crosses the network.
type proxy struct {
	url string
	// stall, if set, returns what to wait for halfway through a file.
	stall func(path string) <-chan struct{}

	mu      sync.Mutex
	backend *url.URL
	sizes   map[string]int // of the bodies as sent, by path
}

// start serves the backend's page at http://host:PORT/mount/.
func (x *proxy) start(t *testing.T, host, mount, backend string) {
	t.Helper()
	x.sizes = map[string]int{}
	x.forwardTo(t, backend)
	listener, err := net.Listen("tcp", host+":0")
	rig.Check(t, err)
	server := httptest.NewUnstartedServer(http.StripPrefix(mount, &httputil.ReverseProxy{
		Rewrite: x.rewrite, ModifyResponse: x.note, FlushInterval: -1,
	}))
	rig.Check(t, server.Listener.Close())
	server.Listener = listener
	server.Start()
	t.Cleanup(server.Close)
	x.url = server.URL + mount + "/"
}

func (x *proxy) forwardTo(t *testing.T, backend string) {
	t.Helper()
	u, err := url.Parse(backend)
	rig.Check(t, err)
	x.mu.Lock()
	defer x.mu.Unlock()
	x.backend = u
}

func (x *proxy) rewrite(r *httputil.ProxyRequest) {
	x.mu.Lock()
	defer x.mu.Unlock()
	r.SetURL(x.backend)
	r.Out.Host = r.In.Host
}

func (x *proxy) note(r *http.Response) error {
	if r.StatusCode != http.StatusOK {
		return nil
	}
	body, err := io.ReadAll(r.Body)
	_ = r.Body.Close()
	var wait gate
	if x.stall != nil {
		wait = x.stall(r.Request.URL.Path)
	}
	half := len(body) / 2
	r.Body = io.NopCloser(io.MultiReader(bytes.NewReader(body[:half]), wait, bytes.NewReader(body[half:])))
	x.mu.Lock()
	defer x.mu.Unlock()
	x.sizes[r.Request.URL.Path] = len(body)
	return err
}

// served returns the files sent since the last call.
func (x *proxy) served() map[string]int {
	x.mu.Lock()
	defer x.mu.Unlock()
	defer clear(x.sizes)
	return maps.Clone(x.sizes)
}

// A gate is an empty reader that blocks until it is closed, unless it is nil.
type gate <-chan struct{}

func (g gate) Read([]byte) (int, error) {
	if g != nil {
		<-g
	}
	return 0, io.EOF
}
