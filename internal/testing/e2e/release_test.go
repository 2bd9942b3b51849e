package e2e

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// builds returns the first release's binary and today's, by name.
func builds(t *testing.T) map[string]string {
	released, _ := rig.Released(t)
	return map[string]string{"released": released, "today": rig.Binary(t)}
}

// sameVerdicts checks that today's build says of the files all that the release says, and
// returns the verdicts. It may say more.
func sameVerdicts(t *testing.T, status int, files ...string) (verdicts []string) {
	t.Helper()
	said := map[string][]map[string]any{}
	for build, binary := range builds(t) {
		verify := rig.StartBinary(t, binary, append([]string{"verify", "--json"}, files...)...)
		verify.Wait(status)
		said[build] = rig.LinesOf[map[string]any](verify, len(files))
	}
	for i, released := range said["released"] {
		verdicts = append(verdicts, fmt.Sprint(released["verdict"]))
		for field, want := range released {
			if got, ok := said["today"][i][field]; !ok || !reflect.DeepEqual(got, want) {
				t.Errorf("%s has the %s %v, where the release says %v", files[i], field, got, want)
			}
		}
	}
	slices.Sort(verdicts)
	return slices.Compact(verdicts)
}

func TestTheReleasesBotsPlayTodays(t *testing.T) {
	binaries := builds(t)
	for server, binary := range binaries {
		for _, seats := range [][2]string{{"released", "today"}, {"today", "released"}} {
			t.Run(fmt.Sprintf("%s against %s, through %s", seats[0], seats[1], server), func(t *testing.T) {
				_, url := rig.StartServerOf(t, binary)
				var records []string
				for _, flags := range [][]string{{}, {"--format", "z"}, {"--room", "K7QD", "--draft", "alternating", "--sets", "1"}} {
					first := startBotOf(t, binaries[seats[0]], url, flags...)
					first.Await(&first.Stderr, "waiting for an opponent")
					second := startBotOf(t, binaries[seats[1]], url, flags...)
					first.Wait(0)
					second.Wait(0)
					a, b := first.Lines(1)[0], second.Lines(1)[0]
					if a.Seat != 0 || b.Seat != 1 || a.Reason != "played" || a.Path != "direct" || a.Winner != b.Winner || a.StateHash != b.StateHash {
						t.Errorf("with %v, one has %+v and the other %+v", flags, a, b)
					}
					records = append(records, a.Record, b.Record)
				}
				sameVerdicts(t, 0, records...)
			})
		}
	}
}

func TestRatedPlayMeetsTheRelease(t *testing.T) {
	released, _ := rig.Released(t)
	_, old := rig.StartServerOf(t, released)
	refused := startBot(t, old, "--rated")
	refused.Wait(1)
	refused.Await(&refused.Stderr, "keeps no club")

	_, url := rig.StartServer(t)
	ren := []string{"--rated", "--sets", "1", "--name", "Ren", "--data-dir", t.TempDir()}
	play := func(opponent *rig.Process) *rig.Process {
		bot := startBot(t, url, ren...)
		bot.Wait(0)
		opponent.Wait(0)
		return bot
	}
	play(startBot(t, url, "--rated", "--sets", "1"))
	impostor := startBotOf(t, released, url, "--sets", "1", "--name", "REN")
	impostor.Await(&impostor.Stderr, "waiting for an opponent")
	bot := play(impostor)
	bot.Await(&bot.Stdout, `"club":\{"rated":false,"counted":false,"why":"opponent","guests":\[true,false\]\}`)
}

func TestTheReleasesRecordsKeepTheirVerdicts(t *testing.T) {
	_, sources := rig.Released(t)
	var files []string
	rig.Check(t, filepath.WalkDir(sources, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".hlr" {
			files = append(files, path)
		}
		return err
	}))
	// So do those that were cut short or damaged since.
	random, dir := rand.New(rand.NewPCG(1, 2)), t.TempDir()
	for i, file := range slices.Clone(files) {
		record := []byte(golden.Read(t, file))
		cut, damaged := filepath.Join(dir, fmt.Sprint("cut", i)), filepath.Join(dir, fmt.Sprint("damaged", i))
		rig.Check(t, os.WriteFile(cut, record[:random.IntN(len(record))], 0o600))
		record[random.IntN(len(record))]++
		rig.Check(t, os.WriteFile(damaged, record, 0o600))
		files = append(files, cut, damaged)
	}
	if verdicts := sameVerdicts(t, 1, files...); strings.Join(verdicts, " ") != "cheat corrupt unfinished valid" {
		t.Errorf("%d records have only the verdicts %v", len(files), verdicts)
	}
}

func TestAMatchThatTheReleaseSuspendedGoesOn(t *testing.T) {
	released, _ := rig.Released(t)
	serverDir, dir := t.TempDir(), t.TempDir()
	server, url := rig.StartServerOf(t, released, "--data-dir", serverDir)
	bot := startBotOf(t, released, url, "--data-dir", dir)
	opponent := stallingOpponent(t, url)
	bot.Interrupt(1)
	bot.Await(&bot.Stderr, "suspended")

	// The host upgrades too.
	server.Interrupt(0)
	rig.StartServer(t, "--data-dir", serverDir, "--listen", strings.TrimPrefix(url, "http://"))
	opponent.finishResumed(t, startBot(t, url, "--data-dir", dir))
	sameVerdicts(t, 0, recordsIn(t, dir, 1)...)
}
