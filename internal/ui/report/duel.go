package report

import (
	"bytes"
	"fmt"
	"text/tabwriter"

	"github.com/logic-highlow/highlow/internal/play/arena"
)

// Duel prints what happened between the bots called a and b.
func (p Printer) Duel(d *arena.Duel, a, b string) error {
	if p.JSON {
		return p.printJSON(d)
	}
	a, b = escape(a), escape(b)
	var text bytes.Buffer
	c := &d.Counts
	columns := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	line := func(format string, args ...any) { _, _ = fmt.Fprintf(columns, format+"\n", args...) }

	racing, parts, drafts := c.Questions > 0, counted(c.Sets, "set", "sets"), "Sets"
	if racing {
		parts, drafts = fmt.Sprintf("%d questions", c.Questions), "Drafts"
	}
	line("%s, %s, %s and %d moves in %.1f s, from seed %d.",
		counted(c.Matches, "match", "matches"), parts, counted(c.Decks, "deck", "decks"), c.Moves, c.Seconds, d.Seed)
	line("Ranges are 95%% confidence intervals.\n")
	line("A, %s, wins\t%s\tof matches", a, interval(d.AShare))
	line("B, %s, wins\t%s\tof matches", b, interval(d.AShare.Opposite()))
	if d.ALuckFree != nil {
		line("Without the luck, A wins\t%s\tof matches", interval(*d.ALuckFree))
	}
	if racing {
		line("First refusal on question 1 wins\t%s\tof matches", shareOf(c.OpenerWins, c.Matches))
		line("The ranking decides\t%s\tof matches", shareOf(c.Ranked, c.Matches))
		line("A match lasts\t%5.1f\tquestions", float64(c.Questions)/float64(c.Matches))
		line("A player pushes\t%s\tof questions", shareOf(c.Pushes, c.Questions))
		line("Nobody may answer\t%s\tof questions", shareOf(c.Throughs, c.Questions))
	} else {
		line("The opener wins\t%s\tof sets", shareOf(c.OpenerWins, c.Sets))
	}
	line("One player makes all six calls in\t%s\tof decks\n", shareOf(c.Sweeps, c.Decks))

	line("Item\t%s\tIts drafter wins\tUsed\tFirst pick", drafts)
	for _, item := range c.Items {
		if item.Offered > 0 {
			line("%s\t%d\t%s\t%s\t%s", item.Item.Name(), item.Offered, shareOf(item.Wins, item.Offered),
				percent(item.Used, item.Offered), percent(item.FirstPicks, item.FirstChoices))
		}
	}
	if d.Verdict != "" {
		line("\n%s", conclusion(d, a, b))
	}
	_ = columns.Flush() // a bytes.Buffer takes every write
	_, err := text.WriteTo(p.Out)
	return err
}

func conclusion(d *arena.Duel, a, b string) string {
	switch d.Verdict {
	case arena.AStronger:
		return "A, " + a + ", is stronger."
	case arena.BStronger:
		return "B, " + b + ", is stronger."
	case arena.Even:
		return fmt.Sprintf("They are even: neither wins as many as %.4g%% of matches. A smaller --margin looks closer.", 50+100*d.Margin)
	default:
		return "The answer is not clear yet. It takes more --matches, or a larger --margin."
	}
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

func shareOf(part, whole int) string { return interval(arena.Wilson(part, whole)) }

func interval(e arena.Estimate) string {
	return fmt.Sprintf("%5.1f%% (%.1f to %.1f)", 100*e.Share, 100*e.Low, 100*e.High)
}
