package signaling

import (
	"cmp"
	"math"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/server/hosts"
	"github.com/logic-highlow/highlow/internal/server/quota"
	"github.com/logic-highlow/highlow/signaling/internal/relay"
)

// RelayConfig sets up the server's own STUN and TURN. The relay only joins the
// two seats of a match, and does so in memory: of its ports, only that of Listen
// has to be open in a firewall.
type RelayConfig struct {
	// Listen is the address for both UDP and TCP, such as ":3478".
	Listen string
	// PublicIP is where players find the relay. Without it they try the host of
	// [Config.PublicURL], or else that by which they reached the server.
	PublicIP netip.Addr
	// MinPort and MaxPort bound the UDP ports that allocations hold, usually two
	// for each player. With both 0 the system picks them.
	MinPort, MaxPort uint16
}

// An iceProvider tells each seat which STUN and TURN servers it may use.
type iceProvider struct {
	relay   *relay.Relay // or nil
	host    string       // of the relay; "" for each client's own Host
	outside []ICEServer
}

// newICEProvider opens the relay's ports. It expects a checked PublicURL.
func newICEProvider(config Config, secret []byte, seated func(match string, seat int) bool, siblings relay.Siblings) (p iceProvider, err error) {
	for _, server := range config.ICEServers {
		if err := server.check(); err != nil {
			return p, err
		}
	}
	p.outside = slices.Clone(config.ICEServers)
	own := config.Relay
	if own == nil {
		return p, nil
	}
	if own.PublicIP.IsValid() {
		p.host = own.PublicIP.Unmap().String()
	} else if public, err := url.Parse(config.PublicURL); err == nil {
		p.host = hosts.Canonical(public.Hostname())
	}
	limits := relay.DefaultLimits
	scale := quota.Scale(config.MaxClientsPerAddress)
	limits.PerAddress, limits.Requests = limits.PerAddress*scale, limits.Requests.Times(scale)
	if config.NoRateLimit {
		limits.PerAddress, limits.BytesPerSec, limits.Requests = math.MaxInt32, math.MaxInt32, quota.Rate{}
	}
	p.relay, err = relay.Listen(relay.Config{
		Listen:   own.Listen,
		Ports:    relay.Ports{IP: own.PublicIP, Min: own.MinPort, Max: own.MaxPort},
		Secret:   secret,
		Limits:   limits,
		Seated:   seated,
		Siblings: siblings,
	})
	return p, err
}

// servers returns the list for a client that reached us at host. It is never nil.
func (p iceProvider) servers(host, match string, seat int) []link.ICEServer {
	servers := []link.ICEServer{}
	if host = cmp.Or(p.host, host); p.relay != nil && host != "" {
		address := net.JoinHostPort(host, strconv.Itoa(int(p.relay.Addr().Port())))
		turn := link.ICEServer{URLs: []string{"turn:" + address + "?transport=udp", "turn:" + address + "?transport=tcp"}}
		turn.Username, turn.Credential = p.relay.Credentials(match, seat)
		servers = append(servers, link.ICEServer{URLs: []string{"stun:" + address}}, turn)
	}
	for _, s := range p.outside {
		if s.Secret != "" {
			// Some servers check the date on every refresh, so it must outlast a match.
			s.Username, s.Credential = relay.Sign(s.Secret, match, seat, time.Now().Add(relay.MaxAge))
		}
		servers = append(servers, link.ICEServer{URLs: []string{s.URL}, Username: s.Username, Credential: s.Credential})
	}
	return servers
}

func (p iceProvider) expires() bool {
	return p.relay != nil || slices.ContainsFunc(p.outside, func(s ICEServer) bool { return s.Secret != "" })
}

var hostName = regexp.MustCompile(`^[A-Za-z0-9_.-]+$`)

func validHost(host string) bool {
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.Zone() == "" || len(host) <= hosts.MaxName && hostName.MatchString(host)
}
