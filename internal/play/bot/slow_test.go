package bot

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/logic-highlow/highlow/game"
)

func TestSlowPausesUntilItsClockRunsOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		player, view := Slow(random(1), time.Minute), game.View{Legal: []game.Action{{Kind: game.Ready}}}
		began := time.Now()
		if action, err := player.Choose(t.Context(), view); err != nil || action != view.Legal[0] || time.Since(began) != time.Minute {
			t.Errorf("chose %v, %v after %v", action, err, time.Since(began))
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := player.Choose(ctx, view); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a late choice gave %v", err)
		}
	})
}
