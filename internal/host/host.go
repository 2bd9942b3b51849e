// Package host puts a signaling server and the browser game on a TCP address,
// with TLS and metrics if asked, and takes them down cleanly.
//
// Call [Listen], then any of the methods that add to a [Host], then [Host.Serve].
package host

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/signaling"
	"github.com/logic-highlow/highlow/web"
)

const shutdownTimeout = time.Second

// A Host is a server with open ports.
type Host struct {
	server *signaling.Server
	log    *slog.Logger
	guard  *guard

	page     *port
	redirect *port // or nil
	metrics  *port // or nil
	ports    []*port

	names []string     // that the certificate is for
	acme  *acmeManager // or nil
}

// A port is a listener, and what answers there.
type port struct {
	listener net.Listener
	handler  http.Handler
	tls      *tls.Config
}

func (p *port) address() *net.TCPAddr { return p.listener.Addr().(*net.TCPAddr) }

// Listen opens address for server. [Host.Serve] or [Host.Close] closes both.
func Listen(address string, server *signaling.Server, log *slog.Logger) (*Host, error) {
	h := &Host{server: server, log: log, guard: newGuard(signaling.Config{})}
	var err error
	if h.page, err = h.open("--listen", address, routes(server)); err != nil {
		return nil, err
	}
	return h, nil
}

func routes(server *signaling.Server) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", whileProgressing(web.Handler()))
	mux.Handle("/v1/", server)
	mux.Handle("/healthz", server)
	return mux
}

// ListenLocally opens a plain loopback port for this process's own players, who
// then need no certificate, proxy or public address. It returns its URL.
func (h *Host) ListenLocally() (string, error) {
	p, err := h.open("--house-bots", "127.0.0.1:0", h.server)
	if err != nil {
		return "", err
	}
	return "http://" + p.address().String(), nil
}

// URL returns an address at which this machine's own players reach the server.
func (h *Host) URL() string {
	switch address := h.page.address(); {
	case h.acme != nil:
		return h.pageURL(h.acme.domain)
	case address.IP.IsUnspecified():
		return h.pageURL("localhost")
	default:
		return h.pageURL(address.IP.String())
	}
}

// Serve serves until ctx ends, which is no error, and dismisses every client.
func (h *Host) Serve(ctx context.Context) error {
	failed := make(chan error, len(h.ports)+1)
	var servers []*http.Server
	for _, p := range h.ports {
		listener, handler := p.listener, p.handler
		if p == h.page || p == h.redirect { // the host's own ports stay open in a flood
			listener, handler = guardedListener{listener, h.guard, p.tls == nil}, h.guard.handler(handler)
		}
		server := newHTTPServer(handler, h.log)
		servers = append(servers, server)
		go func() {
			if server.TLSConfig = p.tls; p.tls != nil {
				failed <- server.ServeTLS(listener, "", "")
			} else {
				failed <- server.Serve(listener)
			}
		}()
	}
	h.log.Info("listening", "address", h.page.address().String(), "url", h.URL())
	if h.metrics != nil {
		h.log.Info("serving metrics", "address", h.metrics.address().String())
	}

	ctx, stop := context.WithCancel(ctx)
	var running sync.WaitGroup
	if h.acme != nil {
		running.Go(func() { failed <- h.acme.run(ctx) })
	}
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	stop()
	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	for _, server := range servers {
		running.Go(func() {
			if server.Shutdown(patience) != nil {
				_ = server.Close()
			}
		})
	}
	running.Wait()
	h.Close()
	stats := h.server.Stats()
	h.log.Info("stopped", "pairings", stats.Pairings, "signals", stats.Signals, "relayed_frames", stats.RelayedFrames)
	return err
}

// Close frees a host that will not be served after all.
func (h *Host) Close() {
	for _, p := range h.ports {
		_ = p.listener.Close()
	}
	_ = h.server.Close()
}
