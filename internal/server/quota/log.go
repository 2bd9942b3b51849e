package quota

import (
	"context"
	"log/slog"
	"sync"
)

var logRate = Rate{PerSecond: 1, Burst: 30}

// Log returns a logger for what strangers can cause. It drops lines that come too
// fast, and tells their number in the next. Each message and level is counted
// apart, so a flood of one hides no other; messages must be constants.
func Log(log *slog.Logger) *slog.Logger {
	return slog.New(sparingHandler{log.Handler(), &lineCounts{kinds: map[lineKind]lineCount{}}})
}

type sparingHandler struct {
	slog.Handler
	counts *lineCounts // shared with the handlers made from this one
}

type lineCounts struct {
	mu    sync.Mutex
	kinds map[lineKind]lineCount
}

type lineKind struct {
	level   slog.Level
	message string
}

type lineCount struct {
	budget  Bucket
	skipped int
}

func (h sparingHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return sparingHandler{h.Handler.WithAttrs(attrs), h.counts}
}

func (h sparingHandler) WithGroup(name string) slog.Handler {
	return sparingHandler{h.Handler.WithGroup(name), h.counts}
}

func (h sparingHandler) Handle(ctx context.Context, record slog.Record) error {
	skipped, ok := h.counts.admit(lineKind{record.Level, record.Message})
	if !ok {
		return nil
	}
	if skipped > 0 {
		record = record.Clone()
		record.AddAttrs(slog.Int("skipped", skipped))
	}
	return h.Handler.Handle(ctx, record)
}

func (c *lineCounts) admit(kind lineKind) (skipped int, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	count := c.kinds[kind]
	if ok = count.budget.Allow(logRate, 1); ok {
		skipped, count.skipped = count.skipped, 0
	} else {
		count.skipped++
	}
	c.kinds[kind] = count
	return skipped, ok
}
