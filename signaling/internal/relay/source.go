package relay

import (
	"net"
	"slices"

	"golang.org/x/net/ipv4"
	"golang.org/x/net/ipv6"
)

// A wildcardSocket sends to a client from the address that the client wrote to. The
// routing table may pick another, whose packets the client's firewall would drop.
//
// Pion takes no address but a [net.UDPAddr], and writes to the one that it read. So
// ours rides in the spare capacity of the client's IP, and needs no table that
// forged packets could fill.
type wildcardSocket struct {
	*net.UDPConn
	control []byte // for the one goroutine that reads
}

// answerAsAsked leaves a socket alone if it has one address, or if the system
// cannot tell a packet's destination, as Windows cannot through these packages.
func answerAsAsked(conn *net.UDPConn) net.PacketConn {
	if !addrPort(conn.LocalAddr()).Addr().IsUnspecified() {
		return conn
	}
	v4 := ipv4.NewPacketConn(conn).SetControlMessage(ipv4.FlagDst, true)
	v6 := ipv6.NewPacketConn(conn).SetControlMessage(ipv6.FlagDst, true)
	if v4 != nil && v6 != nil {
		return conn
	}
	return wildcardSocket{conn, append(ipv4.NewControlMessage(ipv4.FlagDst), ipv6.NewControlMessage(ipv6.FlagDst)...)}
}

func (s wildcardSocket) ReadFrom(buffer []byte) (int, net.Addr, error) {
	n, controlSize, _, client, err := s.ReadMsgUDP(buffer, s.control)
	if err != nil {
		return 0, nil, err
	}
	both := slices.Clip(slices.Concat(client.IP, destination(s.control[:controlSize])))
	client.IP = both[:len(client.IP)]
	return n, client, nil
}

func (s wildcardSocket) WriteTo(packet []byte, to net.Addr) (int, error) {
	client := to.(*net.UDPAddr)
	ours := client.IP[len(client.IP):cap(client.IP)]
	if n, _, err := s.WriteMsgUDP(packet, sendFrom(ours), client); err == nil {
		return n, nil
	}
	return s.WriteToUDP(packet, client) // the system will not send from there
}

// destination returns nil if the control messages name none.
func destination(control []byte) net.IP {
	var v6 ipv6.ControlMessage
	if v6.Parse(control) == nil && v6.Dst != nil {
		return v6.Dst
	}
	var v4 ipv4.ControlMessage
	_ = v4.Parse(control)
	return v4.Dst
}

func sendFrom(ip net.IP) (control []byte) {
	if ip.To4() != nil {
		return (&ipv4.ControlMessage{Src: ip}).Marshal()
	}
	return (&ipv6.ControlMessage{Src: ip}).Marshal()
}
