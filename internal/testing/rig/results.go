package rig

import (
	"encoding/json"
	"strings"
	"testing"
)

// A Line is what bot, demo or verify prints with --json.
type Line struct {
	Match, Reason, Path, Record, File, Verdict, Cause string
	Refereed                                          bool
	Seat, Winner, Resumes                             int
	Sets, Stages                                      [2]int
	StateHash                                         string `json:"state_hash"`
	Club                                              struct{ Rated, Counted bool }
	Players                                           [2]struct{ Key string }
	ConnectMS                                         float64 `json:"connect_ms"`
}

// Lines returns the lines printed so far, which must be that many.
func (p *Process) Lines(want int) []Line {
	p.t.Helper()
	return LinesOf[Line](p, want)
}

// LinesOf is like [Process.Lines], for lines of another shape.
func LinesOf[L any](p *Process, want int) []L {
	p.t.Helper()
	lines := ParseLines[L](p.t, p.Stdout.String())
	if len(lines) != want {
		p.t.Fatalf("%v printed %d lines, want %d", p.cmd.Args, len(lines), want)
	}
	return lines
}

// ParseLines reads a line of JSON after another.
func ParseLines[L any](t testing.TB, output string) (lines []L) {
	t.Helper()
	for text := range strings.Lines(output) {
		var l L
		Check(t, json.Unmarshal([]byte(text), &l))
		lines = append(lines, l)
	}
	return lines
}

// Verify checks that each result's record is valid, and tells the same story.
func Verify(t testing.TB, results ...Line) {
	t.Helper()
	args := []string{"verify", "--json"}
	for _, r := range results {
		args = append(args, r.Record)
	}
	p := Start(t, args...)
	p.Wait(0)
	for i, v := range p.Lines(len(results)) {
		if r := results[i]; v.File != r.Record || v.Verdict != "valid" || v.Winner != r.Winner || v.StateHash != r.StateHash {
			t.Errorf("played %+v, but verified %+v", r, v)
		}
	}
}
