package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/logic-highlow/highlow/internal/play/solver/query"
)

func solveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve",
		Short: "Give the exact chances in positions without items",
		Long: `Read one position a line from standard input, as JSON, and print the chance that
the player to move wins the set after each move, when both then play their best.

"seen" lists this deck's turned cards, the base last. "score", "opened_set" and
"opened_deck" are those of the player to move.`,
		Example: `  echo '{"deck":2,"seen":[9,3,4],"pot":2,"score":0,"opponent_score":5,"opened_set":true,"opened_deck":true}' | highlow solve
  highlow solve < positions.jsonl`,
		Args: noArguments,
		RunE: func(*cobra.Command, []string) error { return query.AnswerLines(os.Stdin, os.Stdout) },
	}
	cmd.Flags().Bool("json", true, "print a line of JSON for each position, as it always does")
	return cmd
}
