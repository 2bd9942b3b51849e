package daemon

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func TestRefusalsEarnALongerPause(t *testing.T) {
	file := refusalFile(filepath.Join(t.TempDir(), "refusals"))
	for i, minutes := range []time.Duration{0, 0, 0, 15, 30, 60, 60} {
		rig.Check(t, file.add())
		if got := file.pause(); got > minutes*time.Minute || got < (minutes-10)*time.Minute {
			t.Errorf("after %d refusals the pause is %v, want %d minutes", i+1, got, minutes)
		}
	}
	for age, most := range map[time.Duration]time.Duration{time.Hour: 0, -100 * time.Hour: time.Hour} {
		rig.Check(t, os.Chtimes(string(file), time.Time{}, time.Now().Add(-age)))
		if got := file.pause(); got != most {
			t.Errorf("%v after the last refusal, the pause is %v", age, got)
		}
	}
}
