//go:build !unix

package rig

// Sleep skips the test.
func (p *Process) Sleep() (wake func()) {
	p.t.Skip("only Unix can stop a process where it is")
	return nil
}
