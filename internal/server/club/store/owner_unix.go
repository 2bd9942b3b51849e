//go:build unix

package store

import (
	"os"
	"path/filepath"
	"syscall"
)

// giveToFolderOwner lets a service open what root has made in its data directory.
func giveToFolderOwner(file *os.File) error {
	folder, err := os.Stat(filepath.Dir(file.Name()))
	if err != nil || os.Geteuid() != 0 {
		return err
	}
	if owner, ok := folder.Sys().(*syscall.Stat_t); ok && owner.Uid != 0 {
		_ = file.Chown(int(owner.Uid), int(owner.Gid)) // some file systems have no owners
	}
	return nil
}
