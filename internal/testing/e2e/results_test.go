package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// awaitPlay waits until the match saved in dir is past its draft.
func awaitPlay(t *testing.T, dir string) {
	t.Helper()
	rig.Until(t, "a match to begin", func() bool {
		saved, err := os.Stat(filepath.Join(dir, "match"))
		return err == nil && saved.Size() > 5<<10
	})
}

func TestABotFindsTheResignationThatItMissed(t *testing.T) {
	_, url := rig.StartServer(t)
	dir := t.TempDir()
	winner, loser := startBot(t, url, "--data-dir", dir, "--think", "100ms"), startBot(t, url, "--think", "100ms")
	awaitPlay(t, dir)
	winner.Interrupt(1)
	loser.Interrupt(1)

	winner = startBot(t, url, "--data-dir", dir)
	winner.Wait(0)
	line := winner.Lines(1)[0]
	if rig.Verify(t, line); line.Reason != "resigned" || line.Winner != line.Seat || !line.Refereed {
		t.Errorf("%+v", line)
	}
	verify := rig.Start(t, append([]string{"verify"}, recordsIn(t, dir, 2)...)...)
	verify.Wait(0)
	verify.Await(&verify.Stdout, `^\S+: valid: .*; referee \S+ ruled that .* won \(resigned\); .*\n$`)
}

func TestABotFrozenInMidThoughtPlaysOn(t *testing.T) {
	if testing.Short() {
		t.Skip("a clock takes seconds to run out")
	}
	t.Parallel()
	_, url := rig.StartServer(t)
	flags := []string{"--sets", "1", "--clock", "off", "--draft-clock", "off", "--ready-clock", "2s", "--room", "K7QD"}
	dir := t.TempDir()
	frozen := startBot(t, url, append(flags, "--think", "300ms", "--data-dir", dir)...)
	other := startBot(t, url, flags...)
	rig.Until(t, "the match to begin", func() bool {
		_, err := os.Stat(filepath.Join(dir, "match.clocks"))
		return err == nil
	})
	wake := frozen.Sleep()
	time.Sleep(5 * time.Second)
	wake()
	frozen.Wait(0)
	if other.Wait(0); frozen.Lines(1)[0].Reason != "played" || strings.Contains(frozen.Stderr.String(), "without a winner") {
		t.Errorf("%+v", frozen.Lines(1))
	}
}

func TestAFrozenBotCannotHoldItsOpponent(t *testing.T) {
	rig.NeedCountdown(t)
	t.Parallel()
	for name, binary := range builds(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, url := rig.StartServer(t)
			dir := t.TempDir()
			waiter := startBot(t, url, "--data-dir", dir)
			hostage := startBotOf(t, binary, url, "--think", "200ms")
			awaitPlay(t, dir)
			began := time.Now()
			for waiter.Stdout.String() == "" {
				wake := hostage.Sleep()
				for until := time.Now().Add(110 * time.Second); time.Now().Before(until) && waiter.Stdout.String() == ""; {
					time.Sleep(time.Second)
				}
				wake()
				time.Sleep(time.Second)
			}
			line := waiter.Lines(1)[0]
			if t.Logf("it lost after %v", time.Since(began)); line.Winner != line.Seat || time.Since(began) > 5*time.Minute {
				t.Errorf("%+v", line)
			}
		})
	}
}
