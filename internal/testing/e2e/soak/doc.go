// Package soak plays many real matches in one process, breaks off about half of
// them, and checks that the servers and the peers give everything back.
//
// It plays a few dozen by default. For a long run:
//
//	go test ./internal/testing/e2e/soak -v -timeout 1h -matches 5000 -seed 7
package soak
