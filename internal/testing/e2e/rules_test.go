package e2e

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/nextrules"
	"github.com/logic-highlow/highlow/internal/testing/nextrules/later"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
)

func TestTheQueuePairsOnlyThoseWithTheSameRules(t *testing.T) {
	_, url := rig.StartServer(t)
	first := later.Open(t, rtc.Config{Server: url, Loopback: true})
	bot := startBot(t, url)
	bot.Await(&bot.Stderr, "waiting for an opponent")
	later.Join(t, rtc.Config{Server: url, Loopback: true})
	ended := rig.Receive(t, first)
	if ended.Err != nil || ended.Settings.Rules.Version() != nextrules.Version {
		t.Fatalf("%+v, %v", ended.Outcome, ended.Err)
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
	first := later.Open(t, rtc.Config{Server: url, Room: "K7QD", Loopback: true})
	bot := startBot(t, url, "--room", "K7QD")
	bot.Wait(1)
	bot.Await(&bot.Stderr, fmt.Sprintf("rules %d, and this player 1 and 1, so this player needs a newer version", nextrules.Version))
	if err := rig.Receive(t, first).Err; !errors.Is(err, peer.ErrIncompatible) || !strings.Contains(err.Error(), "the opponent needs a newer version") {
		t.Errorf("the opener is told: %v", err)
	}
}

func TestALaterClientPlaysAnOlderRoomsRules(t *testing.T) {
	_, url := rig.StartServer(t)
	bot := startBot(t, url, "--room", "K7QD")
	bot.Await(&bot.Stderr, "waiting for an opponent")
	if ended := rig.Receive(t, later.Join(t, rtc.Config{Server: url, Room: "K7QD", Loopback: true})); ended.Err != nil || ended.Reason != peer.ReasonPlayed {
		t.Errorf("%+v, %v", ended.Outcome, ended.Err)
	}
}
