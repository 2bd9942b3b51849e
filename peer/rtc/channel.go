package rtc

import (
	"sync"
	"sync/atomic"

	"github.com/pion/transport/v5/stdnet"
	"github.com/pion/webrtc/v4"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
)

// channel is a driver.Channel. Every failure is reported alike, since the cure
// is always another pipe.
type channel struct {
	report func(link.Event)
	conn   *webrtc.PeerConnection // nil if it could not be made
	data   *webrtc.DataChannel
	turn   *turnNet // set before conn
	offers bool
	failed bool

	checksHeard int // on pion's ICE loop
	prompts     atomic.Int32
	firstPair   atomic.Bool // the opponent needs no nomination
	connected   atomic.Bool
	settled     <-chan struct{} // once it is open or closed
	settle      func()
}

func (p *platform) OpenChannel(options link.OpenChannel, report func(link.Event)) driver.Channel {
	c := &channel{report: report, offers: options.Offer == ""}
	settled := make(chan struct{})
	c.settled, c.settle = settled, sync.OnceFunc(func() { close(settled) })
	c.check(c.open(p.settings, options))
	return c
}

func (c *channel) open(settings webrtc.SettingEngine, options link.OpenChannel) error {
	network, err := stdnet.NewNet()
	if err != nil {
		return err
	}
	c.turn = newTURNNet(network)
	settings.SetNet(c.turn)
	settings.SetICEBindingRequestHandler(c.hearCheck)

	var config webrtc.Configuration
	for _, server := range options.ICE {
		config.ICEServers = append(config.ICEServers,
			webrtc.ICEServer{URLs: server.URLs, Username: server.Username, Credential: server.Credential})
	}
	if options.RelayOnly {
		config.ICETransportPolicy = webrtc.ICETransportPolicyRelay
		c.turn.decide(true)
	}
	if c.conn, err = newAPI(settings).NewPeerConnection(config); err != nil {
		return err
	}
	c.data, err = c.conn.CreateDataChannel("highlow", &webrtc.DataChannelInit{Negotiated: new(true), ID: new(uint16(0))})
	if err != nil {
		return err
	}
	c.listen()
	return c.describe(options.Offer)
}

func (c *channel) listen() {
	c.conn.OnICECandidate(func(candidate *webrtc.ICECandidate) {
		if candidate == nil {
			return
		}
		if candidate.Typ == webrtc.ICECandidateTypeRelay {
			// ICE does not use the related address, and it would give ours away.
			candidate.RelatedAddress, candidate.RelatedPort = "0.0.0.0", 9
		}
		c.report(link.CandidateFound{Candidate: candidate.ToJSON().Candidate})
	})
	c.conn.OnICEConnectionStateChange(func(state webrtc.ICEConnectionState) {
		if state == webrtc.ICEConnectionStateConnected {
			c.connected.Store(true)
			c.turn.decide(false)
		}
	})
	c.conn.OnConnectionStateChange(func(state webrtc.PeerConnectionState) {
		if state == webrtc.PeerConnectionStateFailed || state == webrtc.PeerConnectionStateClosed {
			c.report(link.ChannelClosed{})
		}
	})
	c.conn.OnDataChannel(func(*webrtc.DataChannel) { c.report(link.ChannelClosed{}) }) // one is all that a peer may have

	// OnOpen runs on a goroutine of its own, which a message can overtake.
	opened := sync.OnceFunc(c.watchPath)
	c.data.OnOpen(opened)
	c.data.OnMessage(func(message webrtc.DataChannelMessage) {
		opened()
		c.report(link.ChannelMessage{Data: message.Data, Text: message.IsString})
	})
	c.data.OnClose(func() { c.report(link.ChannelClosed{}) })
}

// describe answers an offer or, given none, makes one.
func (c *channel) describe(offer string) (err error) {
	var local webrtc.SessionDescription
	if offer == "" {
		local, err = c.conn.CreateOffer(nil)
	} else if err = c.setRemote(webrtc.SDPTypeOffer, offer); err == nil {
		local, err = c.conn.CreateAnswer(nil)
	}
	if err != nil {
		return err
	}
	c.report(link.Described{SDP: local.SDP + firstPairLine}) // ahead of the candidates, which the next call starts
	return c.conn.SetLocalDescription(local)
}

func (c *channel) setRemote(kind webrtc.SDPType, sdp string) error {
	c.turn.needIn(directHeadStart)
	c.firstPair.Store(takesFirstPair(sdp))
	return c.conn.SetRemoteDescription(webrtc.SessionDescription{Type: kind, SDP: sdp})
}

// watchPath reports the channel as open, and again whenever ICE moves it.
func (c *channel) watchPath() {
	c.settle()
	var inOrder sync.Mutex
	report := func(*webrtc.ICECandidatePair) {
		inOrder.Lock()
		defer inOrder.Unlock()
		c.report(link.ChannelOpened{Path: c.path()})
	}
	c.conn.SCTP().Transport().ICETransport().OnSelectedCandidatePairChange(report)
	report(nil)
}

func (c *channel) path() link.Path {
	pair, _ := c.conn.SCTP().Transport().ICETransport().GetSelectedCandidatePair() // nil only once closed
	if pair != nil && (pair.Local.Typ == webrtc.ICECandidateTypeRelay || pair.Remote.Typ == webrtc.ICECandidateTypeRelay) {
		return link.TURN
	}
	return link.Direct
}

func (c *channel) AcceptAnswer(sdp string) {
	if !c.failed {
		c.check(c.setRemote(webrtc.SDPTypeAnswer, sdp))
	}
}

func (c *channel) AddCandidate(candidate string) {
	if !c.failed {
		c.turn.learn(candidate)
		_ = c.conn.AddICECandidate(webrtc.ICECandidateInit{Candidate: candidate}) // the others may do
	}
}

func (c *channel) Write(data []byte, text bool) {
	switch {
	case c.failed:
	case c.data.BufferedAmount() > driver.MaxUnsent:
		c.fail()
	case text:
		c.check(c.data.SendText(string(data)))
	default:
		c.check(c.data.Send(data))
	}
}

// Close is not waited for: when the other end has closed first, pion spends
// 400 ms waiting to send an abort that it no longer can.
func (c *channel) Close() {
	if c.conn != nil {
		c.settle()
		c.turn.decide(false)
		go func() { _ = c.conn.Close() }()
	}
}

func (c *channel) check(err error) {
	if err != nil {
		c.fail()
	}
}

func (c *channel) fail() {
	c.failed = true
	c.report(link.ChannelClosed{})
}
