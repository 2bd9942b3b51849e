//go:build unix

package rig

import "syscall"

// Sleep stops the process where it is, and returns what wakes it.
func (p *Process) Sleep() (wake func()) {
	p.t.Helper()
	Check(p.t, p.cmd.Process.Signal(syscall.SIGSTOP))
	return func() { Check(p.t, p.cmd.Process.Signal(syscall.SIGCONT)) }
}
