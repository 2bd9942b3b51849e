package rig

import (
	"io"
	"os"
	"testing"
)

// An Output gathers what a process writes. It is a file, so that a write can be read
// at once. The copy of a pipe could lag behind what the process does next.
type Output struct{ file *os.File }

func newOutput(t testing.TB, dir string) Output {
	t.Helper()
	file, err := os.CreateTemp(dir, "output")
	Check(t, err)
	t.Cleanup(func() { _ = file.Close() })
	return Output{file}
}

// String returns what has been written so far.
func (o *Output) String() string {
	text, err := os.ReadFile(o.file.Name())
	if err != nil {
		panic(err) // the test has ended, and nothing must pass for silence
	}
	return string(text)
}

// piped hides the file from os/exec, which then gives the process a pipe.
func (o *Output) piped() io.Writer { return struct{ io.Writer }{o.file} }
