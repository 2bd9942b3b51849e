package link

import "time"

// pipeStatus is how things stand with the current pipe, or the current try for one.
type pipeStatus struct {
	state      pipeState
	id         uint32    // outlives the pipe, as the last one known
	due        time.Time // seat 0: to offer, or to stop waiting for the channel
	announced  bool      // seat 0: proposed since the peers last met, so seat 1 will hear of it
	since      time.Time // when it opened
	path       Path      // while open
	losses     int       // of pipes that did not last
	pathIsBad  bool      // a channel got stuck, so go by the relay until a socket changes
	candidates candidates
	probe      probe
}

type pipeState uint8

const (
	noPipe      pipeState = iota
	negotiating           // a channel is being set up
	fallingBack           // seat 0 has proposed the relay
	onChannel
	onRelay
)

func (p *pipeStatus) open() bool        { return p.state == onChannel || p.state == onRelay }
func (p *pipeStatus) is(id uint32) bool { return p.open() && p.id == id }
func (p *pipeStatus) hasChannel() bool  { return p.state == negotiating || p.state == onChannel }

func (m *Machine) openPipe(state pipeState, path Path) {
	m.pipe.state, m.pipe.path, m.pipe.since, m.pipe.due = state, path, m.now, time.Time{}
	if state == onChannel {
		m.noteChannel(ChannelMessage{})
	}
	first := m.phase == connecting
	if first {
		m.settle()
	}
	if m.emit(PipeOpened{m.pipe.id, path}); first {
		m.renewLine()
	}
}

func (m *Machine) send(e Send) {
	switch {
	case !m.pipe.is(e.Pipe):
	case len(e.Frame) > MaxFrame:
		m.losePipe() // a pipe may break, but never skip a frame
	case m.pipe.state == onChannel:
		m.emit(WriteChannel{Data: e.Frame})
	default:
		m.emit(WriteSocket{Message{Type: TypeRelay, Pipe: e.Pipe, Frame: e.Frame}.Encode()})
		m.expectAnswer()
	}
}

func (m *Machine) receive(frame []byte) {
	if len(frame) > MaxFrame {
		m.losePipe()
		return
	}
	m.emit(FrameReceived{frame})
}

func (m *Machine) hearChannel(e ChannelMessage) {
	if m.pipe.state != onChannel {
		return
	}
	switch m.noteChannel(e); {
	case !e.Text:
		m.receive(e.Data)
	case string(e.Data) == wordBye:
		m.hearBye()
	case string(e.Data) == wordPause:
		m.losePipe()
	}
}

// losePipe gives up the pipe, or the try for one, and works towards the next.
func (m *Machine) losePipe() {
	if m.socket.refused != nil {
		m.end(m.socket.refused)
		return
	}
	if m.match.Seat == 0 && m.pipe.state == negotiating {
		m.fallBack()
		return
	}
	if m.pipe.open() {
		if m.now.Sub(m.pipe.since) >= steadyAfter {
			m.pipe.losses = 0
		}
		m.ping() // what broke the pipe may have broken the socket
	}
	m.dropPipe()
	m.signal(signal{Type: signalClosed, Pipe: m.pipe.id})
	if m.match.Seat == 0 && m.present {
		m.pipe.due = m.now.Add(m.retryDelay(m.pipe.losses))
		m.pipe.losses++
	}
}

func (m *Machine) pipeDue() {
	if m.pipe.state == noPipe {
		m.offer()
	} else {
		m.fallBack()
	}
}

// dropPipe forgets the pipe and tells the owner.
func (m *Machine) dropPipe() {
	wasOpen := m.pipe.open()
	m.discardPipe()
	if wasOpen {
		m.emit(PipeLost{})
	}
}

// discardPipe forgets the pipe.
func (m *Machine) discardPipe() {
	if m.pipe.hasChannel() {
		m.emit(CloseChannel{})
	}
	m.pipe.state, m.pipe.due, m.pipe.probe = noPipe, time.Time{}, probe{}
}
