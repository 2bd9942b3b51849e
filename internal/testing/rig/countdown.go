package rig

import (
	"flag"
	"testing"
)

var countdown = flag.Bool("countdown", false, "wait out whole countdowns, which take minutes")

// SitsOutCountdowns reports whether the tests were asked to.
func SitsOutCountdowns() bool { return *countdown }

// NeedCountdown skips a test unless they were.
func NeedCountdown(t testing.TB) {
	t.Helper()
	if !*countdown {
		t.Skip("needs -countdown; package referee tests the same on a clock of its own")
	}
}
