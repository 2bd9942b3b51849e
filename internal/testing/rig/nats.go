package rig

import (
	"os/exec"
	"testing"
)

// StartNATS runs a nats-server on loopback until the test ends. The port -1 is any free one.
func StartNATS(t testing.TB, port string, flags ...string) (server *Process, chosenPort string) {
	t.Helper()
	program, err := exec.LookPath("nats-server")
	if err != nil {
		program, err = exec.LookPath("/usr/sbin/nats-server")
	}
	Need(t, "nats-server", err)
	server = Run(t, exec.Command(program, append([]string{"--addr", "127.0.0.1", "--port", port}, flags...)...))
	return server, server.Await(&server.Stderr, `client connections on 127.0.0.1:(\d+)\n`)[1]
}
