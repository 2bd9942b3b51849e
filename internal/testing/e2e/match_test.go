package e2e

import (
	"fmt"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func TestTwoBotsPlayWithoutTheServer(t *testing.T) {
	const matches = 8
	for _, style := range []string{"ranked", "alternating"} {
		t.Run(style, func(t *testing.T) {
			server, url := rig.StartServer(t)
			flags := []string{"--matches", fmt.Sprint(matches), "--draft", style}
			casual, random := startBot(t, url, flags...), startBot(t, url, append(flags, "--level", "random")...)
			casual.Wait(0)
			random.Wait(0)

			ours, theirs := casual.Lines(matches), random.Lines(matches)
			for i, a := range ours {
				b := theirs[i]
				if a.Match != b.Match || a.Seat == b.Seat || a.Winner != b.Winner || a.StateHash != b.StateHash ||
					a.Reason != "played" || a.Path != "direct" || a.Sets[a.Winner] != 2 {
					t.Errorf("one side has %+v, the other %+v", a, b)
				}
			}
			rig.Verify(t, append(ours, theirs...)...)

			server.Interrupt(0)
			server.Await(&server.Stderr, fmt.Sprintf(`pairings=%d signals=[1-9]\d* relayed_frames=0\n`, matches))
		})
	}
}

func TestAGuestKeepsToTheRoomsSettingsForASeries(t *testing.T) {
	_, url := rig.StartServer(t)
	opener := startBot(t, url, "--room", "K7QD", "--matches", "4", "--sets", "1")
	opener.Await(&opener.Stderr, "waiting for an opponent in room K7QD")
	guest := startBot(t, url, "--join", url+"/#k7qd", "--matches", "4")
	opener.Wait(0)
	guest.Wait(0)
	for _, l := range guest.Lines(4) {
		if l.Sets[l.Winner] != 1 {
			t.Errorf("played to %v", l.Sets)
		}
	}
}
