package rtc

import (
	"net"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/interceptor"
	"github.com/pion/logging"
	"github.com/pion/webrtc/v4"

	"github.com/logic-highlow/highlow/internal/client/link/socket"
	"github.com/logic-highlow/highlow/peer"
)

const (
	// relayWait lets a direct path win over a TURN path that answers first.
	relayWait = 300 * time.Millisecond
	// A channel counts as broken after twice iceSilence. A new one is cheap, so
	// there is no need for pion's half minute.
	iceSilence   = 5 * time.Second
	iceKeepAlive = 2 * time.Second
	// maxChecks keeps a pair in the running until the channel is given up. Each new
	// candidate uses one up, so pion's seven can be gone before a hole is punched.
	maxChecks = 40
)

// platform is a driver.Platform made of pion and gorilla.
type platform struct {
	socket.Opener
	settings webrtc.SettingEngine
}

func newPlatform(loopback bool) *platform {
	var s webrtc.SettingEngine
	s.LoggerFactory = &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled}
	s.SetSCTPMaxMessageSize(peer.MaxFrame)
	s.SetICETimeouts(iceSilence, iceSilence, iceKeepAlive)

	s.SetICEMaxBindingRequests(maxChecks)
	s.DisableActiveTCP(true)
	s.SetSrflxAcceptanceMinWait(0)
	s.SetPrflxAcceptanceMinWait(0)
	s.SetRelayAcceptanceMinWait(relayWait)
	// ICE has already proved the peer's address, which is all that the DTLS
	// cookie would do.
	s.SetDTLSInsecureSkipHelloVerify(true)
	// The SCTP handshake rides in the descriptions if both ends offer that.
	s.EnableSctpSnap(true)

	if loopback {
		s.SetIncludeLoopbackCandidate(true)
		s.SetIPFilter(net.IP.IsLoopback)
		s.SetRemoteIPFilter(net.IP.IsLoopback)
		s.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4})
		s.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	}
	return &platform{settings: s}
}

func newAPI(s webrtc.SettingEngine) *webrtc.API {
	return webrtc.NewAPI(
		webrtc.WithSettingEngine(s),
		webrtc.WithMediaEngine(&webrtc.MediaEngine{}),
		webrtc.WithInterceptorRegistry(&interceptor.Registry{}),
	)
}
