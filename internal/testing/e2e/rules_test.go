package e2e

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/testing/nextrules"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
)

type ending struct {
	peer.Result
	err error
}

// laterClient plays as a release with the next rules would. If it is to be first,
// it returns once it is waiting.
func laterClient(t *testing.T, url, room string, first bool) <-chan ending {
	next, err := game.RulesOf(nextrules.Version)
	rig.Check(t, err)
	waiting, ended := make(chan int, 64), make(chan ending, 1)
	go func() {
		conn, err := rtc.Dial(t.Context(), rtc.Config{
			Server: url, Room: room, Loopback: true, Settings: peer.Settings{Settings: game.Settings{Rules: next}},
			OnWaiting: func(online int) { waiting <- online },
		})
		var result peer.Result
		if err == nil {
			hasty := game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) { return v.Default(), nil })
			result, err = peer.Play(t.Context(), conn, peer.Config{Player: hasty})
			_ = conn.Close()
		}
		ended <- ending{result, err}
	}()
	if first {
		rig.Receive(t, waiting)
	}
	return ended
}

func TestTheQueuePairsOnlyThoseWithTheSameRules(t *testing.T) {
	_, url := rig.StartServer(t)
	later := laterClient(t, url, "", true)
	bot := startBot(t, url)
	bot.Await(&bot.Stderr, "waiting for an opponent")
	laterClient(t, url, "", false)
	ended := rig.Receive(t, later)
	if ended.err != nil || ended.Settings.Rules.Version() != nextrules.Version {
		t.Fatalf("%+v, %v", ended.Outcome, ended.err)
	}

	file := filepath.Join(t.TempDir(), "later.hlr")
	rig.Check(t, os.WriteFile(file, ended.Record, 0o600))
	for _, command := range []string{"verify", "replay", "analyze"} {
		p := rig.Start(t, command, file)
		p.Wait(1)
		p.Await(&p.Stderr, fmt.Sprintf(`rules %d.*\nhint: upgrade`, nextrules.Version))
	}
	verify := rig.Start(t, "verify", "--json", file)
	if verify.Wait(1); verify.Lines(1)[0].Verdict != "unsupported" {
		t.Errorf("the record is %s", &verify.Stdout)
	}
}

func TestARoomWithLaterRulesTellsBothWhy(t *testing.T) {
	_, url := rig.StartServer(t)
	later := laterClient(t, url, "K7QD", true)
	bot := startBot(t, url, "--room", "K7QD")
	bot.Wait(1)
	bot.Await(&bot.Stderr, fmt.Sprintf("rules %d, and this player 1 and 1, so this player needs a newer version", nextrules.Version))
	if err := rig.Receive(t, later).err; !errors.Is(err, peer.ErrIncompatible) || !strings.Contains(err.Error(), "the opponent needs a newer version") {
		t.Errorf("the opener is told: %v", err)
	}
}

func TestALaterClientPlaysAnOlderRoomsRules(t *testing.T) {
	_, url := rig.StartServer(t)
	bot := startBot(t, url, "--room", "K7QD")
	bot.Await(&bot.Stderr, "waiting for an opponent")
	if ended := rig.Receive(t, laterClient(t, url, "K7QD", false)); ended.err != nil || ended.Reason != peer.ReasonPlayed {
		t.Errorf("%+v, %v", ended.Outcome, ended.err)
	}
}
