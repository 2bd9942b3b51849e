package link

import (
	"cmp"
	"errors"
	"time"

	"github.com/logic-highlow/highlow/internal/base/hint"
)

const (
	// answerTimeout is the time for a socket to open and its hello to be
	// answered, and for a ping to be answered.
	answerTimeout = 8 * time.Second
	// quietTimeout is the silence after which the socket is tested. A browser
	// cannot see the server's own pings, nor a network that has gone.
	quietTimeout = 25 * time.Second
	// replyTime is that silence after something has been sent that should bring a reply.
	replyTime = 3 * time.Second
	// steadyAfter is how long a socket or a pipe must last to reset its backoff.
	steadyAfter = 10 * time.Second
)

const checkAddress = "check the address, and that the server is running"

var (
	errNoAnswer = hint.With(errors.New("the server does not answer"), checkAddress)
	errHungUp   = hint.With(errors.New("the server closed the connection"), checkAddress)
)

// socket is what a [Machine] knows of its way to the server.
type socket struct {
	state    socketState
	due      time.Time // to retry, to ping, or to stop waiting for an answer
	pinged   bool
	since    time.Time // when the hello was last answered; zero if it never was
	failures int
	host     string // that it leads to
	proved   bool   // the key, on this socket
	split    bool   // as the server said
	lost     bool   // ServerLost was the last report
	refused  error  // why the server will never take the ticket again
}

type socketState uint8

const (
	socketDown socketState = iota
	socketOpening
	socketGreeting
	socketUp
)

func (m *Machine) openSocket() {
	m.socket.state, m.socket.due = socketOpening, m.now.Add(answerTimeout)
	m.emit(OpenSocket{})
}

func (m *Machine) greet(host string) {
	m.socket.state, m.socket.host, m.socket.proved = socketGreeting, cmp.Or(host, m.config.Host), false
	if m.phase == matched {
		m.write(Message{Type: TypeResume, Ticket: m.match.Ticket, Service: m.config.Hello.Service})
	} else {
		m.write(m.config.Hello)
	}
}

// write is for the messages that a server refuses if they come too fast.
func (m *Machine) write(message Message) {
	text := message.Encode()
	m.spend(1 + len(text)/TokenBytes)
	m.emit(WriteSocket{text})
}

func (m *Machine) expectAnswer() {
	if soon := m.now.Add(replyTime); !m.socket.pinged && soon.Before(m.socket.due) {
		m.socket.due = soon
	}
}

func (m *Machine) hearServer(text []byte) {
	message, err := Decode(text)
	if err != nil {
		return
	}
	if m.socket.state == socketGreeting && (message.Type == TypeWaiting || message.Type == TypePaired) {
		if m.socket.state, m.socket.since = socketUp, m.now; m.lacksClub() {
			m.end(errNoClub)
			return
		}
	}
	if m.socket.state == socketUp {
		m.socket.due, m.socket.pinged = m.now.Add(quietTimeout), false
	}
	switch message.Type {
	case TypeChallenge:
		m.prove(message.Challenge)
	case TypeWaiting:
		m.reportWait(Waiting{Online: message.Online, Opener: message.Opponent})
	case TypePong:
		if message.Online > 0 {
			m.reportWait(Waiting{Online: message.Online, Opener: m.wait.Opener})
		}
	case TypePaired:
		m.hearPaired(message)
	case TypeICE:
		m.ice = message.ICE
	case TypeLeft:
		m.part()
	case TypeBack:
		if m.phase == matched {
			m.meet()
		}
	case TypeSignal:
		m.hearSignal(message.Data)
	case TypeRelay:
		if m.pipe.state == onRelay && message.Pipe == m.pipe.id {
			m.receive(message.Frame)
		}
	case TypeService:
		if m.line.open {
			m.emit(ServiceSpoke{message.Data})
		}
	case TypeMoved:
		if m.line.served = message.Service; m.phase == matched {
			m.renewLine()
		}
	case TypeSplit:
		m.socket.split = message.Split
		m.reportServer()
	case TypeError:
		m.hearError(message)
	}
}

func (m *Machine) hearError(message Message) {
	err := refusal(message, m.config.Hello.Room)
	switch {
	case !message.Code.final():
		m.loseSocket(err)
	case message.Code == CodeBadProof && m.config.Hello.Key != nil && !m.config.Hello.Insist && m.phase == seeking:
		m.goWithoutKey()
	case message.Code == CodeBadTicket && m.pipe.state == onChannel:
		// The server has a new secret, but the match needs no server while
		// its channel lasts.
		m.closeSocket()
		m.socket.refused = err
	default:
		m.end(err)
	}
}

func (m *Machine) socketDue() {
	switch {
	case m.socket.state == socketDown:
		m.openSocket()
	case m.socket.state == socketUp && !m.socket.pinged:
		m.ping()
	default:
		m.loseSocket(errNoAnswer)
	}
}

func (m *Machine) ping() {
	if m.socket.state == socketUp && !m.socket.pinged {
		m.socket.due, m.socket.pinged = m.now.Add(answerTimeout), true
		m.write(Message{Type: TypePing})
	}
}

// loseSocket tries again later, unless the server has never answered: that is
// more likely a wrong address than an outage.
func (m *Machine) loseSocket(err error) {
	if m.socket.since.IsZero() {
		m.end(outage{cmp.Or(err, errHungUp)})
		return
	}
	if m.socket.state == socketUp && m.now.Sub(m.socket.since) >= steadyAfter {
		m.socket.failures = 0
	}
	if m.socket.state != socketUp && !m.wait.ServerLost { // a socket that is back at once is no news
		m.reportWait(Waiting{m.wait.Online, m.wait.Opener, true})
	}
	m.closeSocket()
	m.socket.due = m.now.Add(m.retryDelay(m.socket.failures))
	m.socket.failures++
	m.part()
	m.closeLine()
}

func (m *Machine) closeSocket() {
	if m.socket.state != socketDown {
		m.emit(CloseSocket{})
	}
	m.socket.state, m.socket.due = socketDown, time.Time{}
	m.present = false
}
