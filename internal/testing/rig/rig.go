// Package rig builds the highlow command and runs it for tests.
package rig

import (
	"os"
	"runtime"
	"testing"
	"time"
)

// Patience only turns a hang into a report. It outlasts the two minutes that a
// peer rightly waits when a fault swallows its opponent's goodbye.
const Patience = 3 * time.Minute

// Need skips a test that this machine cannot run. In CI it fails the test, so
// that none is left out unseen.
func Need(t testing.TB, what string, missing error) {
	t.Helper()
	if missing == nil {
		return
	}
	if os.Getenv("CI") == "true" {
		t.Fatalf("CI lacks %s: %v", what, missing)
	}
	t.Skipf("needs %s: %v", what, missing)
}

// Check ends the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Allocated returns the bytes that the whole process allocates while work runs.
func Allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// Eventually reports whether done comes true within [Patience].
func Eventually(done func() bool) bool {
	for began := time.Now(); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > Patience {
			return false
		}
	}
	return true
}

// Until waits for done to come true.
func Until(t testing.TB, what string, done func() bool) {
	t.Helper()
	if !Eventually(done) {
		t.Fatalf("waited in vain for %s", what)
	}
}

// Retry waits for try to succeed. It is for programs that do not say when they are ready.
func Retry(t testing.TB, try func() error) {
	t.Helper()
	var err error
	Eventually(func() bool { err = try(); return err == nil })
	Check(t, err)
}

// Receive returns the next value of c.
func Receive[T any](t testing.TB, c <-chan T) T {
	t.Helper()
	select {
	case value := <-c:
		return value
	case <-time.After(Patience):
		t.Fatal("waited in vain")
		panic("unreachable")
	}
}
