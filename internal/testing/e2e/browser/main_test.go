package browser

import (
	"flag"
	"runtime"
	"strconv"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/netns"
)

func TestMain(m *testing.M) {
	netns.Enter()
	// Some tests mostly wait, and would leave a core idle. The command line still wins.
	if err := flag.Set("test.parallel", strconv.Itoa(runtime.GOMAXPROCS(0)+2)); err != nil {
		panic(err)
	}
	m.Run()
}
