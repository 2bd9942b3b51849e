package browser

import (
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/netns"
)

func TestMain(m *testing.M) {
	netns.Enter()
	m.Run()
}
