package link

import "encoding/json"

// line is the way to the server's service. Each socket, and each move, makes a new one.
type line struct {
	served bool // the server has one, at its last word
	open   bool
	id     uint32
}

func (m *Machine) renewLine() {
	if !m.line.served {
		m.closeLine()
		return
	}
	m.line.open = true
	m.line.id++
	m.emit(LineOpened{m.line.id})
}

func (m *Machine) closeLine() {
	if m.line.open {
		m.line.open = false
		m.emit(LineLost{})
	}
}

// tell drops what a server would dismiss us for.
func (m *Machine) tell(e Tell) {
	if !m.line.open || e.Line != m.line.id || !json.Valid(e.Data) {
		return
	}
	if text := (Message{Type: TypeService, Data: e.Data}).Encode(); len(text) <= MaxMessage {
		m.emit(WriteSocket{text})
		m.expectAnswer()
	}
}

// reportServer tells the owner whether the server could show it an opponent who is there.
func (m *Machine) reportServer() {
	s := &m.socket
	lost := s.state != socketUp || s.split && !m.present
	if m.phase != matched || lost == s.lost {
		return
	}
	if s.lost = lost; lost {
		m.emit(ServerLost{})
	} else {
		m.emit(ServerFound{})
	}
}
