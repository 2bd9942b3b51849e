package link

import (
	"cmp"
	"math/rand/v2"
	"time"
)

// SpectatorPatience is how long a spectator tries to get back to a match that it has seen.
const SpectatorPatience = 10 * time.Minute

// A Spectator keeps a socket on one match's feed. Like a [Machine] it does no I/O, and it has
// the same events and effects, as far as they concern the socket. It reports [ServiceSpoke],
// [ServerLost], [ServerFound] and [Ended].
type Spectator struct {
	match    string
	patience time.Duration
	random   *rand.Rand

	state    socketState
	due      time.Time
	pinged   bool
	failures int
	since    time.Time // when the feed last began; zero if it never has
	lostAt   time.Time // when it was last there, or first asked for
	lost     bool      // ServerLost was the last report
	effects  []Effect
}

// NewSpectator returns one that waits for [Start]. A server that has never answered is
// tried for so long.
func NewSpectator(match string, patience time.Duration, seed uint64) *Spectator {
	return &Spectator{match: match, patience: patience, random: rand.New(rand.NewPCG(seed, 0))}
}

// Deadline returns when the spectator wants a [Tick].
func (s *Spectator) Deadline() time.Time { return s.due }

// Step takes an event, and returns what should follow from it.
func (s *Spectator) Step(now time.Time, event Event) []Effect {
	s.effects = nil
	switch e := event.(type) {
	case Start:
		s.lostAt = now
		s.open(now)
	case Tick:
		s.tick(now)
	case SocketOpened:
		s.state = socketGreeting
		s.emit(WriteSocket{Message{Type: TypeWatch, Match: s.match}.Encode()})
	case SocketMessage:
		s.hear(now, e.Text)
	case SocketClosed:
		s.lose(now, cmp.Or(e.Err, errHungUp), false)
	}
	return s.effects
}

func (s *Spectator) emit(e Effect) { s.effects = append(s.effects, e) }

func (s *Spectator) open(now time.Time) {
	s.state, s.due = socketOpening, now.Add(answerTimeout)
	s.emit(OpenSocket{})
}

func (s *Spectator) tick(now time.Time) {
	switch {
	case s.due.IsZero() || now.Before(s.due):
	case s.state == socketDown:
		s.open(now)
	case s.state == socketUp && !s.pinged:
		s.due, s.pinged = now.Add(answerTimeout), true
		s.emit(WriteSocket{Message{Type: TypePing}.Encode()})
	default:
		s.lose(now, errNoAnswer, false)
	}
}

func (s *Spectator) hear(now time.Time, text []byte) {
	switch message, _ := Decode(text); message.Type { // what cannot be read has no type
	case TypeError:
		s.lose(now, RefusalIn(message), true)
	case TypeService:
		if s.state != socketUp {
			s.state, s.since = socketUp, now
		}
		if s.lost {
			s.lost = false
			s.emit(ServerFound{})
		}
		s.emit(ServiceSpoke{message.Data})
	}
	if s.state == socketUp {
		s.due, s.pinged = now.Add(quietTimeout), false
	}
}

// lose tries again after any refusal too, once it has seen the match: a server that has
// restarted knows none until the players are back.
func (s *Spectator) lose(now time.Time, err error, refused bool) {
	if s.state == socketUp {
		if s.lostAt, s.patience = now, SpectatorPatience; now.Sub(s.since) >= steadyAfter {
			s.failures = 0
		}
	}
	s.emit(CloseSocket{})
	seen, retried := !s.since.IsZero(), s.state != socketUp
	if s.state, s.due = socketDown, (time.Time{}); refused && !seen || now.Sub(s.lostAt) >= s.patience {
		s.emit(Ended{err})
		return
	}
	if seen && retried && !s.lost { // a socket that is back at once is no news
		s.lost = true
		s.emit(ServerLost{})
	}
	s.due = now.Add(backoff(s.failures, s.random.Int64N))
	s.failures++
}
