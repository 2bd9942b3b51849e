package bot

import (
	"context"
	"time"

	"github.com/logic-highlow/highlow/game"
)

// Slow returns a player that pauses before each choice, so that a person can
// follow it.
func Slow(player game.Player, pause time.Duration) game.Player {
	if pause <= 0 {
		return player
	}
	return game.PlayerFunc(func(ctx context.Context, v game.View) (game.Action, error) {
		select {
		case <-time.After(pause):
			return player.Choose(ctx, v)
		case <-ctx.Done():
			return game.Action{}, context.Cause(ctx)
		}
	})
}
