package e2e

import (
	"fmt"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func TestAKilledTerminalReturnsToTheSameOffer(t *testing.T) {
	const ranking = `(?s)((?:  [^\n]*\n)+)[^\n]*rank [^\n]*\n` // the table, and the prompt below it
	_, url := rig.StartServer(t)
	dir := t.TempDir()
	command := []string{"play", "--lang", "en", "--loopback", "--server", url, "--data-dir", dir, "--draft-clock", "off"}
	botDir := t.TempDir()
	bot := startBot(t, url, "--draft-clock", "off", "--name", "Ren", "--data-dir", botDir)
	terminal, keyboard := rig.StartTyping(t, command...)
	_, err := fmt.Fprintln(keyboard, "ready")
	rig.Check(t, err)
	terminal.Await(&terminal.Stdout, "Direct")
	before := terminal.Await(&terminal.Stdout, ranking)[1]
	terminal.Kill()

	terminal, keyboard = rig.StartTyping(t, command...)
	if after := terminal.Await(&terminal.Stdout, ranking)[1]; after != before {
		t.Errorf("before the crash:\n%safter it:\n%s", before, after)
	}
	terminal.Await(&terminal.Stdout, "Direct")
	bot.Interrupt(1)
	terminal.Await(&terminal.Stdout, `(?s)Direct.*Reconnecting to Ren · [12]:\d\d`)

	bot = startBot(t, url, "--data-dir", botDir)
	_, err = fmt.Fprintln(keyboard, "resign")
	rig.Check(t, err)
	bot.Wait(0)
	line := bot.Lines(1)[0]
	if rig.Verify(t, line); line.Reason != "resigned" || line.Winner != line.Seat {
		t.Errorf("the bot has %+v", line)
	}
}
