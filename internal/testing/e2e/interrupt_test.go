package e2e

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
)

// An opponent plays in the test's process, and stalls in mid-match so that the
// test can do something to the other side.
type opponent struct {
	stalled, goOn chan struct{}
	result        chan peer.Result
	countdowns    chan time.Time // each as it begins
}

// stalledMatch starts a bot, and returns once its match has stalled.
func stalledMatch(t *testing.T, url string, flags ...string) (*rig.Process, *opponent) {
	t.Helper()
	bot := startBot(t, url, flags...)
	return bot, stallingOpponent(t, url)
}

func dial(t *testing.T, url string) *rtc.Conn {
	t.Helper()
	return dialWith(t, rtc.Config{Server: url, Name: "Ren", Loopback: true})
}

func dialWith(t *testing.T, config rtc.Config) *rtc.Conn {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), rig.Patience)
	defer cancel()
	conn, err := rtc.Dial(ctx, config)
	rig.Check(t, err)
	return conn
}

func stallingOpponent(t *testing.T, url string) *opponent {
	t.Helper()
	o := &opponent{make(chan struct{}), make(chan struct{}), make(chan peer.Result, 1), make(chan time.Time, 16)}
	choices := 0
	player := game.PlayerFunc(func(ctx context.Context, v game.View) (game.Action, error) {
		if choices++; choices == 5 {
			close(o.stalled)
			select {
			case <-o.goOn:
			case <-ctx.Done():
			}
		}
		return v.Default(), nil
	})
	var countdown time.Time
	observe := func(u peer.Update) {
		if countdown.IsZero() && !u.Countdown.IsZero() {
			o.countdowns <- u.Countdown
		}
		countdown = u.Countdown
	}
	conn := dial(t, url)
	go func() {
		result, _ := peer.Play(t.Context(), conn, peer.Config{Name: "Ren", Player: player, OnUpdate: observe})
		_ = conn.Close()
		o.result <- result
	}()
	rig.Receive(t, o.stalled)
	return o
}

// finishResumed plays on against a bot that returns, and gives the bot's result.
func (o *opponent) finishResumed(t *testing.T, bot *rig.Process) rig.Line {
	t.Helper()
	bot.Await(&bot.Stderr, "resuming the match against Ren")
	close(o.goOn)
	bot.Wait(0)
	ours, theirs := bot.Lines(1)[0], rig.Receive(t, o.result)
	if ours.Reason != "played" || ours.Resumes == 0 || ours.StateHash != theirs.StateHash {
		t.Errorf("the bot has %+v, its opponent %+v", ours, theirs.Outcome)
	}
	return ours
}

func recordsIn(t *testing.T, dir string, want int) []string {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(dir, "records", "*"))
	if len(files) != want {
		t.Fatalf("kept %v, want %d records", files, want)
	}
	return files
}

func TestCtrlCResignsWithoutADataDirectory(t *testing.T) {
	_, url := rig.StartServer(t)
	bot, opponent := stalledMatch(t, url)
	bot.Interrupt(1)
	bot.Await(&bot.Stderr, "highlow: interrupted\nhint: the record so far is ")

	ours, theirs := bot.Lines(1)[0], rig.Receive(t, opponent.result)
	if ours.Reason != "resigned" || ours.Winner == ours.Seat || theirs.Winner != theirs.Seat || theirs.StateHash != ours.StateHash {
		t.Errorf("the bot has %+v, its opponent %+v", ours, theirs.Outcome)
	}
	rig.Verify(t, ours)
}

func TestAMatchOutlivesItsProcess(t *testing.T) {
	for name, stop := range map[string]func(t *testing.T, bot *rig.Process, dir string){
		"Ctrl-C": func(t *testing.T, bot *rig.Process, dir string) {
			bot.Interrupt(1)
			bot.Await(&bot.Stderr, "suspended")
			bot.Lines(0)
			soFar := rig.Start(t, "verify", recordsIn(t, dir, 1)[0])
			soFar.Await(&soFar.Stdout, ": unfinished: ")
		},
		"crash in a write": func(t *testing.T, bot *rig.Process, dir string) {
			bot.Kill()
			file, err := os.OpenFile(filepath.Join(dir, "match"), os.O_WRONLY|os.O_APPEND, 0)
			rig.Check(t, err)
			_, err = file.Write([]byte{0, 0, 1})
			rig.Check(t, err)
			rig.Check(t, file.Close())
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, url := rig.StartServer(t)
			dir := t.TempDir()
			bot, opponent := stalledMatch(t, url, "--data-dir", dir)
			stop(t, bot, dir)

			rig.Verify(t, opponent.finishResumed(t, startBot(t, url, "--data-dir", dir)))
			recordsIn(t, dir, 1)
			if _, err := os.Stat(filepath.Join(dir, "match")); err == nil {
				t.Error("the match's secret outlived it")
			}
		})
	}
}

func TestARefusedTicketEndsAMatchOnlyOnItsOwnServer(t *testing.T) {
	server, url := rig.StartServer(t)
	_, otherURL := rig.StartServer(t)
	dir := t.TempDir()
	bot, _ := stalledMatch(t, url, "--data-dir", dir)
	bot.Kill()

	bot = startBot(t, otherURL, "--data-dir", dir)
	bot.Wait(1)
	bot.Await(&bot.Stderr, "in progress on another server")

	server.Kill()
	rig.StartServer(t, "--listen", strings.TrimPrefix(url, "http://")) // with a new secret
	bot = startBot(t, url, "--data-dir", dir)
	bot.Await(&bot.Stderr, "no longer knows the match.*\nwaiting for an opponent")
	recordsIn(t, dir, 1)
}

func TestTicketsOutliveTheServer(t *testing.T) {
	serverDir, dir := t.TempDir(), t.TempDir()
	server, url := rig.StartServer(t, "--data-dir", serverDir)
	bot, _ := stalledMatch(t, url, "--data-dir", dir)
	bot.Kill()
	server.Interrupt(0)

	_, url = rig.StartServer(t, "--secret-file", filepath.Join(serverDir, "secret"))
	bot = startBot(t, url, "--data-dir", dir)
	bot.Await(&bot.Stderr, "resuming the match")
}

func TestABotQueuesAgainWhenItsOpponentLeavesAtOnce(t *testing.T) {
	_, url := rig.StartServer(t)
	bot := startBot(t, url)
	rig.Check(t, dial(t, url).Close())
	close(stallingOpponent(t, url).goOn)
	bot.Wait(0)
	rig.Verify(t, bot.Lines(1)...)
}

func TestCtrlCEndsAWait(t *testing.T) {
	_, url := rig.StartServer(t)
	dir := t.TempDir()
	bot := startBot(t, url, "--data-dir", dir)
	bot.Await(&bot.Stderr, "waiting for an opponent")

	twin := startBot(t, url, "--data-dir", dir)
	twin.Wait(1)
	twin.Await(&twin.Stderr, "^highlow: another highlow is using the key.*\nhint: ")
	bot.Interrupt(1)

	endless := startBot(t, url, "--matches", "0")
	endless.Await(&endless.Stderr, "waiting for an opponent")
	endless.Interrupt(0)
}

func TestCtrlCEndsADemo(t *testing.T) {
	dir := t.TempDir()
	demo := rig.Start(t, "demo", "--matches", "1000000", "--data-dir", dir)
	first := demo.Await(&demo.Stdout, `\): (.*)\n`)[1]
	demo.Interrupt(1)
	demo.Await(&demo.Stderr, "^highlow: interrupted\nhint: the records so far are in .*\n$")
	rig.Start(t, "verify", first).Wait(0)
}
