package link

import (
	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
)

// maxChallenge is the most bytes that a key will sign for a server.
const maxChallenge = 256

var errNoClub = hint.With(Refusal{Code: CodeNoClub, Text: "the server keeps no club, so it rates no matches"},
	"play without --rated, or ask its host to start it with --club on")

// prove answers one challenge on each socket.
func (m *Machine) prove(challenge string) {
	if s := &m.socket; m.config.Hello.Key != nil && !s.proved && len(challenge) <= maxChallenge {
		s.proved = true
		m.write(Message{Type: TypeProof, Host: s.host, Proof: identity.Socket.Prove(m.config.Key, challenge, s.host)})
	}
}

// lacksClub is asked when a join is answered. A club would have sent a challenge first.
func (m *Machine) lacksClub() bool {
	return m.phase == seeking && m.config.Hello.Insist && !m.socket.proved
}

// goWithoutKey is for a server that does not know itself by the address that was
// dialled. That need not keep anybody from an unrated match.
func (m *Machine) goWithoutKey() {
	m.config.Hello.Key, m.config.Hello.Rated = nil, false
	m.closeSocket()
	m.openSocket()
}
