package daemon

import (
	"bufio"
	"cmp"
	"maps"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/server/club"
	"github.com/logic-highlow/highlow/internal/server/quota"
	"github.com/logic-highlow/highlow/signaling"
)

// For each address: a full classroom loads the page at once, in about 80 requests
// each, over six connections or on the streams of one.
const (
	connectionsPerAddress = 8 * quota.DefaultPerAddress
	requestsPerAddress    = 32 * quota.DefaultPerAddress // in progress
	spareConnections      = 4096                         // in all, beyond two for each client
)

var (
	connectionRate = quota.Rate{PerSecond: 200, Burst: 4096}
	requestRate    = quota.Rate{PerSecond: 1000, Burst: 50_000} // each pieceBytes sent counts too
	qrRate         = quota.Rate{PerSecond: 10, Burst: 512}      // each takes milliseconds to draw
)

// A guard keeps one address from using up the public ports. What happens on a
// WebSocket is the signaling server's to limit.
type guard struct {
	proxies        quota.Proxies
	lifted         bool
	scale          int
	maxConnections int64

	open                        atomic.Int64
	connections, inProgress     quota.Slots
	arrivals, requests, qrCodes *quota.Limiter

	mu       sync.Mutex
	refusals map[string]uint64
}

func newGuard(config signaling.Config) *guard {
	scale := quota.Scale(config.MaxClientsPerAddress)
	return &guard{
		proxies:        config.TrustedProxies,
		lifted:         config.NoRateLimit,
		scale:          scale,
		maxConnections: 2*int64(cmp.Or(config.MaxClients, quota.DefaultClients)) + spareConnections,
		arrivals:       quota.NewLimiter(connectionRate.Times(scale)),
		requests:       quota.NewLimiter(requestRate.Times(scale)),
		qrCodes:        quota.NewLimiter(qrRate.Times(scale)),
		refusals:       map[string]uint64{},
	}
}

// Limit fits the limits on connections and requests to the server's settings.
func (d *Daemon) Limit(config signaling.Config) { d.guard = newGuard(config) }

func (g *guard) handler(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		from := g.proxies.CallerOf(r).Address
		switch {
		case g.lifted || quota.Local(from):
			next.ServeHTTP(w, r)
		case !g.requests.Allow(from):
			g.refuse(w, r, "request_rate")
		case r.Method == http.MethodPost && !strings.HasPrefix(r.URL.Path, club.Path) && !g.qrCodes.Allow(from): // nothing else is posted
			g.refuse(w, r, "qr_rate")
		case !g.inProgress.Take(from, requestsPerAddress*g.scale):
			g.refuse(w, r, "requests")
		default:
			defer g.inProgress.Release(from)
			next.ServeHTTP(meteredWriter{w, func(bytes int) { g.requests.Charge(from, bytes/pieceBytes) }}, r)
		}
	})
}

func (g *guard) refuse(w http.ResponseWriter, r *http.Request, reason string) {
	g.count(reason)
	status := http.StatusTooManyRequests
	if r.URL.Path == link.SocketPath {
		status = http.StatusServiceUnavailable // as the signaling server turns a socket away
	}
	w.Header().Set("Retry-After", "10")
	w.Header().Set("Connection", "close")
	http.Error(w, "Too many requests come from your network. Try again in a minute.\nこのネットワークからのアクセスが集中しています。少し待ってからやり直してください。", status)
}

func (g *guard) count(reason string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.refusals[reason]++
}

func (g *guard) refused() map[string]uint64 {
	g.mu.Lock()
	defer g.mu.Unlock()
	return maps.Clone(g.refusals)
}

type meteredWriter struct {
	http.ResponseWriter
	charge func(bytes int)
}

func (w meteredWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w meteredWriter) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return http.NewResponseController(w.ResponseWriter).Hijack()
}

func (w meteredWriter) Write(p []byte) (int, error) {
	if len(p) >= pieceBytes {
		w.charge(len(p))
	}
	return w.ResponseWriter.Write(p)
}
