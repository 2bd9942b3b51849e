package bot_test

import (
	"context"
	"os"
	"testing"

	"github.com/logic-highlow/highlow/bot"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
)

func TestEveryLevelPlaysAndNoOther(t *testing.T) {
	for i, level := range []bot.Level{bot.Random, bot.Beginner, bot.Casual, bot.Expert, bot.Master} {
		if _, err := bot.New(level, 0); err != nil || bot.Levels()[i] != level {
			t.Errorf("%s: %v", level, err)
		}
	}
	table, _ := game.NewTable(game.Settings{}, 1)
	if _, err := bot.Advise("genius", table.View(0)); err == nil {
		t.Error("an unknown level gave advice")
	}
}

// interrupted returns a directory whose match was stopped in its first deck, and the opponent that waits.
func interrupted(t *testing.T, url string) (dir string, opponent *rig.Process) {
	dir, opponent = t.TempDir(), rig.Start(t, "bot", "--loopback", "--json", "--server", url)
	store, err := bot.OpenStore(dir, url)
	rig.Check(t, err)
	defer func() { rig.Check(t, store.Close()) }()
	if _, err := bot.OpenStore(dir, url); err == nil {
		t.Error("the directory was opened twice")
	}
	conn, err := rtc.Dial(t.Context(), rtc.Config{Server: url, Name: " Gopher\n", Loopback: true, Key: store.Key()})
	rig.Check(t, err)
	defer conn.Suspend()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	_, _ = peer.Play(ctx, conn, peer.Config{Key: store.Key(), Store: store, Player: game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) {
		if v.Phase == game.PhasePlay {
			stop()
		}
		return v.Default(), nil
	})})
	return dir, opponent
}

func TestTheCommandGoesOnWithAStoresMatch(t *testing.T) {
	_, url := rig.StartServer(t)
	dir, opponent := interrupted(t, url)
	command := rig.Start(t, "bot", "--loopback", "--json", "--server", url, "--data-dir", dir)
	command.Wait(0)
	opponent.Wait(0)
	command.Await(&command.Stdout, `"reason":"played".*"name":"Gopher"`)
	rig.Verify(t, command.Lines(1)...)
}

func TestAMatchThatIsGivenUpKeepsItsRecord(t *testing.T) {
	_, url := rig.StartServer(t)
	dir, _ := interrupted(t, url)
	store, err := bot.OpenStore(dir, url)
	rig.Check(t, err)
	defer func() { _ = store.Close() }()
	rig.Check(t, store.GiveUp())
	rig.Check(t, store.GiveUp()) // it asks for the saved match, which leaves the record's path alone
	file, err := os.Open(store.Record())
	rig.Check(t, err)
	defer func() { _ = file.Close() }()
	report, _ := peer.Verify(file)
	if saved, err := store.Saved(); saved != nil || err != nil || report.Verdict != peer.Unfinished {
		t.Errorf("%v is left (%v), and its record is %v", saved, err, report.Verdict)
	}
}
