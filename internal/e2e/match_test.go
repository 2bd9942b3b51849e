package e2e

import (
	"fmt"
	"testing"
)

func TestTwoBotsPlayWithoutTheServer(t *testing.T) {
	const matches = 8
	for _, style := range []string{"ranked", "alternating"} {
		t.Run(style, func(t *testing.T) {
			server, url := startServer(t)
			flags := []string{"--matches", fmt.Sprint(matches), "--draft", style}
			casual, random := startBot(t, url, flags...), startBot(t, url, append(flags, "--level", "random")...)
			casual.wait(0)
			random.wait(0)

			ours, theirs := casual.lines(matches), random.lines(matches)
			for i, a := range ours {
				b := theirs[i]
				if a.Match != b.Match || a.Seat == b.Seat || a.Winner != b.Winner || a.StateHash != b.StateHash ||
					a.Reason != "played" || a.Path != "direct" || a.Sets[a.Winner] != 2 {
					t.Errorf("one side has %+v, the other %+v", a, b)
				}
			}
			verify(t, append(ours, theirs...)...)

			server.interrupt(0)
			server.await(&server.stderr, fmt.Sprintf(`pairings=%d signals=[1-9]\d* relayed_frames=0\n`, matches))
		})
	}
}

func TestAGuestKeepsToTheRoomsSettingsForASeries(t *testing.T) {
	_, url := startServer(t)
	opener := startBot(t, url, "--room", "K7QD", "--matches", "4", "--sets", "1")
	opener.await(&opener.stderr, "waiting for an opponent in room K7QD")
	guest := startBot(t, url, "--join", url+"/#k7qd", "--matches", "4")
	opener.wait(0)
	guest.wait(0)
	for _, l := range guest.lines(4) {
		if l.Sets[l.Winner] != 1 {
			t.Errorf("played to %v", l.Sets)
		}
	}
}
