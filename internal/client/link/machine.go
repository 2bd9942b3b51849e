package link

import (
	"crypto/ed25519"
	"math/rand/v2"
	"time"
)

// Config says whom a [Machine] looks for.
type Config struct {
	// Hello is the join or resume message to send first. Unless it asks for the
	// service, the machine speaks only as the first release did.
	Hello Message
	// Key is the one that Hello names, if any, and is proved to the server at Host.
	Key  ed25519.PrivateKey
	Host string
	// RelayOnly keeps this peer's addresses from the opponent.
	RelayOnly bool
	// Seed decides the jitter of retries and the numbers of pipes.
	Seed uint64
}

// A Machine is one player's side of a link. Give it each [Event], carry out
// the effects in order, and send a [Tick] at its deadline.
type Machine struct {
	config Config
	random *rand.Rand

	phase    phase
	due      time.Time // when connecting or leaving has taken too long
	wait     Waiting   // as last reported
	match    Matched
	ice      []ICEServer
	present  bool // signals reach the opponent
	deserted bool // the opponent has left for good
	forGood  bool // while leaving
	socket   socket
	line     line
	pipe     pipeStatus
	budget   budget

	// Of the current step.
	now     time.Time
	effects []Effect
}

type phase uint8

const (
	seeking    phase = iota // no opponent yet
	connecting              // paired, but free to queue again until a pipe opens
	matched                 // bound to one opponent
	leaving                 // waiting for the opponent to read the last frames
	ended
)

// NewMachine returns a machine that waits for [Start].
func NewMachine(config Config) *Machine {
	return &Machine{config: config, random: rand.New(rand.NewPCG(config.Seed, 0))}
}

// Step applies one event and returns what follows from it.
func (m *Machine) Step(now time.Time, event Event) []Effect {
	m.now, m.effects = now, nil
	switch m.phase {
	case ended:
	case leaving:
		m.stepLeaving(event)
	default:
		m.step(event)
	}
	return m.effects
}

// Deadline returns when the next [Tick] is due, or the zero time for never.
func (m *Machine) Deadline() time.Time {
	var first time.Time
	for _, due := range [...]time.Time{m.due, m.socket.due, m.pipe.due, m.pipe.probe.due, m.budget.due} {
		if !due.IsZero() && (first.IsZero() || due.Before(first)) {
			first = due
		}
	}
	return first
}

func (m *Machine) step(event Event) {
	switch e := event.(type) {
	case Start:
		m.openSocket()
	case Tick:
		m.tick()
	case Send:
		m.send(e)
	case Break:
		if m.pipe.is(e.Pipe) {
			m.breakPipe()
		}
	case Tell:
		m.tell(e)
	case Leave:
		m.leave(e.ForGood)
	case SocketOpened:
		m.greet(e.Host)
	case SocketMessage:
		m.hearServer(e.Text)
	case SocketClosed:
		m.loseSocket(e.Err)
	case Described:
		m.describe(e.SDP)
	case CandidateFound:
		m.shareCandidate(e.Candidate)
	case ChannelOpened:
		if m.pipe.state == negotiating {
			m.openPipe(onChannel, e.Path)
		} else if m.pipe.state == onChannel && m.pipe.path != e.Path {
			m.pipe.path = e.Path
			m.emit(PathChanged(e))
		}
	case ChannelMessage:
		m.hearChannel(e)
	case ChannelClosed:
		if m.pipe.hasChannel() {
			m.losePipe()
		}
	}
}

func (m *Machine) tick() {
	if m.passed(m.due) {
		m.requeue()
	}
	if m.passed(m.socket.due) {
		m.socketDue()
	}
	if m.passed(m.pipe.due) {
		m.pipeDue()
	}
	if m.passed(m.pipe.probe.due) {
		m.probeDue()
	}
	if m.passed(m.budget.due) {
		m.answerLeader(m.budget.proposal)
	}
}

func (m *Machine) passed(due time.Time) bool { return !due.IsZero() && !m.now.Before(due) }

func (m *Machine) emit(effect Effect) { m.effects = append(m.effects, effect) }

func (m *Machine) retryDelay(failures int) time.Duration { return backoff(failures, m.random.Int64N) }

func (m *Machine) end(err error) {
	m.discardPipe()
	m.closeSocket()
	m.phase, m.due, m.budget.due = ended, time.Time{}, time.Time{}
	m.emit(Ended{err})
}
