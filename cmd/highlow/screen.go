package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/logic-highlow/highlow/internal/ui/tui"
)

// addLanguageFlag returns the way to learn the language, once the flags are read.
func addLanguageFlag(flags *pflag.FlagSet) func() string {
	var lang string
	flags.Var(checkedValue("LANG", &lang, checkLanguage), "lang", "en or ja (default from the locale)")
	return func() string { return cmp.Or(lang, tui.Language(os.Getenv)) }
}

func checkLanguage(lang string) error {
	if lang != "en" && lang != "ja" {
		return errors.New("the languages are en and ja")
	}
	return nil
}

// screenFlags say how to show a table in the terminal.
type screenFlags struct {
	lang  func() string
	plain bool
}

func addScreenFlags(flags *pflag.FlagSet) *screenFlags {
	f := &screenFlags{lang: addLanguageFlag(flags)}
	flags.BoolVar(&f.plain, "plain", false, "use line prompts even in a terminal")
	return f
}

func (f *screenFlags) playAt(venue tui.Venue) error {
	// Every signal stays caught, since dying of one would leave the terminal raw.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	run := tui.Run
	if f.plain || !isTerminal(os.Stdin) || !isTerminal(os.Stdout) || os.Getenv("TERM") == "dumb" {
		run = tui.RunPlain
	}
	err := run(ctx, tui.Config{
		Venue: venue, Lang: f.lang(),
		In: os.Stdin, Out: os.Stdout, Env: os.Environ(),
	})
	if err == nil && ctx.Err() != nil {
		return errInterrupted
	}
	return err
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
