package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/logic-highlow/highlow/internal/testing/golden"
)

var (
	// invocation finds highlow's arguments in a line of shell.
	invocation = regexp.MustCompile(`(?:^ *|\| |<\()highlow ([^|<>)\n]*?)(?: +#.*| *[|<>)].*)?$`)
	shellWord  = regexp.MustCompile(`"[^"]*"|\S+`)
)

func TestEveryCommandHasExamplesThatItAccepts(t *testing.T) {
	for _, cmd := range withDescendants(rootCommand()) {
		if cmd.Example == "" {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		for line := range strings.Lines(cmd.Example) {
			if err := checkExample(cmd.CommandPath(), strings.TrimSuffix(line, "\n")); err != nil {
				t.Errorf("%s: %s: %v", cmd.CommandPath(), strings.TrimSpace(line), err)
			}
		}
	}
}

// checkExample reads a line's flags and arguments, and runs nothing.
func checkExample(path, line string) error {
	found := invocation.FindStringSubmatch(line)
	if found == nil {
		return fmt.Errorf("it does not run %s", path)
	}
	cmd, args, err := rootCommand().Find(shellWord.FindAllString(found[1], -1))
	if err != nil {
		return err
	}
	if !strings.HasPrefix(cmd.CommandPath(), path) {
		return fmt.Errorf("it runs %s", cmd.CommandPath())
	}
	if err := cmd.ParseFlags(args); err != nil {
		return err
	}
	return cmd.ValidateArgs(cmd.Flags().Args())
}

func TestFlagsAcceptTheWordsThatAShellOffers(t *testing.T) {
	seen := map[string]bool{}
	for _, cmd := range withDescendants(rootCommand()) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			seen[flag.Name] = true
			kind, _ := pflag.UnquoteUsage(flag)
			if (kind == "LEVEL" || kind == "FORMAT" || kind == "STYLE") && flagWords[flag.Name] == nil {
				t.Errorf("%s --%s has no words", cmd.CommandPath(), flag.Name)
			}
			for _, word := range flagWords[flag.Name] {
				if err := flag.Value.Set(word); err != nil {
					t.Errorf("%s --%s %s: %v", cmd.CommandPath(), flag.Name, word, err)
				}
			}
		})
	}
	for name := range flagWords {
		if !seen[name] {
			t.Errorf("no command has --%s", name)
		}
	}
}

func TestCommandsAndFlagsAreAsPromised(t *testing.T) {
	var listing strings.Builder
	for _, cmd := range withDescendants(rootCommand()) {
		fmt.Fprintln(&listing, strings.TrimSuffix(cmd.UseLine(), " [flags]"))
		cmd.Flags().SortFlags = true
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			kind, _ := pflag.UnquoteUsage(flag)
			fmt.Fprintf(&listing, "  %s, default %q\n", strings.TrimSpace("--"+flag.Name+" "+kind), flag.DefValue)
		})
	}
	golden.Check(t, "testdata/commands.golden", listing.String())
}
