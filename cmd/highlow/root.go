package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/logic-highlow/highlow/internal/base/hint"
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
		Example: `  highlow serve             # then open http://localhost:8080
  highlow play --vs casual  # a match in this terminal
  highlow demo              # watch two bots
  highlow verify match.hlr`,
		Version:                    versionLine(),
		Args:                       refuseUnknownCommand,
		RunE:                       func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		SuggestionsMinimumDistance: 2,
		SilenceErrors:              true,
		SilenceUsage:               true,
	}
	addGroup(root, "Playing", playCommand(), demoCommand())
	addGroup(root, "Hosting", serveCommand(), doctorCommand(), loadtestCommand())
	addGroup(root, "Records", verifyCommand(), replayCommand(), analyzeCommand())
	addGroup(root, "Bots", botCommand(), arenaCommand(), solveCommand())
	addGroup(root, "Quizzes", zCommand())
	root.InitDefaultHelpCmd()
	subcommand(root, "help").Example = "  highlow help z score"
	addCompletion(root)
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
	}
}

func subcommand(parent *cobra.Command, name string) *cobra.Command {
	commands := parent.Commands()
	return commands[slices.IndexFunc(commands, func(cmd *cobra.Command) bool { return cmd.Name() == name })]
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
