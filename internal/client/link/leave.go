package link

import (
	"encoding/json"
	"time"
)

// lingerTimeout is the longest wait for the opponent to read the last frames.
const lingerTimeout = 2 * time.Second

// leave ends the link. Closing a peer connection discards what it has not sent,
// so on a channel the machine sends a last word and lets the opponent close.
func (m *Machine) leave(forGood bool) {
	m.releaseRoom()
	m.forGood = forGood
	if m.pipe.state != onChannel {
		m.finishLeaving()
		return
	}
	word := wordPause
	if forGood {
		word = wordBye
	}
	m.emit(WriteChannel{Data: []byte(word), Text: true})
	m.phase, m.due, m.socket.due = leaving, m.now.Add(lingerTimeout), time.Time{}
	m.pipe.probe.due, m.budget.due = time.Time{}, time.Time{}
}

func (m *Machine) stepLeaving(event Event) {
	done := false
	switch e := event.(type) {
	case Tick:
		done = m.passed(m.due)
	case ChannelClosed:
		done = true
	case ChannelMessage: // an opponent that is leaving too reads no more
		done = e.Text && (string(e.Data) == wordBye || string(e.Data) == wordPause)
	case SocketMessage:
		done = m.closesPipe(e.Text)
	case SocketClosed:
		m.closeSocket()
	}
	if done {
		m.finishLeaving()
	}
}

// closesPipe reports whether a message says that the opponent is done with the pipe.
func (m *Machine) closesPipe(text []byte) bool {
	var s signal
	message, err := Decode(text)
	if err != nil || message.Type != TypeSignal || json.Unmarshal(message.Data, &s) != nil {
		return false
	}
	return s.Type == signalBye || s.Type == signalClosed && s.Pipe == m.pipe.id
}

func (m *Machine) finishLeaving() {
	if m.forGood {
		m.signal(signal{Type: signalBye})
	}
	m.end(nil)
}

func (m *Machine) hearBye() {
	if m.phase == connecting {
		m.requeue()
		return
	}
	// The opponent may be lingering, and a channel's closing can go unnoticed.
	if m.pipe.state == onChannel {
		m.signal(signal{Type: signalClosed, Pipe: m.pipe.id})
	}
	m.emit(OpponentLeft{})
	if !m.line.served {
		m.end(nil)
		return
	}
	m.discardPipe()
	m.deserted, m.present, m.budget.due = true, false, time.Time{}
}
