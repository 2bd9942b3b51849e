// Package e2e holds the tests of the whole: real processes that play each other
// on loopback, and the imports between packages.
package e2e
