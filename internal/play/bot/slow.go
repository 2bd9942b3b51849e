package bot

import (
	"context"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/wait"
)

// Slow returns a player that pauses before each choice, so that a person can
// follow it.
func Slow(player game.Player, pause time.Duration) game.Player {
	if pause <= 0 {
		return player
	}
	return game.PlayerFunc(func(ctx context.Context, v game.View) (game.Action, error) {
		if err := wait.For(ctx, pause); err != nil {
			return game.Action{}, err
		}
		return player.Choose(ctx, v)
	})
}
