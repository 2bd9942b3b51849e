package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// awaitSaved returns the match in progress, once there is one.
func awaitSaved(t *testing.T, dataDir string) (saved []byte) {
	t.Helper()
	rig.Until(t, "a match to begin", func() bool {
		saved, _ = os.ReadFile(filepath.Join(dataDir, "match"))
		return len(saved) > 0
	})
	return saved
}

func TestANewSecretGivesOneAdviceThatHolds(t *testing.T) {
	t.Parallel()
	server, url, again := restartable(t)
	dir := t.TempDir()
	flags := []string{"--relay-only", "--data-dir", dir}
	bot := startBot(t, url, flags...)
	startBot(t, url, "--think", "1h")
	awaitSaved(t, dir)
	server.Kill()
	server, _ = rig.StartServer(t, "--listen", strings.TrimPrefix(url, "http://"))
	bot.Wait(1)
	bot.Await(&bot.Stderr, "the match is suspended\nhighlow: .*ticket\nhint: .*new secret; if its host puts the old one back, the same command goes on")

	server.Kill()
	again()
	bot = startBot(t, url, flags...)
	bot.Await(&bot.Stderr, "resuming the match")
}

func TestAPasswordIsNotSavedWithTheMatch(t *testing.T) {
	t.Parallel()
	_, url := rig.StartServer(t)
	dir := t.TempDir()
	player, _ := rig.StartTyping(t, "play", "--loopback", "--room", "K7QD", "--data-dir", dir, "--server", strings.Replace(url, "://", "://aoi:hunter2@", 1))
	player.Await(&player.Stdout, url+"/#K7QD")
	startBot(t, url, "--room", "K7QD")
	if saved := string(awaitSaved(t, dir)); !strings.Contains(saved, url) || strings.Contains(saved+player.Stdout.String(), "hunter2") {
		t.Errorf("saved %.200q", saved)
	}
}

// finishWithNowhereToFile plays a bot's match to its end, by when its records take no file.
func finishWithNowhereToFile(t *testing.T, url string, flags ...string) (*rig.Process, rig.Line) {
	t.Helper()
	records := t.TempDir()
	bot, opponent := stalledMatch(t, url, append(flags, "--records", records)...)
	rig.Check(t, os.Remove(records))
	close(opponent.goOn)
	bot.Wait(1)
	line := bot.Lines(1)[0]
	if theirs := rig.Receive(t, opponent.result); line.Reason != "played" || line.StateHash != theirs.StateHash {
		t.Errorf("the bot has %+v, its opponent %+v", line, theirs.Outcome)
	}
	return bot, line
}

func TestAResultOutlivesItsRecordsDisk(t *testing.T) {
	_, url := rig.StartServer(t)
	t.Setenv("TMPDIR", t.TempDir())
	bot, line := finishWithNowhereToFile(t, url)
	bot.Await(&bot.Stderr, "cannot keep records.*\nhint: make room.*for now this one is ")
	rig.Verify(t, line)

	dir := t.TempDir()
	bot, line = finishWithNowhereToFile(t, url, "--data-dir", dir)
	bot.Await(&bot.Stderr, "(^|opponent\n)highlow: .*cannot keep records.*\nhint: make room.*run the same command again to file the record")
	bot = startBot(t, url, "--data-dir", dir)
	bot.Await(&bot.Stderr, "resuming the match")
	bot.Interrupt(1) // or it would wait a while to tell its opponent the end
	if filed := bot.Lines(1); filed[0].Match != line.Match || line.Record != "" {
		t.Errorf("first %+v, then %+v", line, filed)
	}
	rig.Verify(t, bot.Lines(1)...)
}

func TestAResultOutlivesItsOutputsDisk(t *testing.T) {
	t.Parallel()
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("this system has no /dev/full")
	}
	_, url := rig.StartServer(t)
	bot := rig.StartBinary(t, "sh", "-c", `exec "$@" >/dev/full`, "sh", rig.Binary(t), "bot", "--loopback", "--json", "--server", url)
	startBot(t, url)
	bot.Wait(1)
	bot.Await(&bot.Stderr, `"reason":"played".*\nhighlow: .*no space left`)
}
