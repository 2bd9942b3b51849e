package link

import (
	"encoding/json"
	"slices"
	"strings"
	"time"
)

// channelTimeout is the time that WebRTC gets before frames go by the relay.
const channelTimeout = 4 * time.Second

// offer is seat 0 proposing a channel.
func (m *Machine) offer() {
	if m.pipe.due = m.nextTry(); !m.pipe.due.IsZero() {
		return
	}
	if !m.channelPossible() {
		m.fallBack()
		return
	}
	m.propose()
	m.openChannel("")
	m.pipe.due = m.now.Add(channelTimeout)
}

// fallBack is seat 0 proposing the relay.
func (m *Machine) fallBack() {
	m.propose()
	m.pipe.state = fallingBack
	m.signal(signal{Type: signalFallback, Pipe: m.pipe.id})
}

func (m *Machine) propose() {
	m.dropPipe()
	m.pipe.id++
	m.pipe.announced = true
}

// follow is seat 1 taking up a proposal.
func (m *Machine) follow(s signal) {
	m.dropPipe()
	switch m.pipe.id = s.Pipe; {
	case s.Type == signalFallback:
		m.signal(signal{Type: signalFallback, Pipe: s.Pipe})
		m.openPipe(onRelay, WebSocket)
	case s.SDP == "" || !m.channelPossible():
		m.losePipe()
	default:
		m.openChannel(s.SDP)
		m.releaseCandidates()
	}
}

func (m *Machine) channelPossible() bool {
	isTURN := func(url string) bool { return strings.HasPrefix(url, "turn") }
	hasTURN := func(server ICEServer) bool { return slices.ContainsFunc(server.URLs, isTURN) }
	return !m.pipe.pathIsBad && (!m.config.RelayOnly || slices.ContainsFunc(m.ice, hasTURN))
}

func (m *Machine) openChannel(offer string) {
	m.pipe.state = negotiating
	m.pipe.candidates.begin(m.pipe.id)
	m.emit(OpenChannel{Offer: offer, ICE: m.ice, RelayOnly: m.config.RelayOnly})
}

func (m *Machine) describe(sdp string) {
	if !m.pipe.hasChannel() {
		return
	}
	if len(sdp) > maxDescription {
		m.losePipe()
		return
	}
	kind := signalOffer
	if m.match.Seat == 1 {
		kind = signalAnswer
	}
	m.signal(signal{Type: kind, Pipe: m.pipe.id, SDP: sdp})
}

func (m *Machine) hearSignal(data []byte) {
	var s signal
	if !m.present || json.Unmarshal(data, &s) != nil {
		return
	}
	switch {
	case s.Type == signalBye:
		m.hearBye()
	case s.Type == signalCandidate:
		m.hearCandidate(s)
	case m.match.Seat == 0:
		m.hearFollower(s)
	default:
		m.hearLeader(s)
	}
}

// hearFollower is seat 0 hearing seat 1.
func (m *Machine) hearFollower(s signal) {
	current := s.Pipe == m.pipe.id
	switch s.Type {
	case signalAnswer:
		if current && m.pipe.state == negotiating && !m.pipe.candidates.usable {
			m.emit(AcceptAnswer{s.SDP})
			m.releaseCandidates()
		}
	case signalFallback:
		if current && m.pipe.state == fallingBack {
			m.openPipe(onRelay, WebSocket)
		}
	case signalClosed:
		// Another number means that the signal crossed our proposal or, if we
		// made none, that seat 1 has restarted.
		if m.pipe.state != noPipe && (current || !m.pipe.announced) {
			m.losePipe()
		}
	}
}

// hearLeader is seat 1 hearing seat 0.
func (m *Machine) hearLeader(s signal) {
	switch s.Type {
	case signalOffer, signalFallback:
		if s.Pipe != m.pipe.id {
			m.answerLeader(&s)
		}
	case signalClosed:
		if s.Pipe == m.pipe.id && m.pipe.state != noPipe {
			m.losePipe()
		}
	}
}
