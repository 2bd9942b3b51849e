package doctor

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"time"

	"github.com/pion/stun/v4"
	"github.com/pion/turn/v5"

	"github.com/logic-highlow/highlow/internal/base/hint"
)

// resendAfter allows for UDP's losses.
const resendAfter = 250 * time.Millisecond

// A homeSocket takes packets only from the address that it writes to, as a home's
// firewall does. Unlike a connected socket, it sees those that it drops.
type homeSocket struct {
	*net.UDPConn
	server  *net.UDPAddr
	onStray func(from net.IP)
}

func (s homeSocket) ReadFrom(buffer []byte) (int, net.Addr, error) {
	for {
		n, from, err := s.ReadFromUDP(buffer)
		switch {
		case err != nil:
			return 0, nil, err
		case from.Port != s.server.Port:
		case from.IP.Equal(s.server.IP):
			return n, from, nil
		case stun.IsMessage(buffer[:n]):
			s.onStray(from.IP)
		}
	}
}

// packets takes over conn. Of a UDP one it keeps only the two addresses.
func (t target) packets(conn net.Conn) (net.PacketConn, error) {
	local, udp := conn.LocalAddr().(*net.UDPAddr)
	if !udp {
		return turn.NewSTUNConn(conn), nil
	}
	_ = conn.Close()
	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: local.IP, Zone: local.Zone})
	return homeSocket{socket, conn.RemoteAddr().(*net.UDPAddr), t.onStray}, err
}

// connect returns a client that ends with ctx.
func (t target) connect(ctx context.Context, seat int) (*turn.Client, error) {
	var dialer interface {
		DialContext(ctx context.Context, network, address string) (net.Conn, error)
	} = new(net.Dialer)
	if t.IsSecure() {
		dialer = new(tls.Dialer)
	}
	conn, err := dialer.DialContext(ctx, t.Proto.String()+t.family(), t.address())
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return nil, hint.With(err, "give that server a trusted certificate for %s, with its whole chain", t.Host)
	}
	if err != nil {
		return nil, t.unanswered(err)
	}
	packets, err := t.packets(conn)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = packets.Close() })
	client, err := turn.NewClient(&turn.ClientConfig{
		STUNServerAddr: conn.RemoteAddr().String(),
		TURNServerAddr: conn.RemoteAddr().String(),
		Username:       t.logins[seat].Username,
		Password:       t.logins[seat].Credential,
		Conn:           packets,
		LoggerFactory:  quiet,
		// As browsers do, whichever family they connect by.
		RequestedAddressFamily: turn.RequestedAddressFamilyIPv4,
	})
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, client.Close)
	return client, client.Listen()
}

// family keeps "localhost" from meaning ::1, where UDP would find nobody and
// could not tell.
func (t target) family() string {
	if isLoopback(t.Host) && net.ParseIP(t.Host) == nil {
		return "4"
	}
	return ""
}

// plainly hides pion's words for a request that was never answered.
func plainly(err error) error {
	if _, ok := errors.AsType[*stun.TurnError](err); ok {
		return err
	}
	return errNoAnswer
}

func checkSTUN(ctx context.Context, t target) (string, error) {
	client, err := t.connect(ctx, 0)
	if err != nil {
		return "", err
	}
	seen, err := client.SendBindingRequest()
	if err != nil {
		return "", t.unanswered(errNoAnswer)
	}
	return "it sees you as " + seen.String(), nil
}

// checkTURN sends data from one seat's allocation to the other's, and back.
func checkTURN(ctx context.Context, t target) (string, error) {
	var clients [2]*turn.Client
	var ports [2]net.PacketConn
	for seat := range ports {
		var err error
		if clients[seat], err = t.connect(ctx, seat); err != nil {
			return "", err
		}
		if ports[seat], err = clients[seat].Allocate(); err != nil {
			return "", t.refused(plainly(err))
		}
		defer func() { _ = ports[seat].Close() }()
	}
	for seat, from := range ports {
		to := ports[1-seat]
		if clients[1-seat].CreatePermission(from.LocalAddr()) != nil || !carries(ctx, from, to) {
			return "", t.lost(to.LocalAddr())
		}
	}
	return carried + " through the relay", nil
}

func carries(ctx context.Context, from, to net.PacketConn) bool {
	frame := sample()
	buffer := make([]byte, 2*len(frame))
	for ctx.Err() == nil {
		if _, err := from.WriteTo(frame, to.LocalAddr()); err != nil {
			return false
		}
		_ = to.SetReadDeadline(time.Now().Add(resendAfter)) // pion only notes it
		if n, _, err := to.ReadFrom(buffer); err == nil && bytes.Equal(buffer[:n], frame) {
			return true
		}
	}
	return false
}
