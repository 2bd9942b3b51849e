package execbot

import (
	"io"
	"os"
	"sync"
	"time"
)

// grace is how long a program has to finish once its input has ended.
const grace = 2 * time.Second

// A process is a running command, with all that it starts.
type process struct {
	stdin, stdout *os.File
	kill          func()
	written       chan struct{} // of the latest line
	exited        chan struct{}
	status        string // set before exited is closed
}

func startProcess(command string, stderr io.Writer) (*process, error) {
	// The pipes of os/exec would close on exit, with answers still unread.
	itsStdin, stdin, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = itsStdin.Close() }()
	stdout, itsStdout, err := os.Pipe()
	if err != nil {
		_ = stdin.Close()
		return nil, err
	}
	defer func() { _ = itsStdout.Close() }()

	cmd := shellCommand(command)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = itsStdin, itsStdout, stderr, grace
	kill, err := startInGroup(cmd)
	if err != nil {
		_, _ = stdin.Close(), stdout.Close()
		return nil, err
	}
	p := &process{stdin: stdin, stdout: stdout, kill: sync.OnceFunc(kill), written: make(chan struct{}), exited: make(chan struct{})}
	close(p.written)
	go func() {
		_ = cmd.Wait() // the state tells it all
		p.status = cmd.ProcessState.String()
		p.kill() // its children would keep the pipes open
		close(p.exited)
	}()
	return p, nil
}

// write returns at once. The channel is closed when the pipe has taken the line, or has broken.
func (p *process) write(line []byte) <-chan struct{} {
	before, written := p.written, make(chan struct{})
	p.written = written
	go func() {
		<-before
		// A broken pipe is better explained by the exit or the silence that follows.
		_, _ = p.stdin.Write(append(line, '\n'))
		close(written)
	}()
	return written
}

// stop ends the process's input, and then the process.
func (p *process) stop() {
	timer := time.AfterFunc(grace, p.kill)
	defer timer.Stop()
	select {
	case <-p.written:
	case <-p.exited:
	}
	_ = p.stdin.Close()
	<-p.exited
}
