package daemon

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func TestStoredRefusalsStillEarnTheirPause(t *testing.T) {
	path := filepath.Join(t.TempDir(), "refusals")
	rig.Check(t, os.WriteFile(path, []byte(golden.Read(t, "testdata/refusals.v1")), 0o600))
	if pause := refusalFile(path).pause(); pause == 0 || pause > firstPause {
		t.Errorf("the pause is %v", pause)
	}
}
