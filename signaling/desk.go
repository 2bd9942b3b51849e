package signaling

import (
	"errors"

	"github.com/logic-highlow/highlow/internal/client/link"
)

// A desk is where a client takes what it is asked: the lobby of a lone server, or
// the gateway of a node.
type desk interface {
	join(*player, request) *refusal
	resume(p *player, ticket string) *refusal
	pass(p *player, kind link.Type, message []byte)
	pong(*player)
	leave(*player)
	offered(code string) bool
	stats() Stats
}

// openDesk opens the relay's ports, and the connection to NATS.
func (s *Server) openDesk(config Config) (err error) {
	l := s.lobby
	if config.NATS == "" {
		s.desk = l
		l.ice, err = newICEOffice(config, l.tickets.secret, l.seated, nil)
		return err
	}
	if len(config.Secret) == 0 {
		return errors.New("the nodes on a NATS server need a secret in common")
	}
	s.node = newNode(l.tickets, config.OnLongWait, s.log)
	s.desk = s.node.gateway
	if l.ice, err = newICEOffice(config, l.tickets.secret, s.node.gateway.seated, s.node.mesh.Relays); err != nil {
		return err
	}
	if err = s.node.connect(config, l.ice); err != nil && l.ice.relay != nil {
		l.ice.relay.Close()
	}
	return err
}

func (s *Server) closeDesk() {
	if own := s.lobby.ice.relay; own != nil {
		own.Close()
	}
	if s.node != nil {
		s.node.mesh.Close()
	}
}
