package e2e

import (
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

func startBot(t *testing.T, url string, flags ...string) *rig.Process {
	t.Helper()
	return rig.Start(t, append([]string{"bot", "--loopback", "--json", "--server", url}, flags...)...)
}
