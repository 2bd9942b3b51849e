// Package daemon puts a signaling server and the browser game on a TCP address,
// with TLS and metrics if asked, and takes them down cleanly.
//
// Call [Listen], then any of the methods that add to a [Daemon], then [Daemon.Serve].
package daemon

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/internal/server/club"
	"github.com/logic-highlow/highlow/internal/server/referee"
	"github.com/logic-highlow/highlow/signaling"
	"github.com/logic-highlow/highlow/web"
)

const shutdownTimeout = time.Second

// A Daemon is a server with open ports.
type Daemon struct {
	server    *signaling.Server
	log       *slog.Logger
	guard     *guard
	referee   *referee.Referee // or nil
	club      *club.Club       // or nil
	publicURL string           // or empty

	page     *port
	redirect *port // or nil
	metrics  *port // or nil
	ports    []*port

	names []string          // that the certificate is for
	acme  *acmeManager      // or nil
	files *certificateFiles // or nil
}

// A port is a listener, and what answers there.
type port struct {
	listener net.Listener
	handler  http.Handler
	tls      *tls.Config
}

func (p *port) address() *net.TCPAddr { return p.listener.Addr().(*net.TCPAddr) }

// Listen opens address for server. [Daemon.Serve] or [Daemon.Close] closes both.
func Listen(address string, server *signaling.Server, log *slog.Logger) (*Daemon, error) {
	d := &Daemon{server: server, log: log, guard: newGuard(signaling.Config{})}
	var err error
	if d.page, err = d.open("--listen", address, d.routes()); err != nil {
		return nil, err
	}
	return d, nil
}

// Show publishes the key and the counts of the server's referee.
func (d *Daemon) Show(r *referee.Referee) {
	d.referee = r
	d.page.handler = d.routes()
}

// Keep publishes the routes and the counts of the server's club.
func (d *Daemon) Keep(c *club.Club) {
	d.club = c
	d.page.handler = d.routes()
}

// Advertise has the page give publicURL as its address, in the preview of a link.
func (d *Daemon) Advertise(publicURL string) {
	d.publicURL = publicURL
	d.page.handler = d.routes()
}

func (d *Daemon) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", whileProgressing(web.HandlerAt(d.publicURL)))
	mux.Handle("/v1/", d.server)
	mux.Handle("/healthz", d.server)
	if d.referee != nil {
		mux.Handle("GET "+referee.KeyPath, d.referee)
	}
	if d.club != nil {
		mux.Handle(club.Path, d.club)
		mux.Handle(club.Path+"/", d.club)
	}
	return mux
}

// ListenLocally opens a plain loopback port for this process's own players, who
// then need no certificate, proxy or public address. It returns its URL.
func (d *Daemon) ListenLocally() (string, error) {
	p, err := d.open("--house-bots", "127.0.0.1:0", d.server)
	if err != nil {
		return "", err
	}
	return "http://" + p.address().String(), nil
}

// URL returns an address at which this machine's own players reach the server.
func (d *Daemon) URL() string {
	switch address := d.page.address(); {
	case d.acme != nil:
		return d.pageURL(d.acme.domain)
	case address.IP.IsUnspecified():
		return d.pageURL("localhost")
	default:
		return d.pageURL(address.IP.String())
	}
}

// Serve serves until ctx ends, which is no error, and dismisses every client.
func (d *Daemon) Serve(ctx context.Context) error {
	failed := make(chan error, len(d.ports)+1)
	var servers []*http.Server
	for _, p := range d.ports {
		listener, handler := p.listener, p.handler
		if p == d.page || p == d.redirect { // the host's own ports stay open in a flood
			listener, handler = guardedListener{listener, d.guard, p.tls == nil}, d.guard.handler(handler)
		}
		server := newHTTPServer(handler, d.log)
		servers = append(servers, server)
		go func() {
			if server.TLSConfig = p.tls; p.tls != nil {
				failed <- server.ServeTLS(listener, "", "")
			} else {
				failed <- server.Serve(listener)
			}
		}()
	}
	d.log.Info("listening", "address", d.page.address().String(), "url", d.URL())
	if d.metrics != nil {
		d.log.Info("serving metrics", "address", d.metrics.address().String())
	}

	ctx, stop := context.WithCancel(ctx)
	var running sync.WaitGroup
	if d.acme != nil {
		running.Go(func() { failed <- d.acme.run(ctx) })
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
	d.Close()
	stats := d.server.Stats()
	d.log.Info("stopped", "pairings", stats.Pairings, "signals", stats.Signals, "relayed_frames", stats.RelayedFrames)
	return err
}

// Close frees a host that will not be served after all.
func (d *Daemon) Close() {
	for _, p := range d.ports {
		_ = p.listener.Close()
	}
	_ = d.server.Close()
}
