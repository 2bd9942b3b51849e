// Package later plays as a client of a release with the next rules would.
package later

import (
	"context"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/testing/nextrules"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
)

// An Ending is how the client's match went.
type Ending struct {
	peer.Result
	Err error
}

// Open is [Join] for the first to come, and returns once it is waiting.
func Open(t *testing.T, config rtc.Config) <-chan Ending {
	waiting := make(chan int, 64)
	config.OnWaiting = func(online int) { waiting <- online }
	ended := Join(t, config)
	rig.Receive(t, waiting)
	return ended
}

// Join asks for the next rules, and plays one match in the background.
func Join(t *testing.T, config rtc.Config) <-chan Ending {
	next, err := game.RulesOf(nextrules.Version)
	rig.Check(t, err)
	config.Settings.Rules = next
	ended := make(chan Ending, 1)
	go func() {
		conn, err := rtc.Dial(t.Context(), config)
		var result peer.Result
		if err == nil {
			hasty := game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) { return v.Default(), nil })
			result, err = peer.Play(t.Context(), conn, peer.Config{Player: hasty})
			_ = conn.Close()
		}
		ended <- Ending{result, err}
	}()
	return ended
}
