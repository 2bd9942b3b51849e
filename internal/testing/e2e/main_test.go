package e2e

import (
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func startBot(t *testing.T, url string, flags ...string) *rig.Process {
	t.Helper()
	return startBotOf(t, rig.Binary(t), url, flags...)
}

func startBotOf(t *testing.T, binary, url string, flags ...string) *rig.Process {
	t.Helper()
	return rig.StartBinary(t, binary, append([]string{"bot", "--loopback", "--json", "--server", url}, flags...)...)
}
