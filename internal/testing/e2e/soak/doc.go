// Package soak plays many real matches in one process, breaks off about half of
// them, and checks that the servers and the peers give everything back. A club must
// also count exactly the matches that it should.
//
// It plays a few dozen by default. For a long run:
//
//	go test ./internal/testing/e2e/soak -v -timeout 1h -matches 5000 -seed 7
//
// With -countdown, the club's players wait out an opponent who vanishes, and win by forfeit.
package soak
