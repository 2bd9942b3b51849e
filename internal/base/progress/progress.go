// Package progress draws a progress bar on a terminal, and nothing elsewhere.
package progress

import (
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const redraw = 200 * time.Millisecond

// Show follows done until stop is called, which clears the bar. It polls, so
// that the work never waits for the terminal and short work shows no bar.
func Show(out *os.File, done *atomic.Int64, total int, what string) (stop func()) {
	_, stop = ShowBelow(out, out, done, total, what)
	return stop
}

// ShowBelow is Show for work that prints as it goes. Whole lines written to
// above go to results, and stay clear of the bar if that is a terminal too.
func ShowBelow(out, results *os.File, done *atomic.Int64, total int, what string) (above io.Writer, stop func()) {
	if !term.IsTerminal(int(out.Fd())) {
		return results, func() {}
	}
	b := &bar{results: results, drawing: progressbar.NewOptions(total,
		progressbar.OptionSetWriter(out), progressbar.OptionSetDescription(what),
		progressbar.OptionShowCount(), progressbar.OptionSetWidth(30))}
	stopped := make(chan struct{})
	go func() {
		for ticks := time.Tick(redraw); ; {
			select {
			case <-ticks:
				b.set(done.Load())
			case stopped <- struct{}{}:
				return
			}
		}
	}()
	stop = func() {
		<-stopped
		_ = b.drawing.Clear()
	}
	if !term.IsTerminal(int(results.Fd())) {
		return results, stop
	}
	return b, stop
}

type bar struct {
	mu      sync.Mutex
	drawing *progressbar.ProgressBar
	results io.Writer
	shown   bool
}

func (b *bar) set(done int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.shown = true
	_ = b.drawing.Set64(done)
}

// Write puts lines where the bar was, and the bar below them.
func (b *bar) Write(lines []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.shown {
		_ = b.drawing.Clear()
		defer func() { _ = b.drawing.Add(0) }()
	}
	return b.results.Write(lines)
}
