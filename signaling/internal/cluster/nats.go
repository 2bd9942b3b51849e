package cluster

import (
	"log/slog"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/logic-highlow/highlow/internal/server/natsurl"
)

// natsTimeout is for a connection to open, and for a write.
const natsTimeout = 2 * time.Second

// NATS returns a dialer for the servers at urls, which have commas between them.
func NATS(urls string, log *slog.Logger) Dialer {
	return func(connected func(bool)) (Conn, error) {
		hosts, err := natsurl.Hosts(urls)
		if err != nil {
			return nil, err
		}
		conn, err := nats.Connect(urls,
			nats.Name("highlow"), nats.NoEcho(), nats.Timeout(natsTimeout), nats.FlusherTimeout(natsTimeout),
			nats.MaxReconnects(-1), nats.IgnoreAuthErrorAbort(), nats.ReconnectWait(Beat/4), nats.PingInterval(2*Beat),
			nats.ReconnectBufSize(-1), // what would be sent late belongs to a broken stream
			nats.NoCallbacksAfterClientClose(),
			nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
				log.Warn("lost NATS, and pairs only its own players until it is back", "error", err)
				connected(false)
			}),
			nats.ReconnectHandler(func(conn *nats.Conn) {
				log.Info("NATS is back", "server", conn.ConnectedAddr())
				connected(true)
			}),
			nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Warn("trouble with NATS", "error", err) }),
		)
		if err != nil {
			return nil, natsurl.ConnectError(hosts, err)
		}
		return natsConn{conn}, nil
	}
}

type natsConn struct{ *nats.Conn }

func (c natsConn) Subscribe(subject string, maxUnread int, hear func([]byte)) (stop func()) {
	subscription, err := c.Conn.Subscribe(subject, func(m *nats.Msg) { hear(m.Data) })
	if err != nil { // the connection is closed, so there is nothing to hear
		return func() {}
	}
	_ = subscription.SetPendingLimits(maxUnread, nats.DefaultSubPendingBytesLimit)
	return func() { _ = subscription.Unsubscribe() }
}
