package daemon

import (
	"context"
	"log"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/logic-highlow/highlow/internal/server/quota"
)

// These bound plain HTTP. A WebSocket leaves them behind, and has its own.
const (
	readTimeout    = 10 * time.Second // for a TLS handshake, and for a whole request
	stallTimeout   = time.Minute      // for each piece of a response
	pieceBytes     = 32 << 10
	idleTimeout    = time.Minute
	maxHeaderBytes = 32 << 10
)

func newHTTPServer(handler http.Handler, logger *slog.Logger) *http.Server {
	return &http.Server{
		Handler:        handler,
		ReadTimeout:    readTimeout,
		WriteTimeout:   stallTimeout,
		IdleTimeout:    idleTimeout,
		MaxHeaderBytes: maxHeaderBytes,
		HTTP2:          &http.HTTP2Config{WriteByteTimeout: stallTimeout},
		ErrorLog:       log.New(httpLog{quota.Log(logger)}, "", 0),
	}
}

// whileProgressing lets a response take as long as it keeps moving. One deadline
// for the whole would either cut off slow phones or wait long for dead ones.
func whileProgressing(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(progressWriter{w}, r) })
}

type progressWriter struct{ http.ResponseWriter }

func (w progressWriter) Write(p []byte) (written int, err error) {
	for len(p) > written && err == nil {
		_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(stallTimeout))
		var n int
		n, err = w.ResponseWriter.Write(p[written:min(written+pieceBytes, len(p))])
		written += n
	}
	return written, err
}

// httpLog takes net/http's complaints. Most are about clients, and on a public
// port scanners cause them all day.
type httpLog struct{ log *slog.Logger }

func (l httpLog) Write(line []byte) (int, error) {
	text, level := strings.TrimSpace(string(line)), slog.LevelDebug
	if strings.Contains(text, "panic serving") || strings.Contains(text, "Accept error") {
		level = slog.LevelError
	}
	l.log.Log(context.Background(), level, "HTTP failed", "detail", text)
	return len(line), nil
}
