package link

import (
	"errors"
	"time"

	"github.com/logic-highlow/highlow/internal/base/hint"
)

// A new opponent has this long to open a pipe, by any path, before the player joins
// again. In the queue, others are waiting.
const (
	connectTimeout  = 15 * time.Second
	strangerTimeout = 8 * time.Second
)

var errNoSeat = hint.With(errors.New("the server paired us without a seat"), "check that it is a highlow server")

func (m *Machine) hearPaired(message Message) {
	if message.Seat == nil || *message.Seat != 0 && *message.Seat != 1 {
		m.end(errNoSeat)
		return
	}
	m.ice, m.socket.split = message.ICE, false
	switch m.phase {
	case seeking:
		m.match = Matched{
			Seat:     *message.Seat,
			Opponent: message.Opponent,
			Bot:      message.Bot,
			Settings: message.Settings,
			Ticket:   message.Ticket,
			Pairing:  message.Pairing,
			Away:     message.Away,
			At:       m.now,
		}
		m.line.served, m.budget.tried = message.Service, false
		if m.match.Seat == 0 {
			// A restarted peer must not repeat a number of its former self.
			m.pipe.id = m.random.Uint32N(1 << 30)
		}
		switch hello := m.config.Hello; {
		case hello.Type == TypeResume:
			m.settle()
			m.renewLine()
		case hello.Room == "":
			m.phase, m.due = connecting, m.now.Add(strangerTimeout)
		default:
			m.phase, m.due = connecting, m.now.Add(connectTimeout)
		}
	case matched:
		m.match.Ticket, m.line.served = message.Ticket, message.Service
		m.renewLine()
		m.reportServer()
	default:
		return
	}
	if !message.Away {
		m.meet()
	}
}

func (m *Machine) reportWait(wait Waiting) {
	if m.phase == seeking {
		m.wait = wait
		m.emit(wait)
	}
}

// releaseRoom tells the server that the search is over, one way or the other.
func (m *Machine) releaseRoom() {
	if hello := m.config.Hello; hello.Keep && !hello.Existing && m.phase < matched && m.socket.state >= socketGreeting {
		m.write(Message{Type: TypeRelease})
	}
}

func (m *Machine) settle() {
	m.releaseRoom()
	m.phase, m.due = matched, time.Time{}
	m.emit(m.match)
}

// meet begins a stretch in which no message between the peers is lost. Some may
// have been lost before it, so only an open channel is carried over.
func (m *Machine) meet() {
	if m.deserted {
		return
	}
	m.present, m.pipe.announced = true, false
	if m.reportServer(); m.pipe.state == onChannel {
		return
	}
	m.dropPipe()
	if m.match.Seat == 0 {
		m.offer()
	} else if m.phase == matched {
		m.answerLeader(nil)
	}
}

// part ends that stretch, because one of the two sockets has gone.
func (m *Machine) part() {
	m.present, m.pipe.pathIsBad, m.budget.due = false, false, time.Time{}
	if m.reportServer(); m.phase == connecting {
		m.requeue()
	} else if m.pipe.state != onChannel {
		m.dropPipe()
	}
}

// requeue gives up an opponent to whom no pipe ever opened.
func (m *Machine) requeue() {
	m.signal(signal{Type: signalBye})
	m.discardPipe()
	m.phase, m.due, m.present, m.pipe = seeking, time.Time{}, false, pipeStatus{}
	if m.budget.due = (time.Time{}); m.socket.state == socketUp {
		m.spend(-JoinTokens)
		m.write(m.config.Hello)
	}
}

func (m *Machine) signal(s signal) {
	if m.present {
		m.write(Message{Type: TypeSignal, Data: mustMarshal(s)})
	}
}
