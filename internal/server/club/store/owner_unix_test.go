//go:build unix

package store

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func TestRootMakesAClubForItsFoldersOwner(t *testing.T) {
	const service = 4321
	if os.Geteuid() != 0 {
		rig.Need(t, "root", errors.New("this is another user"))
	}
	dir := t.TempDir()
	rig.Check(t, os.Chown(dir, service, service))
	rig.Check(t, open(t, FileIn(dir)).Probe(t.Context()))
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, file := range files {
		if info, err := os.Stat(file); err != nil || info.Sys().(*syscall.Stat_t).Uid != service {
			t.Errorf("%s is not the service's: %v", file, err)
		}
	}
	if len(files) < 3 {
		t.Errorf("there are only %v", files)
	}
}
