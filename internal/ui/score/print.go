package score

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/logic-highlow/highlow/internal/quiz"
	"github.com/logic-highlow/highlow/internal/rules/z"
	"github.com/logic-highlow/highlow/internal/ui/report"
	"github.com/logic-highlow/highlow/internal/ui/words"
)

// Print prints the standings as a table, or as JSON with or without details.
func Print(p report.Printer, b *quiz.Board, details bool) error {
	standings := b.Standings()
	switch {
	case !p.JSON:
		return p.Lines(append(table(standings), summary(b, standings)...)...)
	case details:
		return p.Result(struct {
			Players   []quiz.Standing `json:"players"`
			Questions int             `json:"questions"`
			Stages    string          `json:"stages"`
			Stalled   bool            `json:"stalled"`
			Reset     *quiz.Reset     `json:"reset"`
			Finished  bool            `json:"finished"`
		}{standings, b.Asked(), b.Ladder().String(), b.Stalled(), b.LastReset(), b.Finished()})
	}
	scores := make([]quiz.Score, len(standings))
	for i, s := range standings {
		scores[i] = s.Score
	}
	return p.Result(map[string][]quiz.Score{"players": scores})
}

type cells [9]string

var titles = cells{"Rank", "Player", "Shows", "Status", "Correct", "Wrong", "Cleared on", "Note", "Belong"}

func cellsOf(s quiz.Standing) cells {
	var correct, wrong string
	if s.Status != z.Won {
		correct, wrong = fmt.Sprintf("%d of %d", s.Correct, s.Correct+s.ToClear), "-"
	}
	if limit := s.Wrong + s.ToOut; limit > 0 {
		wrong = fmt.Sprintf("%d of %d", s.Wrong, limit)
	}
	status := s.Status.String()
	if s.Status == z.Resting || s.Status == z.Out {
		status += " on stage " + strconv.Itoa(s.Stage)
	}
	clears := make([]string, len(s.Clears))
	for i, question := range s.Clears {
		clears[i] = "Q" + strconv.Itoa(question)
	}
	return cells{strconv.Itoa(s.Rank), s.Name, s.Text, status, correct, wrong, strings.Join(clears, " "), s.Note, s.Belong}
}

// table aligns by the width on a terminal, and leaves out empty columns.
func table(standings []quiz.Standing) []string {
	if len(standings) == 0 {
		return []string{"No players."}
	}
	rows := append(make([]cells, 0, len(standings)+1), titles)
	var widths [len(titles)]int
	for _, s := range standings {
		row := cellsOf(s)
		for i, cell := range row {
			if cell != "" {
				widths[i] = max(widths[i], len(titles[i]), ansi.StringWidth(cell))
			}
		}
		rows = append(rows, row)
	}
	lines := make([]string, len(rows))
	var line []byte
	for n, row := range rows {
		line = line[:0]
		for i, cell := range row {
			if widths[i] > 0 {
				line = append(append(line, cell...), strings.Repeat(" ", widths[i]-ansi.StringWidth(cell)+2)...)
			}
		}
		lines[n] = strings.TrimRight(string(line), " ")
	}
	return lines
}

func summary(b *quiz.Board, standings []quiz.Standing) []string {
	lines := []string{"", "Questions: " + strconv.Itoa(b.Asked())}
	if !slices.Equal(b.Ladder(), z.Standard) {
		lines = append(lines, "Stages: "+b.Ladder().String())
	}
	if r := b.LastReset(); r != nil {
		lines = append(lines, fmt.Sprintf("On the last, %s cleared stage %d.", r.By, r.Stage))
		lines = append(append(lines, listed("Counts wiped", r.Wiped)...), listed("Back in", r.Back)...)
	}
	if b.Finished() && standings[0].Status == z.Won {
		lines = append(lines, words.Say("en", "quiz.over.won", "name", standings[0].Name)+".")
	}
	if b.Stalled() {
		lines = append(lines, words.Say("en", "quiz.stalled"))
	}
	return lines
}

func listed(label string, names []string) []string {
	const most = 10
	switch {
	case len(names) == 0:
		return nil
	case len(names) > most:
		return []string{fmt.Sprintf("%s: %s and %d more", label, strings.Join(names[:most], ", "), len(names)-most)}
	}
	return []string{label + ": " + strings.Join(names, ", ")}
}
