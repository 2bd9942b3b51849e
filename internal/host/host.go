// Package host puts a signaling server and the browser game on a TCP address,
// and takes them down cleanly.
package host

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/logic-highlow/highlow/internal/hint"
	"github.com/logic-highlow/highlow/signaling"
	"github.com/logic-highlow/highlow/web"
)

// These bound plain HTTP. A WebSocket leaves them behind, and has its own.
const (
	readTimeout     = 10 * time.Second
	writeTimeout    = 30 * time.Second
	idleTimeout     = time.Minute
	shutdownTimeout = time.Second
	maxHeaderBytes  = 32 << 10
)

// A Host is a server with an open port.
type Host struct {
	listener net.Listener
	server   *signaling.Server
	log      *slog.Logger
}

// Listen opens address for server. Call [Host.Serve] next, which closes both.
func Listen(address string, server *signaling.Server, log *slog.Logger) (*Host, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		if op, ok := errors.AsType[*net.OpError](err); ok {
			err = op.Err
		}
		return nil, hint.With(fmt.Errorf("cannot listen on %s: %w", address, err),
			"choose a free port on an address of this machine, such as --listen :8081")
	}
	return &Host{listener, server, log}, nil
}

// URL returns an address at which this machine's own players reach the server.
func (h *Host) URL() string {
	address := h.listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d", address.Port)
	}
	return "http://" + address.String()
}

// Serve serves until ctx ends, which is no error, and dismisses every client.
func (h *Host) Serve(ctx context.Context) error {
	routes := http.NewServeMux()
	routes.Handle("/", web.Handler())
	routes.Handle("/v1/", h.server)
	routes.Handle("/healthz", h.server)
	httpServer := &http.Server{
		Handler:        routes,
		ReadTimeout:    readTimeout,
		WriteTimeout:   writeTimeout,
		IdleTimeout:    idleTimeout,
		MaxHeaderBytes: maxHeaderBytes,
		ErrorLog:       slog.NewLogLogger(h.log.Handler(), slog.LevelWarn),
	}
	h.log.Info("listening", "address", h.listener.Addr().String(), "url", h.URL())
	failed := make(chan error, 1)
	go func() { failed <- httpServer.Serve(h.listener) }()

	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	if httpServer.Shutdown(patience) != nil {
		_ = httpServer.Close()
	}
	_ = h.server.Close()
	stats := h.server.Stats()
	h.log.Info("stopped", "pairings", stats.Pairings, "signals", stats.Signals, "relayed_frames", stats.RelayedFrames)
	return err
}
