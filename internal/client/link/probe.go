package link

import "time"

// A path can lose only large packets. The channel then looks open for ever, though all
// waits behind the message that is stuck. So a silent channel is tested, in band.
const (
	probeAfter   = 2 * time.Second
	probeTimeout = 6 * time.Second
	// stuckAfter is how long a channel that is given up must have brought no frame, for
	// the path to be blamed.
	stuckAfter = 5 * time.Second
	// lateTick shows that this machine was not running, so an answer may be unread.
	lateTick = time.Second
)

type probe struct {
	due       time.Time
	sent      bool
	answers   bool // the opponent does; the first release's clients do not
	lastFrame time.Time
}

// noteChannel is told when the channel opens, and of each message.
func (m *Machine) noteChannel(e ChannelMessage) {
	p := &m.pipe.probe
	switch word := string(e.Data); {
	case !e.Text:
		p.lastFrame = m.now
	case word == wordPing:
		m.emit(WriteChannel{Data: []byte(wordPong), Text: true})
		fallthrough
	case word == wordPong:
		p.answers = true
	}
	if m.config.Hello.Service && (p.answers || !p.sent) {
		p.due, p.sent = m.now.Add(probeAfter), false
	}
}

// probeDue keeps a channel, however silent, while no other pipe could be agreed on.
func (m *Machine) probeDue() {
	switch p := &m.pipe.probe; {
	case p.sent && !p.answers:
		p.due = time.Time{}
	case p.sent && m.present && m.now.Sub(p.due) < lateTick:
		m.breakPipe()
	default:
		p.due, p.sent = m.now.Add(probeTimeout), true
		m.emit(WriteChannel{Data: []byte(wordPing), Text: true})
	}
}

// breakPipe gives up an open pipe. Another channel would take a stuck one's path.
func (m *Machine) breakPipe() {
	if m.pipe.state == onChannel && m.now.Sub(m.pipe.probe.lastFrame) >= stuckAfter {
		m.pipe.pathIsBad = true
	}
	m.losePipe()
}
