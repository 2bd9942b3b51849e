package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/ui/report"
)

// execute runs the command line, and returns the command that it named.
func execute() (*cobra.Command, error) {
	root, understood := rootCommand(), false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		warnOfUnknownVariables(root)
		err := readEnvironment(cmd.Flags())
		if err == nil {
			err = resolvePaths(cmd.Flags())
		}
		understood = err == nil
		return err
	}
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
			return refuseValue(invalid.GetFlag(), invalid.GetValue(), fmt.Sprintf("for %q", "--"+invalid.GetFlag().Name), invalid.Unwrap())
		}
		return err
	})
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
		Version:       versionLine(),
		Args:          refuseUnknownCommand,
		RunE:          func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	addGroup(root, "Playing", playCommand(), watchCommand(), keyCommand(), demoCommand())
	addGroup(root, "Getting better", puzzleCommand(), retryCommand(), historyCommand())
	addGroup(root, "Hosting", serveCommand(), clubCommand(), tournamentCommand(), doctorCommand(), loadtestCommand())
	addGroup(root, "Records", verifyCommand(), replayCommand(), analyzeCommand(), standingsCommand())
	addGroup(root, "Bots", botCommand(), arenaCommand(), adviseCommand(), solveCommand())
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
	shown, _ := link.CutLogin(args[0])
	err := fmt.Errorf("unknown command %.40q", shown)
	cmd.SuggestionsMinimumDistance = 2 // which no command inherits
	if similar := cmd.SuggestionsFor(args[0]); len(similar) > 0 {
		return hint.With(err, "did you mean \"%s %s\"?", cmd.CommandPath(), similar[0])
	}
	return err
}

func noArguments(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		shown, _ := link.CutLogin(args[0])
		return fmt.Errorf("%s takes only flags, not %.40q", cmd.Name(), shown)
	}
	return nil
}

// checkArguments wants one for each word of the command's usage, after its name.
func checkArguments(cmd *cobra.Command, args []string) error {
	switch wanted := strings.Fields(cmd.Use)[1:]; {
	case len(wanted) == 0:
		return noArguments(cmd, args)
	case len(args) < len(wanted):
		return fmt.Errorf("%s takes %s", cmd.Name(), strings.Join(wanted, " and "))
	case len(args) > len(wanted):
		return fmt.Errorf("%s takes %s; put quotes around a name with spaces", cmd.Name(), strings.Join(wanted, " and "))
	}
	return nil
}

func oneFile(cmd *cobra.Command, files []string) error {
	if len(files) != 1 {
		return fmt.Errorf("%s needs one file, not %d", cmd.Name(), len(files))
	}
	return nil
}

func someFiles(cmd *cobra.Command, files []string) error {
	if len(files) == 0 {
		return fmt.Errorf("%s needs at least one file", cmd.Name())
	}
	if i := slices.Index(files, report.Stdin); i >= 0 && slices.Contains(files[i+1:], report.Stdin) {
		return errors.New("standard input holds one record, so - can be given only once")
	}
	return nil
}

// refuseValue shows no password. As the cause may quote one too, the flag is asked
// what it has against the value without it.
func refuseValue(flag *pflag.Flag, text, where string, cause error) error {
	bare, login := link.CutLogin(text)
	if password, _ := login.Password(); password != "" {
		text, cause = bare, flag.Value.Set(bare)
	}
	if cause == nil {
		return hint.With(fmt.Errorf("invalid user or password before %.80q %s", text, where),
			"only --server and an invitation take them; in an invitation, write # as %%23 and ? as %%3F")
	}
	return fmt.Errorf("invalid value %.80q %s: %w", text, where, cause)
}
