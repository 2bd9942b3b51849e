package hosting

import (
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func TestTheUnitNeverGivesUp(t *testing.T) {
	unit := read(t, rig.Path("deploy/highlow.service"))
	match(t, unit, `(?s)\[Unit\].*\nStartLimitIntervalSec=0\n.*\[Service\].*\nRestart=always\nRestartSec=5s\n`)
	if strings.Contains(unit, "RestartPreventExitStatus") {
		t.Error("a crash has the status of a wrong setting, so every status needs a restart")
	}
}
