//go:build unix

package execbot

import (
	"os/exec"
	"syscall"
)

func shellCommand(command string) *exec.Cmd { return exec.Command("/bin/sh", "-c", command) }

// startInGroup starts cmd in a process group of its own, out of reach of Ctrl-C.
//
// The group's leader is a shell that kills the group when a pipe from this
// process closes, which even SIGKILL cannot prevent. Until the leader is waited
// for, no other group can take its number.
func startInGroup(cmd *exec.Cmd) (kill func(), err error) {
	leader := shellCommand("trap '' HUP INT TERM; read line; kill -s KILL 0")
	leader.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := leader.StdinPipe(); err != nil { // leader holds it until Wait
		return nil, err
	}
	if err := leader.Start(); err != nil {
		return nil, err
	}
	killGroup := func() {
		_ = syscall.Kill(-leader.Process.Pid, syscall.SIGKILL)
		_ = leader.Wait()
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: leader.Process.Pid}
	if err := cmd.Start(); err != nil {
		killGroup()
		return nil, err
	}
	return func() {
		_ = cmd.Process.Kill() // it may have left the group
		killGroup()
	}, nil
}
