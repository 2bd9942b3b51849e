//go:build !linux

package netns

import (
	"testing"
	"time"
)

func slowLine(t testing.TB, _ time.Duration, _ Host, _ string, _ Host, _ string) {
	t.Skip("needs Linux")
}
