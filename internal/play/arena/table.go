package arena

import (
	"bytes"
	"fmt"
	"io"
	"text/tabwriter"
)

// Print writes the counts for people, under the entrants' names.
func (c *Counts) Print(w io.Writer, a, b string) error {
	var text bytes.Buffer
	columns := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	line := func(format string, args ...any) { _, _ = fmt.Fprintf(columns, format+"\n", args...) }

	racing, parts, drafts := c.Questions > 0, counted(c.Sets, "set", "sets"), "Sets"
	if racing {
		parts, drafts = fmt.Sprintf("%d questions", c.Questions), "Drafts"
	}
	line("%s, %s, %s and %d moves in %.1f s. Ranges are 95%% confidence intervals.\n",
		counted(c.Matches, "match", "matches"), parts, counted(c.Decks, "deck", "decks"), c.Moves, c.Seconds)
	line("A, %s, wins\t%s\tof matches", a, estimate(c.AWins, c.Matches))
	line("B, %s, wins\t%s\tof matches", b, estimate(c.BWins, c.Matches))
	if racing {
		line("First refusal on question 1 wins\t%s\tof matches", estimate(c.OpenerWins, c.Matches))
		line("The ranking decides\t%s\tof matches", estimate(c.Ranked, c.Matches))
		line("A match lasts\t%5.1f\tquestions", float64(c.Questions)/float64(c.Matches))
		line("A player pushes\t%s\tof questions", estimate(c.Pushes, c.Questions))
		line("Nobody may answer\t%s\tof questions", estimate(c.Throughs, c.Questions))
	} else {
		line("The opener wins\t%s\tof sets", estimate(c.OpenerWins, c.Sets))
	}
	line("One player makes all six calls in\t%s\tof decks\n", estimate(c.Sweeps, c.Decks))

	line("Item\t%s\tIts drafter wins\tUsed\tFirst pick", drafts)
	for _, item := range c.Items {
		if item.Offered > 0 {
			line("%s\t%d\t%s\t%s\t%s", item.Item.Name(), item.Offered, estimate(item.Wins, item.Offered),
				percent(item.Used, item.Offered), percent(item.FirstPicks, item.FirstChoices))
		}
	}
	_ = columns.Flush() // a bytes.Buffer takes every write
	_, err := text.WriteTo(w)
	return err
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

func percent(part, whole int) string {
	return fmt.Sprintf("%5.1f%%", 100*float64(part)/float64(max(whole, 1)))
}

func estimate(part, whole int) string {
	low, high := interval(part, whole)
	return fmt.Sprintf("%s (%.1f to %.1f)", percent(part, whole), 100*low, 100*high)
}
