// Package values holds what the master has learned: one file for each ruleset that
// it plays. The trainer writes them, package master reads them, and package web serves them.
package values

import "strconv"

// Name returns the name of a ruleset's file.
func Name(rules int) string { return "rules" + strconv.Itoa(rules) + ".values" }
