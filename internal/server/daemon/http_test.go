package daemon

import (
	"bufio"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"
	"testing/synctest"
	"time"

	"github.com/logic-highlow/highlow/web"
)

// A pipeListener has no buffers and no real clock, so a slow reader is felt at once.
type pipeListener chan net.Conn

func (l pipeListener) Addr() net.Addr { return &net.TCPAddr{} }
func (l pipeListener) Close() error   { close(l); return nil }

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, ok := <-l; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func connect(t *testing.T, request string) net.Conn {
	listener, server := make(pipeListener), newHTTPServer((&Daemon{server: nil}).routes(), slog.New(slog.DiscardHandler))
	go func() { _ = server.Serve(listener) }()
	near, far := net.Pipe()
	listener <- far
	t.Cleanup(func() { _ = server.Close() })
	if _, err := io.WriteString(near, request); err != nil {
		t.Fatal(err)
	}
	return near
}

func engineRequest(t *testing.T) string {
	page := httptest.NewRecorder()
	web.Handler().ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/", nil))
	files := regexp.MustCompile(`static/[^/"]+/`).FindString(page.Body.String())
	if files == "" {
		t.Fatal("the page names no file")
	}
	return "GET /" + files + "engine/highlow.wasm HTTP/1.1\r\nHost: a\r\nAccept-Encoding: gzip\r\n\r\n"
}

func TestASlowDownloadEndsAndAStalledOneIsCut(t *testing.T) {
	request := engineRequest(t)
	for name, c := range map[string]struct {
		pause time.Duration // after each KiB
		whole bool
	}{"1 KiB a second": {time.Second, true}, "stalled": {stallTimeout + time.Second, false}} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				response, err := http.ReadResponse(bufio.NewReader(connect(t, request)), nil)
				if err != nil || response.ContentLength < 1<<20 {
					t.Fatalf("%+v: %v", response, err)
				}
				var total, n int64
				for ; err == nil; total += n {
					n, err = io.CopyN(io.Discard, response.Body, 1<<10)
					time.Sleep(c.pause)
				}
				if c.whole && total != response.ContentLength || !c.whole && total > pieceBytes {
					t.Errorf("got %d of %d bytes: %v", total, response.ContentLength, err)
				}
			})
		})
	}
}

func TestAnUnfinishedRequestIsCut(t *testing.T) {
	for _, request := range []string{"GET / HTTP/1.1\r\nHost: a\r\n", "POST /qr HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\nhalf"} {
		synctest.Test(t, func(t *testing.T) {
			conn, start := connect(t, request), time.Now()
			_ = conn.SetDeadline(start.Add(readTimeout + time.Second))
			if _, err := io.ReadAll(conn); err != nil {
				t.Errorf("%q is still open after %v", request, time.Since(start))
			}
		})
	}
}
