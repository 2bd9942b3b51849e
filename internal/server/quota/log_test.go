package quota

import (
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestLoggersMadeFromALogShareItsBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		log := Log(slog.New(slog.NewTextHandler(&out, nil)))
		for range logRate.Burst {
			log.Info("flood")
			log.With("key", "value").Info("flood")
			log.WithGroup("group").Info("flood")
		}
		if lines := strings.Count(out.String(), "\n"); lines != logRate.Burst {
			t.Errorf("%d lines, want %d", lines, logRate.Burst)
		}
		time.Sleep(time.Second)
		log.Info("flood")
		if !strings.HasSuffix(out.String(), "skipped=60\n") {
			t.Errorf("the last line does not count those dropped:\n%s", &out)
		}
	})
}
