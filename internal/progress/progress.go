// Package progress draws a progress bar on a terminal, and nothing elsewhere.
package progress

import (
	"os"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const redraw = 200 * time.Millisecond

// Show follows done until stop is called, which clears the bar. It polls, so
// that the work never waits for the terminal and short work shows no bar.
func Show(out *os.File, done *atomic.Int64, total int, what string) (stop func()) {
	if !term.IsTerminal(int(out.Fd())) {
		return func() {}
	}
	bar := progressbar.NewOptions(total,
		progressbar.OptionSetWriter(out), progressbar.OptionSetDescription(what),
		progressbar.OptionShowCount(), progressbar.OptionSetWidth(30))
	stopped := make(chan struct{})
	go func() {
		for ticks := time.Tick(redraw); ; {
			select {
			case <-ticks:
				_ = bar.Set64(done.Load())
			case stopped <- struct{}{}:
				return
			}
		}
	}()
	return func() {
		<-stopped
		_ = bar.Clear()
	}
}
