package rig

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

const nobody = 65534

// unprivileged gives a command and its directory to nobody, as PostgreSQL refuses root.
func unprivileged(cmd *exec.Cmd, dir string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	return os.Chown(dir, nobody, nobody)
}

func mountSmall(dir string, mebibytes int) (unmount func(), err error) {
	err = syscall.Mount("tmpfs", dir, "tmpfs", 0, fmt.Sprintf("size=%dm,mode=700", mebibytes))
	return func() { _ = syscall.Unmount(dir, syscall.MNT_DETACH) }, err
}
