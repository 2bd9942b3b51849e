package signaling

import (
	"crypto/ed25519"
	"crypto/rand"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
)

// A claim is a socket's word that it holds a key. Its join waits until that is proved.
type claim struct {
	challenge string
	join      *request
}

// checkKey reports whether r may go on, with the socket's key if it has proved one.
// Otherwise the client has been challenged, or is to be refused.
func (c *client) checkKey(r *request) (ok bool, why *refusal) {
	switch {
	case !c.server.provesKeys:
		r.key = ""
	case c.key != "" && r.key != "" && r.key != c.key:
		return false, errOtherKey
	case c.key != "" || r.key == "":
		r.key = c.key
	default:
		c.claim = &claim{rand.Text(), r}
		c.send(link.Message{Type: link.TypeChallenge, Challenge: c.claim.challenge}.Encode())
		return false, nil
	}
	c.claim = nil
	return true, nil
}

func (c *client) hearProof(m link.Message) *refusal {
	claim := c.claim
	switch c.claim = nil; {
	case claim == nil || !identity.Socket.Proves(ed25519.PublicKey(claim.join.key), claim.challenge, m.Host, m.Proof):
		return errFalseProof
	case !c.server.hosts.Include(m.Host, c.dialled, c.address):
		c.server.log.Warn("refused a key that was proved to another address; behind a proxy, set the public URL", "host", c.player.host)
		return errForeignProof
	}
	c.key = claim.join.key
	return c.enter(claim.join)
}

// Expel dismisses this node's players who have proved a key that unwelcome names, or
// hold a ticket that was given to one. Each is told the error, as by [Config.Admit].
// Unwelcome must be quick, and must not call the server.
func (s *Server) Expel(unwelcome func(ed25519.PublicKey) error) {
	s.dismissWhere(func(p *player) error {
		if p.request.key == "" {
			return nil
		}
		return unwelcome(p.request.provedKey())
	})
}
