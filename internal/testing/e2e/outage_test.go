package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
)

// restartable starts a server, and returns what starts it again.
func restartable(t *testing.T) (server *rig.Process, url string, again func()) {
	t.Helper()
	flags := []string{"--data-dir", t.TempDir()}
	server, url = rig.StartServer(t, flags...)
	return server, url, func() { rig.StartServer(t, append(flags, "--listen", strings.TrimPrefix(url, "http://"))...) }
}

func (o *opponent) agrees(t *testing.T, ours rig.Line) {
	t.Helper()
	if theirs := rig.Receive(t, o.result); ours.Reason != "played" || ours.StateHash != theirs.StateHash {
		t.Errorf("the bot has %+v, its opponent %+v", ours, theirs.Outcome)
	}
	rig.Verify(t, ours)
}

func TestABotPlaysOnWithoutItsServerAndQueuesWhenItIsBack(t *testing.T) {
	server, url, again := restartable(t)
	bot, opponent := stalledMatch(t, url, "--matches", "2")
	server.Kill()
	close(opponent.goOn)
	bot.Await(&bot.Stderr, "no server at .*; trying again")
	first := bot.Lines(1)[0]
	if opponent.agrees(t, first); first.Resumes != 0 || first.Path != "direct" {
		t.Errorf("the match needed the server: %+v", first)
	}

	again()
	close(stallingOpponent(t, url).goOn)
	bot.Wait(0)
	rig.Verify(t, bot.Lines(2)...)
}

func TestAWaitingBotOutlastsARestart(t *testing.T) {
	server, url, again := restartable(t)
	bot := startBot(t, url, "--room", "K7QD")
	bot.Await(&bot.Stderr, "waiting for an opponent")
	server.Interrupt(0)
	again()
	startBot(t, url, "--room", "K7QD").Wait(0)
	bot.Wait(0)
}

func TestResumingWaitsForItsOwnServerOnly(t *testing.T) {
	server, url, again := restartable(t)
	dir := t.TempDir()
	bot, opponent := stalledMatch(t, url, "--data-dir", dir)
	bot.Kill()
	server.Kill()

	astray := startBot(t, url+"/elsewhere", "--data-dir", dir)
	astray.Wait(1)
	astray.Await(&astray.Stderr, "^highlow: no server at .*\nhint: check the address")

	bot = startBot(t, url, "--data-dir", dir)
	bot.Await(&bot.Stderr, "trying again")
	again()
	close(opponent.goOn)
	bot.Wait(0)
	opponent.agrees(t, bot.Lines(1)[0])
}

func TestASleeperWakesIntoItsMatch(t *testing.T) {
	if testing.Short() {
		t.Skip("a silent channel takes ten seconds to fail")
	}
	t.Parallel()
	_, url := rig.StartServer(t)
	bot, opponent := stalledMatch(t, url)
	wake := bot.Sleep()
	rig.Receive(t, opponent.countdowns) // the opponent owes the move, so only a lost pipe starts it
	close(opponent.goOn)
	wake()
	bot.Wait(0)
	ours := bot.Lines(1)[0]
	if opponent.agrees(t, ours); ours.Resumes == 0 {
		t.Error("it slept through nothing")
	}
}

func TestOnlyThePeerThatStayedAwakeWinsTheCountdown(t *testing.T) {
	rig.NeedCountdown(t)
	t.Parallel()
	_, url := rig.StartServer(t)
	sleeper, opponent := stalledMatch(t, url)
	wake := sleeper.Sleep()
	close(opponent.goOn)
	rig.Receive(t, opponent.countdowns)
	time.Sleep(time.Minute)
	if r := rig.Receive(t, opponent.result); r.Reason != peer.ReasonAbandoned || r.Winner != r.Seat {
		t.Errorf("the one who stayed has %+v", r.Outcome)
	}
	wake()
	if sleeper.Wait(0); sleeper.Lines(1)[0].Cause != "away" || !sleeper.Lines(1)[0].Refereed {
		t.Errorf("the sleeper has %+v", sleeper.Lines(1))
	}
}
