package main

import (
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/logic-highlow/highlow/internal/hint"
)

// execute runs the command line, and returns the command that it named.
func execute() (*cobra.Command, error) {
	root, understood := rootCommand(), false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := readEnvironment(cmd.Flags())
		understood = err == nil
		return err
	}
	cmd, err := root.ExecuteC()
	if err != nil && !understood {
		err = usageError{err}
	}
	return cmd, err
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use: "highlow",
		Long: `Logic High and Low is a card game for two, played peer to peer. A small server
pairs the players, and each match leaves a record that anyone can verify.

Every flag can also be set in the environment: --data-dir is HIGHLOW_DATA_DIR.`,
		Example: `  highlow demo
  highlow serve
  highlow bot --server http://localhost:8080`,
		Version:                    version(),
		Args:                       refuseUnknownCommand,
		RunE:                       func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		SuggestionsMinimumDistance: 2,
		SilenceErrors:              true,
		SilenceUsage:               true,
	}
	root.AddCommand(analyzeCommand(), arenaCommand(), botCommand(), demoCommand(), doctorCommand(), loadtestCommand(), playCommand(), replayCommand(), serveCommand(), solveCommand(), verifyCommand(), zCommand())
	return root
}

func version() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}

func refuseUnknownCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	err := fmt.Errorf("unknown command %.40q", args[0])
	if similar := cmd.SuggestionsFor(args[0]); len(similar) > 0 {
		return hint.With(err, "did you mean \"highlow %s\"?", similar[0])
	}
	return err
}

func noArguments(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("%s takes only flags, not %.40q", cmd.Name(), args[0])
	}
	return nil
}

// readEnvironment fills in the flags that were not typed. It leaves their
// Changed false, so that a command can prefer what was.
func readEnvironment(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		name := "HIGHLOW_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		value := os.Getenv(name)
		if value == "" || flag.Changed || err != nil || flag.Annotations[cobra.FlagSetByCobraAnnotation] != nil {
			return
		}
		if refusal := flag.Value.Set(value); refusal != nil {
			err = fmt.Errorf("invalid value %.80q in %s: %w", value, name, refusal)
		}
	})
	return err
}
