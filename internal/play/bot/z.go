package bot

import "github.com/logic-highlow/highlow/game"

// The least chances on which the casual bot keeps a question that it could push.
const (
	keepFrom        = 0.6
	keepOnBrinkFrom = 0.7 // when a miss would put it out
)

var push = game.Action{Kind: game.Push}

func (s *situation) pushing() bool {
	if !s.Allows(push) {
		return false
	}
	if me := s.Race.Players[s.Seat]; me.Wrong+1 == me.OutAt {
		return s.chance() < keepOnBrinkFrom
	}
	return s.chance() < keepFrom
}
