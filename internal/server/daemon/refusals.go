package daemon

import (
	"os"
	"time"
)

// The authority is asked at once after so many refusals, and then after a pause that doubles.
const (
	freeRefusals = 3
	firstPause   = 15 * time.Minute
	maxDoublings = 2
)

// A refusalFile counts how often in a row an authority has refused a certificate, so
// that a supervisor can restart the server without end and not wear out its welcome.
// It has a line end for each refusal, and the time of the last.
type refusalFile string

// pause returns how long to wait before asking again. A file that cannot be read asks for none.
func (f refusalFile) pause() time.Duration {
	info, err := os.Stat(string(f))
	if err != nil || info.Size() <= freeRefusals {
		return 0
	}
	pause := firstPause << min(info.Size()-freeRefusals-1, maxDoublings)
	return max(pause-max(time.Since(info.ModTime()), 0), 0)
}

func (f refusalFile) add() error {
	file, err := os.OpenFile(string(f), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	_, err = file.WriteString("\n")
	return err
}

func (f refusalFile) clear() { _ = os.Remove(string(f)) } // it seldom exists
