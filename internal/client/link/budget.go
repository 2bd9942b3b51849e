package link

import "time"

// An opponent can make a machine speak: each proposal, and each return to the server,
// calls for an answer. So a machine keeps to half of what a server allows a socket,
// and puts off its next try for a pipe while it is over that.
const (
	tokenTime   = time.Second / 10
	burstTokens = 100
	// tryTokens are spent on each try beyond its messages, for the frames that a new
	// pipe makes the player send again.
	tryTokens = 10
	// maxDescription is the most bytes in an offer or answer of our own. An offer
	// can be made to call for an answer that no server would take.
	maxDescription = 4 << 10
)

type budget struct {
	full  time.Time // when it will be again
	tried bool      // with this opponent; the first try is never put off

	// Seat 1's answer that has been put off: to a proposal or, without one, to a return.
	due      time.Time
	proposal *signal
}

// spend gives tokens back if they are negative.
func (m *Machine) spend(tokens int) {
	if m.budget.full.Before(m.now) {
		m.budget.full = m.now
	}
	m.budget.full = m.budget.full.Add(time.Duration(tokens) * tokenTime)
}

// nextTry returns when the next try for a pipe may begin, or the zero time if it
// may now, and has been paid for.
func (m *Machine) nextTry() time.Time {
	if at := m.budget.full.Add(-burstTokens * tokenTime); m.budget.tried && m.now.Before(at) {
		return at
	}
	m.budget.tried = true
	m.spend(tryTokens)
	return time.Time{}
}

// answerLeader is seat 1 answering a proposal, or asking for one if that is nil. Only
// the latest waits for its turn.
func (m *Machine) answerLeader(proposal *signal) {
	m.budget.due, m.budget.proposal = m.nextTry(), proposal
	switch {
	case !m.budget.due.IsZero():
	case proposal == nil:
		m.signal(signal{Type: signalClosed, Pipe: m.pipe.id})
	default:
		m.follow(*proposal)
	}
}
