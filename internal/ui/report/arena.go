package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/logic-highlow/highlow/internal/base/spreadsheet"
	"github.com/logic-highlow/highlow/internal/play/arena"
	"github.com/logic-highlow/highlow/internal/ui/fit"
)

// League prints the ratings and the cross-table, or a line of JSON for each bot.
func (p Printer) League(l *arena.League) error {
	if p.JSON {
		for _, s := range l.Standings {
			if err := p.printJSON(s); err != nil {
				return err
			}
		}
		return nil
	}
	width := len("Bot")
	for _, s := range l.Standings {
		width = max(width, fit.Cells(s.Name))
	}
	heading := "     " + fit.Pad("Bot", width)
	ratings, cross := []string{heading + "  Rating     Skill  Matches     Wins  Forfeits"}, []string{heading}
	for _, s := range l.Standings {
		row := fmt.Sprintf("%3d  %s", s.Rank, fit.Pad(s.Name, width))
		ratings = append(ratings, fmt.Sprintf("%s  %4d ±%-4d %5d %8d %8d %9d", row, s.Rating, s.Error, s.Skill, s.Matches, s.Wins, s.Forfeits))
		for _, m := range crossRow(s) {
			share := "-"
			if m.Matches > 0 {
				share = fmt.Sprintf("%.0f", 100*float64(m.Wins)/float64(m.Matches))
			}
			row += fmt.Sprintf("%5s", share)
		}
		cross[0] += fmt.Sprintf("%5d", s.Rank)
		cross = append(cross, row)
	}
	return p.Lines(slices.Concat(
		[]string{fmt.Sprintf("Matches played: %d, in %.1f s, from seed %d.", l.Matches, l.Seconds, l.Standings[0].Seed), ""},
		ratings, []string{"", "Of 100 matches against each other bot, each won:", ""}, cross,
	)...)
}

// crossRow has an empty meeting in the bot's own place.
func crossRow(s arena.Standing) []arena.Meeting {
	return slices.Insert(slices.Clone(s.Against), s.Rank-1, arena.Meeting{})
}

// LeagueCSV prints a row for each bot: its standing, and then its wins against each.
func (p Printer) LeagueCSV(l *arena.League) error {
	var sheet spreadsheet.Writer
	heading := []string{"rank", "name", "rating", "error", "skill", "matches", "wins", "forfeits", "seed"}
	for _, s := range l.Standings {
		heading = append(heading, "against "+s.Name)
	}
	sheet.Row(heading...)
	for _, s := range l.Standings {
		var row []string
		for _, cell := range []any{s.Rank, s.Name, s.Rating, s.Error, s.Skill, s.Matches, s.Wins, s.Forfeits, s.Seed} {
			row = append(row, fmt.Sprint(cell))
		}
		for _, m := range crossRow(s) {
			if row = append(row, ""); m.Matches > 0 {
				row[len(row)-1] = strconv.Itoa(m.Wins)
			}
		}
		sheet.Row(row...)
	}
	_, err := io.WriteString(p.Out, sheet.String())
	return err
}
