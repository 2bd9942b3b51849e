package nat

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/testing/netns"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == bareCommand {
		runBarePeer(os.Args[2], os.Args[3])
		return
	}
	netns.Enter()
	m.Run()
}

type pairing struct {
	a, b netns.Router
	path string
}

func (p pairing) String() string { return fmt.Sprint(p.a, "+", p.b) }

var pairings = []pairing{
	{netns.Open, netns.Open, "direct"},
	{netns.Open, netns.Symmetric, "direct"},
	{netns.Cone, netns.Cone, "direct"},
	{netns.Cone, netns.Symmetric, "turn"},
	{netns.Cone, netns.NoUDP, "turn"},
	{netns.Symmetric, netns.Symmetric, "turn"},
	{netns.Symmetric, netns.NoUDP, "turn"},
	{netns.NoUDP, netns.NoUDP, "turn"},
	{netns.HTTPOnly, netns.Cone, "websocket"},
	{netns.HTTPOnly, netns.HTTPOnly, "websocket"},
}

func serve(t testing.TB) *netns.Internet {
	t.Helper()
	if testing.Short() {
		t.Skip("networks of homes are left out with -short")
	}
	internet := netns.NewInternet(t)
	internet.Server.Start(t, "serve").URL()
	return internet
}

const waiting = "waiting for an opponent"

func startBot(t testing.TB, home netns.Host, flags ...string) *rig.Process {
	t.Helper()
	return home.Start(t, slices.Concat([]string{"bot", "--json", "--server", netns.ServerURL, "--sets", "1"}, flags)...)
}

// meet starts a bot in each home. The first waits longer, and so makes the offer.
func meet(t testing.TB, a, b netns.Host, flags ...string) (first, second *rig.Process) {
	t.Helper()
	first = startBot(t, a, flags...)
	first.Await(&first.Stderr, waiting)
	return first, startBot(t, b, flags...)
}

// awaitMatchUnderWay waits until a saved match is too long to be a greeting alone.
func awaitMatchUnderWay(t testing.TB, dataDir string) {
	t.Helper()
	rig.Until(t, "a match to begin", func() bool {
		saved, err := os.Stat(filepath.Join(dataDir, "match"))
		return err == nil && saved.Size() > 4<<10
	})
}

// finish waits for both bots, and returns the results of each match in pairs.
func finish(t testing.TB, a, b *rig.Process, matches int) (results []rig.Line) {
	t.Helper()
	a.Wait(0)
	b.Wait(0)
	theirs := b.Lines(matches)
	for i, ours := range a.Lines(matches) {
		if ours.Reason != "played" || ours.Match != theirs[i].Match || ours.StateHash != theirs[i].StateHash {
			t.Errorf("one side has %+v, the other %+v", ours, theirs[i])
		}
		results = append(results, ours, theirs[i])
	}
	rig.Verify(t, results...)
	return results
}

func wantPath(t testing.TB, results []rig.Line, path string) {
	t.Helper()
	for _, r := range results {
		if r.Path != path {
			t.Errorf("seat %d took the path %q, want %q", r.Seat, r.Path, path)
		}
	}
}

func TestEveryPairOfHomesFinishesAMatch(t *testing.T) {
	t.Parallel()
	for _, p := range pairings {
		t.Run(p.String(), func(t *testing.T) {
			t.Parallel()
			internet := serve(t)
			a, b := internet.NewHome(t, p.a), internet.NewHome(t, p.b)
			first, second := meet(t, a, b)
			wantPath(t, finish(t, first, second, 1), p.path)
			if p.a != p.b { // either kind may be the one to offer
				first, second = meet(t, b, a)
				wantPath(t, finish(t, first, second, 1), p.path)
			}
		})
	}
}

func TestAMatchFollowsAPlayerToAnotherNetwork(t *testing.T) {
	t.Parallel()
	for seat := range 2 {
		t.Run(fmt.Sprint("seat", seat), func(t *testing.T) {
			t.Parallel()
			internet := serve(t)
			homes := []netns.Host{internet.NewHome(t, netns.Cone), internet.NewHome(t, netns.Cone)}
			dirs := []string{t.TempDir(), t.TempDir()}
			first := startBot(t, homes[0], "--think", "100ms", "--data-dir", dirs[0])
			first.Await(&first.Stderr, waiting)
			second := startBot(t, homes[1], "--think", "100ms", "--data-dir", dirs[1])
			awaitMatchUnderWay(t, dirs[seat])
			internet.Move(t, homes[seat], netns.Symmetric)

			results := finish(t, first, second, 1)
			wantPath(t, results, "turn")
			for _, r := range results {
				if r.Resumes == 0 {
					t.Errorf("seat %d never resumed", r.Seat)
				}
			}
		})
	}
}

func TestAMatchLeavesAPathThatLosesLargePackets(t *testing.T) {
	t.Parallel()
	released, _ := rig.Released(t)
	for name, binary := range map[string]string{"today": rig.Binary(t), "released": released} {
		t.Run("against "+name, func(t *testing.T) {
			t.Parallel()
			internet, dir := serve(t), t.TempDir()
			ours, theirs := internet.NewHome(t, netns.Open), internet.NewHome(t, netns.Open)
			command := append(theirs.Prefix(), binary, "bot", "--json", "--server", netns.ServerURL, "--sets", "1", "--think", "100ms")
			first := rig.StartBinary(t, command[0], command[1:]...)
			first.Await(&first.Stderr, waiting)
			second := startBot(t, ours, "--think", "100ms", "--data-dir", dir)
			rig.Until(t, "a channel", func() bool {
				_, err := os.Stat(filepath.Join(dir, "match"))
				return err == nil
			})
			ours.Run(t, "nft", `table ip narrow {
				chain in { type filter hook input priority filter; meta l4proto udp meta length > 576 drop; }
				chain out { type filter hook output priority filter; meta l4proto udp meta length > 576 drop; }
			}`)
			wantPath(t, finish(t, first, second, 1), "websocket")
		})
	}
}

// Its checks arrive, which must not be taken for a path that works.
func TestAHomeThatSendsUDPButHearsNoneIsRelayed(t *testing.T) {
	t.Parallel()
	internet := serve(t)
	open, deaf := internet.NewHome(t, netns.Open), internet.NewHome(t, netns.Open)
	deaf.Run(t, "nft", `table ip deaf { chain in { type filter hook input priority filter; meta l4proto udp drop; }; }`)
	for _, homes := range [][2]netns.Host{{open, deaf}, {deaf, open}} {
		first, second := meet(t, homes[0], homes[1])
		wantPath(t, finish(t, first, second, 1), "turn")
	}
}

// The side that offers selects its pair at once, and must still bring the other along.
func TestAChannelOpensThoughChecksAreLost(t *testing.T) {
	t.Parallel()
	internet := serve(t)
	offers, answers := internet.NewHome(t, netns.Open), internet.NewHome(t, netns.Open)
	const stunType = "meta l4proto udp @th,64,16 "
	lose := func(packets string) {
		answers.Run(t, "nft", "flush ruleset; table ip lossy { chain in { type filter hook input priority filter; ip saddr "+
			netns.HomeAddress(1)+" "+packets+" drop; }; }")
	}
	lose(stunType + "0x0101") // every answer to a check, so that only the side that offers finds a pair
	first, second := meet(t, offers, answers)
	time.Sleep(500 * time.Millisecond)
	lose(stunType + "0x0001 numgen inc mod 1000 0-2") // and then more checks than its keep-alives would make up for
	wantPath(t, finish(t, first, second, 1), "direct")
}
