package engine

import (
	"encoding/json"
	"sync"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
)

// A platform is a [driver.Platform] on the page's sockets, which
// web/static/js/network works.
type platform struct {
	page port

	mu       sync.Mutex
	reports  map[int]func(link.Event) // by the ID of each open socket and channel
	lastID   int
	answered bool // a server has said something
}

func newPlatform(page port) *platform {
	return &platform{page: page, reports: map[int]func(link.Event){}}
}

func (p *platform) OpenSocket(url string, report func(link.Event)) driver.Socket {
	return socket{p.open("open_socket", map[string]any{"url": url, "max_unsent": driver.MaxUnsent, "max_message": link.MaxMessage}, report)}
}

func (p *platform) OpenChannel(o link.OpenChannel, report func(link.Event)) driver.Channel {
	return channel{p.open("open_channel", map[string]any{
		"offer": o.Offer, "ice": append([]link.ICEServer{}, o.ICE...), "relay_only": o.RelayOnly,
		"max_unsent": driver.MaxUnsent, "max_message": link.MaxMessage,
	}, report)}
}

func (p *platform) open(kind string, options any, report func(link.Event)) handle {
	p.mu.Lock()
	p.lastID++
	h := handle{p, p.lastID}
	p.reports[h.id] = report
	p.mu.Unlock()
	p.page.post(kind, h.id, options, nil)
	return h
}

func (p *platform) hear(m Message) {
	p.mu.Lock()
	report := p.reports[m.ID]
	p.answered = p.answered || m.Type == "socket_message"
	p.mu.Unlock()
	if event := eventOf(m); report != nil && event != nil {
		report(event)
	}
}

func (p *platform) hasHeardServer() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.answered
}

func eventOf(m Message) link.Event {
	var text string
	_ = json.Unmarshal(m.JSON, &text) // some events have none
	switch m.Type {
	case "socket_opened":
		return link.SocketOpened{}
	case "socket_message":
		return link.SocketMessage{Text: []byte(text)}
	case "socket_closed":
		return link.SocketClosed{}
	case "described":
		return link.Described{SDP: text}
	case "candidate_found":
		return link.CandidateFound{Candidate: text}
	case "channel_opened":
		return link.ChannelOpened{Path: link.Path(text)}
	case "channel_text":
		return link.ChannelMessage{Data: []byte(text), Text: true}
	case "channel_bytes":
		return link.ChannelMessage{Data: m.Bytes}
	case "channel_closed":
		return link.ChannelClosed{}
	}
	return nil
}

// A handle is a socket or a channel.
type handle struct {
	platform *platform
	id       int
}

func (h handle) post(kind, text string) { h.platform.page.post(kind, h.id, text, nil) }

func (h handle) Close() {
	h.platform.mu.Lock()
	delete(h.platform.reports, h.id)
	h.platform.mu.Unlock()
	h.post("close", "")
}

type socket struct{ handle }

func (s socket) Write(text []byte) { s.post("write", string(text)) }

type channel struct{ handle }

func (c channel) AcceptAnswer(sdp string)       { c.post("accept_answer", sdp) }
func (c channel) AddCandidate(candidate string) { c.post("add_candidate", candidate) }

func (c channel) Write(data []byte, text bool) {
	if text {
		c.post("write", string(data))
	} else {
		c.platform.page.post("write", c.id, nil, data)
	}
}
