package datadir

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/testing/memconn"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
)

// smallDisk returns a file system of 256 kB. Only a mount namespace of the test's
// own has it, so the first call runs the test again in one, and returns "".
func smallDisk(t *testing.T) string {
	const variable = "DATADIR_SMALL_DISK"
	if dir := os.Getenv(variable); dir != "" {
		return dir
	}
	dir := t.TempDir()
	within := func(command ...string) ([]byte, error) {
		mount := []string{"--mount", "sh", "-ec", `mount -t tmpfs -o size=256k small "$0"; exec "$@"`, dir}
		cmd := exec.Command("unshare", append(mount, command...)...)
		cmd.Env = append(os.Environ(), variable+"="+dir)
		return cmd.CombinedOutput()
	}
	if out, err := within("true"); err != nil {
		rig.Need(t, "a mount namespace, which takes root", fmt.Errorf("%w: %s", err, out))
	}
	if out, err := within(os.Args[0], "-test.run", "^"+t.Name()+"$", fmt.Sprint("-test.short=", testing.Short())); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
	return ""
}

// fill leaves so many pages of the disk free, and returns how to free the rest.
func fill(t *testing.T, dir string, pages int) (free func()) {
	path := filepath.Join(dir, "filler")
	if err := os.WriteFile(path, make([]byte, 1<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
		t.Fatalf("the disk does not fill: %v", err)
	}
	check(t, os.Truncate(path, int64(len(read(t, path))-pages*os.Getpagesize())))
	return func() { check(t, os.Remove(path)) }
}

func TestDiskThatTakesNothingIsNamed(t *testing.T) {
	dir := smallDisk(t)
	if dir == "" {
		return
	}
	refusals := func(want string) {
		_, err := OpenProfile(dir)
		wantRefusal(t, err, want)
		_, err = OpenRecords(dir)
		wantRefusal(t, err, want)
		_, err = Secret(dir)
		wantRefusal(t, err, want)
	}
	free := fill(t, dir, 0)
	refusals("no space left")
	free()
	check(t, syscall.Mount("", dir, "", syscall.MS_REMOUNT|syscall.MS_RDONLY, ""))
	refusals("read-only")
	check(t, syscall.Mount("", dir, "", syscall.MS_REMOUNT, ""))

	open(t, dir) // no empty key was left behind
	_, err := Secret(dir)
	check(t, err)
}

type ticketed struct{ peer.Conn }

func (c ticketed) Pairing() peer.Pairing {
	pairing := c.Conn.Pairing()
	pairing.Ticket = "TICKET"
	return pairing
}

// playFrom begins or resumes a match, and stops both seats when one fails.
func playFrom(t *testing.T, profiles [2]*Profile) (results [2]peer.Result, errs [2]error) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var conns [2]peer.Conn
	conns[0], conns[1] = memconn.Pair(peer.Settings{})
	var wg sync.WaitGroup
	for seat, p := range profiles {
		config := peer.Config{
			Key: p.Key(), Store: p.Store(origin),
			Player: game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) { return v.Default(), nil }),
		}
		pending, err := p.Pending()
		if check(t, err); pending != nil {
			config.Resume = &pending.Saved
		}
		wg.Go(func() {
			if results[seat], errs[seat] = peer.Play(ctx, ticketed{conns[seat]}, config); errs[seat] != nil {
				cancel()
			}
		})
	}
	wg.Wait()
	return results, errs
}

func TestMatchGoesOnOnceAFullDiskHasRoom(t *testing.T) {
	dir := smallDisk(t)
	if dir == "" {
		return
	}
	profiles := [2]*Profile{open(t, dir), open(t, t.TempDir())}
	for pages := range 4 {
		if testing.Short() && pages != 1 {
			continue
		}
		free := fill(t, dir, pages*4096/os.Getpagesize())
		for range 2 { // the second is a resume that comes too soon
			_, errs := playFrom(t, profiles)
			wantRefusal(t, errs[0], "no space left")
		}
		free()
		results, errs := playFrom(t, profiles)
		for seat, r := range results {
			check(t, errs[seat])
			if report, _ := peer.Verify(bytes.NewReader(r.Record)); report.Verdict != peer.Valid || pages > 0 && r.Resumes == 0 && seat == 0 {
				t.Errorf("%d pages: seat %d resumed %d times, and its record is %s: %s", pages, seat, r.Resumes, report.Verdict, report.Detail)
			}
		}
	}
}
