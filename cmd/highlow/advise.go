package main

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/logic-highlow/highlow/internal/play/advice"
	"github.com/logic-highlow/highlow/internal/play/bot"
)

func adviseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "advise",
		Short: "Give the value of each legal action in views",
		Long: `Read one view a line from standard input, as a bot gets them, and print the best
action and the chance to win after each of the view's legal ones. That is the
chance to win the set, or the whole of a Z match.

A line may also hold its view as "view", as those of "highlow arena --log" do.`,
		Example: `  highlow advise < views.jsonl
  gunzip -c log.jsonl.gz | highlow advise --level expert`,
		Args: noArguments,
	}
	level := cmd.Flags().String("level", "master", "ask the bot of this `LEVEL`: "+strings.Join(bot.Levels, ", "))
	cmd.Flags().Bool("json", true, "print a line of JSON for each view, as it always does")
	cmd.RunE = func(*cobra.Command, []string) error {
		if err := bot.CheckLevel(*level); err != nil {
			return usageError{err}
		}
		return advice.AnswerLines(os.Stdin, os.Stdout, *level)
	}
	return cmd
}
