// Package tui lets a person play in a terminal: on the full screen with [Run],
// or a line at a time with [RunPlain]. Either plays at a [Venue].
package tui

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/logic-highlow/highlow/internal/ui/report"
)

// Config says where to play, and on what.
type Config struct {
	Venue Venue
	Lang  string // "ja", or anything else for English
	In    io.Reader
	Out   io.Writer
	Env   []string // as from os.Environ; it says what the terminal can show
}

// Run plays on the full screen until the player leaves or ctx ends, which
// suspends a match. It restores the terminal, and prints how things were left.
func Run(ctx context.Context, config Config) error { return run(ctx, config, dwellOn) }

func run(ctx context.Context, config Config, dwell dwellFunc, options ...tea.ProgramOption) error {
	visit := enter(ctx, config.Venue)
	m := newModel(visit, config.Lang, dwell)
	// Signals arrive through ctx, so that the match is put away first.
	options = append(options, tea.WithInput(config.In), tea.WithOutput(config.Out), tea.WithoutSignalHandler(),
		tea.WithEnvironment(withNoColor(config.Env)))
	program := tea.NewProgram(screen{m}, options...)
	defer context.AfterFunc(ctx, program.Quit)()
	_, screenErr := program.Run()
	for _, n := range append(m.backlog, visit.leave(m.resigning)...) {
		m.learn(n)
	}
	m.endDrill()
	printErr := report.Printer{Out: config.Out}.Lines(m.farewell()...)
	return cmp.Or(errors.Join(m.err, screenErr), printErr)
}

// withNoColor makes any NO_COLOR count, where Bubble Tea heeds only one that reads as true.
func withNoColor(env []string) []string {
	env = slices.Clone(env)
	for i, variable := range env {
		if value, ok := strings.CutPrefix(variable, "NO_COLOR="); ok && value != "" {
			env[i] = "NO_COLOR=1"
		}
	}
	return env
}

// Language returns the language that a locale's environment variables ask for.
func Language(getenv func(string) string) string {
	if locale := cmp.Or(getenv("LC_ALL"), getenv("LC_MESSAGES"), getenv("LANG")); len(locale) >= 2 && locale[:2] == japanese {
		return japanese
	}
	return english
}
