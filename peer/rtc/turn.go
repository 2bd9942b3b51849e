package rtc

import (
	"errors"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/stun/v4"
	"github.com/pion/transport/v5"

	"github.com/logic-highlow/highlow/internal/client/link"
)

const (
	// directHeadStart is how long the peers try to reach each other before they
	// turn to TURN. Most succeed, and so never cost the relay anything.
	directHeadStart = 200 * time.Millisecond
	// directPatience replaces it once a check of the opponent's has got through.
	directPatience = 1500 * time.Millisecond
)

var (
	errTURNUnneeded = errors.New("the channel needs no relay")
	errNotARelay    = errors.New("the relay would refuse this address")
)

// A turnNet is one channel's network. Pion opens only its sockets to TURN servers
// with ListenPacket and DialTCP, so those two decide how it uses them.
type turnNet struct {
	transport.Net
	decided chan struct{}
	decide  func(needed bool) // only the first call counts
	needed  bool              // once decided

	mu     sync.Mutex
	timer  *time.Timer
	relays map[netip.Addr]bool // of the opponent's candidates
}

func newTURNNet(inner transport.Net) *turnNet {
	n := &turnNet{Net: inner, decided: make(chan struct{}), relays: map[netip.Addr]bool{}}
	var once sync.Once
	n.decide = func(needed bool) {
		once.Do(func() {
			n.needed = needed
			close(n.decided)
		})
	}
	return n
}

// needIn sets the time after which TURN is needed, unless that is decided sooner.
func (n *turnNet) needIn(wait time.Duration) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.timer != nil {
		n.timer.Stop()
	}
	n.timer = time.AfterFunc(wait, func() { n.decide(true) })
}

// learn takes note of a candidate of the opponent's.
func (n *turnNet) learn(candidate string) {
	parsed, err := ice.UnmarshalCandidate(candidate)
	if err != nil || parsed.Type() != ice.CandidateTypeRelay {
		return
	}
	if ip, err := netip.ParseAddr(parsed.Address()); err == nil {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.relays[ip.Unmap()] = true
	}
}

// futile reports whether a packet asks our own relay for a permission that it
// will refuse. Pion would ask before every check, and halt ICE for the answer.
func (n *turnNet) futile(packet []byte) bool {
	if !stun.IsMessage(packet) {
		return false
	}
	var (
		message = stun.Message{Raw: packet}
		realm   stun.Realm
		peer    stun.XORMappedAddress
	)
	if message.Decode() != nil || message.Type.Method != stun.MethodCreatePermission ||
		realm.GetFrom(&message) != nil || realm.String() != link.Realm ||
		peer.GetFromAs(&message, stun.AttrXORPeerAddress) != nil {
		return false
	}
	ip, _ := netip.AddrFromSlice(peer.IP)
	n.mu.Lock()
	defer n.mu.Unlock()
	return !n.relays[ip.Unmap()]
}

func (n *turnNet) ListenPacket(network, address string) (net.PacketConn, error) {
	if <-n.decided; !n.needed {
		return nil, errTURNUnneeded
	}
	conn, err := n.Net.ListenPacket(network, address)
	if err != nil {
		return nil, err
	}
	return turnUDP{conn, n}, nil
}

func (n *turnNet) DialTCP(network string, local, remote *net.TCPAddr) (transport.TCPConn, error) {
	if <-n.decided; !n.needed {
		return nil, errTURNUnneeded
	}
	conn, err := n.Net.DialTCP(network, local, remote)
	if err != nil {
		return nil, err
	}
	return turnTCP{conn, n}, nil
}

type turnUDP struct {
	net.PacketConn
	net *turnNet
}

func (c turnUDP) WriteTo(packet []byte, to net.Addr) (int, error) {
	if c.net.futile(packet) {
		return 0, errNotARelay
	}
	return c.PacketConn.WriteTo(packet, to)
}

type turnTCP struct {
	transport.TCPConn
	net *turnNet
}

func (c turnTCP) Write(packet []byte) (int, error) {
	if c.net.futile(packet) {
		return 0, errNotARelay
	}
	return c.TCPConn.Write(packet)
}
