package link

import (
	"errors"
	"time"

	"github.com/logic-highlow/highlow/internal/base/hint"
)

// connectTimeout is the time that a new opponent has to open a pipe, by any
// path, before the player queues again.
const connectTimeout = 15 * time.Second

var errNoSeat = hint.With(errors.New("the server paired us without a seat"), "check that it is a highlow server")

func (m *Machine) hearPaired(message Message) {
	if message.Seat == nil || *message.Seat != 0 && *message.Seat != 1 {
		m.end(errNoSeat)
		return
	}
	m.ice = message.ICE
	switch m.phase {
	case seeking:
		m.match = Matched{
			Seat:     *message.Seat,
			Opponent: message.Opponent,
			Bot:      message.Bot,
			Settings: message.Settings,
			Ticket:   message.Ticket,
			At:       m.now,
		}
		if m.match.Seat == 0 {
			// A restarted peer must not repeat a number of its former self.
			m.pipe.id = m.random.Uint32N(1 << 30)
		}
		if m.config.Hello.Type == TypeResume {
			m.settle()
		} else {
			m.phase, m.due = connecting, m.now.Add(connectTimeout)
		}
	case matched:
		m.match.Ticket = message.Ticket
		if m.socket.lost {
			m.socket.lost = false
			m.emit(ServerFound{})
		}
	default:
		return
	}
	if !message.Away {
		m.meet()
	}
}

func (m *Machine) settle() {
	m.phase, m.due = matched, time.Time{}
	m.emit(m.match)
}

// meet begins a stretch in which no message between the peers is lost. Some may
// have been lost before it, so only an open channel is carried over.
func (m *Machine) meet() {
	m.present, m.pipe.announced = true, false
	if m.pipe.state == onChannel {
		return
	}
	m.dropPipe()
	if m.match.Seat == 0 {
		m.offer()
	} else if m.phase == matched {
		m.signal(signal{Type: signalClosed, Pipe: m.pipe.id})
	}
}

// part ends that stretch, because one of the two sockets has gone.
func (m *Machine) part() {
	m.present = false
	if m.phase == connecting {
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
	if m.socket.state == socketUp {
		m.write(m.config.Hello)
	}
}

func (m *Machine) signal(s signal) {
	if m.present {
		m.write(Message{Type: TypeSignal, Data: mustMarshal(s)})
	}
}
