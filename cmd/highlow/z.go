package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/logic-highlow/highlow/internal/quiz"
	"github.com/logic-highlow/highlow/internal/quiz/sheet"
	"github.com/logic-highlow/highlow/internal/rules/z"
	"github.com/logic-highlow/highlow/internal/ui/score"
)

func zCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "z",
		Short:   "Score a real quiz in the Z format",
		Example: "  highlow z score quiz.csv",
		Args:    refuseUnknownCommand,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(zScoreCommand())
	return cmd
}

func zScoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "score FILE",
		Short: "Rank the players of a quiz from its log",
		Long: fmt.Sprintf(`Replay a quiz in the Z format, and print the standings. FILE, or - for standard
input, has a row for each question:

  player,result
  Aoi,correct
  ,through
  Ren,wrong

It may be saved from Excel, pasted, exported by the scoreboard page, or be Score
Watcher's copied log or JSON export.

The limits are %d questions, %d players, %d characters in a name,
and %d stages with numbers up to %d.`, quiz.MaxQuestions, quiz.MaxPlayers, quiz.MaxRunes, z.MaxStages, z.MaxCount),
		Example: `  highlow z score quiz.csv
  highlow z score quiz.csv --players Aoi,Ren,Mio --json
  highlow z score quiz.csv --roster entries.csv --csv > standings.csv
  highlow z score quiz.csv --stages 1:rest,2:2,3:2`,
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
		Args: func(_ *cobra.Command, files []string) error {
			if len(files) > 1 || len(files) == 0 && isTerminal(os.Stdin) {
				return errors.New("z score needs one file, or - for standard input")
			}
			return nil
		},
	}
	job := score.Job{Log: score.Stdin, Stdin: os.Stdin, Warn: func(line string) { tell("warning: " + line) }}
	flags := cmd.Flags()
	flags.Var(&value{"NAMES", "", func(text string) (err error) {
		job.Players, err = sheet.ReadNames(text)
		return err
	}}, "players", "everyone in seating order, with commas between (default: as they first answer)")
	flags.StringVar(&job.Roster, "roster", "", "take the players from a `FILE` with the columns name, text and belong")
	flags.Var(&value{"LADDER", z.Standard.String(), func(text string) (err error) {
		job.Ladder, err = z.ParseLadder(text)
		return err
	}}, "stages", "for each stage, the correct answers that clear it and the misses that put a player out")
	flags.Var(&value{"NAME", "", func(text string) (err error) {
		job.Encoding, err = score.ParseEncoding(text)
		return err
	}}, "encoding", "of the files, such as shift_jis or windows-1252 (default: as their bytes tell)")
	printer := addPrinterFlag(flags, "print the standings as JSON")
	details := flags.Bool("details", false, "add each player's progress and stage history to the JSON")
	asCSV := flags.Bool("csv", false, "print the standings as CSV, safe to open in a spreadsheet")
	rivals(flags, "csv", "json")
	rivals(flags, "players", "roster")

	cmd.RunE = func(_ *cobra.Command, files []string) error {
		if len(files) == 1 {
			job.Log = files[0]
		}
		switch {
		case job.Players != nil && job.Roster != "":
			return usageError{errors.New("give --players or --roster, not both")}
		case *asCSV && printer.JSON:
			return usageError{errors.New("give --csv or --json, not both")}
		case job.Log == score.Stdin && job.Roster == score.Stdin:
			return usageError{errors.New("the log and the roster cannot both be standard input")}
		}
		board, err := job.Board()
		if err != nil {
			return err
		}
		if *asCSV {
			_, err = io.WriteString(printer.Out, sheet.Standings(board))
			return err
		}
		return score.Print(*printer, board, *details)
	}
	return cmd
}
