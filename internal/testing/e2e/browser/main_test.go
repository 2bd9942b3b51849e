package browser

import (
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/netns"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func TestMain(m *testing.M) {
	// Listing the command's imports downloads them. If that fails, so will its build.
	netns.Enter(func() { _, _ = rig.Go(nil, "list", "-deps", "./cmd/highlow") })
	rig.Main(m)
}
