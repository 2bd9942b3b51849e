package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/play/coach"
	"github.com/logic-highlow/highlow/peer"
)

// maxHistoryFiles bounds the search among records that are not a person's, such as a bot's.
const maxHistoryFiles = 500

// A played is one match of a history, from the side of the player who kept it.
type played struct {
	File     string    `json:"file"`
	Began    time.Time `json:"began"`
	Seat     game.Seat `json:"seat"`
	Opponent string    `json:"opponent"`
	Winner   game.Seat `json:"winner"`
	coach.Score
}

// History prints the latest of the kept matches, which come the oldest first, and the
// progress that they show. It tells warn of any that it cannot read.
func (p Printer) History(kept []datadir.Kept, warn func(line string)) error {
	matches := p.latest(kept, coach.MaxProgress, warn)
	var scores []coach.Score
	for _, m := range matches {
		scores = append(scores, m.Score)
	}
	progress := coach.ProgressOf(scores)
	return p.Result(struct {
		Matches []played `json:"matches"`
		coach.Progress
	}{matches, progress}, p.historyLines(matches, progress)...)
}

// LastPlayed returns the file of the last match that History would list, or "".
func (p Printer) LastPlayed(kept []datadir.Kept, warn func(line string)) string {
	if matches := p.latest(kept, 1, warn); len(matches) > 0 {
		return matches[0].File
	}
	return ""
}

func (p Printer) latest(kept []datadir.Kept, most int, warn func(line string)) []played {
	matches := []played{}
	for _, k := range slices.Backward(kept[max(len(kept)-maxHistoryFiles, 0):]) {
		if len(matches) == most {
			break
		}
		if m, counts, err := playedIn(k); err != nil {
			warn(p.leftOut(k.Path, err))
		} else if counts {
			matches = append(matches, m)
		}
	}
	slices.Reverse(matches)
	return matches
}

// playedIn does not count a bot's match, or one without a decision.
func playedIn(k datadir.Kept) (m played, counts bool, err error) {
	r, err := ReadFile(k.Path)
	if err != nil || len(r.Steps) == 0 || r.Players[k.Seat].Bot {
		return m, false, err
	}
	a, err := coach.Analyze(r.Replayed())
	return played{k.Path, k.Began, k.Seat, r.Players[k.Seat.Other()].Name, r.Winner, a.Scores[k.Seat]}, a.Scores[k.Seat].Decisions > 0, err
}

func (p Printer) historyLines(matches []played, progress coach.Progress) (lines []string) {
	const barWidth = 20
	for _, m := range matches {
		outcome := "matches.outcome.lost"
		switch m.Winner {
		case m.Seat:
			outcome = "matches.outcome.won"
		case game.Nobody:
			outcome = "matches.outcome.open"
		}
		filled := (m.Accuracy*barWidth + 50) / 100
		bar := strings.Repeat("#", filled) + strings.Repeat(".", barWidth-filled)
		mark := " "
		if len(coach.ProgressOf([]coach.Score{m.Score}).Accuracies) == 0 {
			mark = "*"
		}
		lines = append(lines, fmt.Sprintf("  %s  %s %3d%%%s %-4s  %s", m.Began.Format("2006-01-02 15:04"), bar, m.Accuracy, mark, p.say(outcome), m.Opponent))
	}
	if len(progress.Accuracies) < len(matches) {
		lines = append(lines, "", p.say("report.tooShort"))
	}
	if len(lines) > 0 {
		lines = slices.Concat([]string{p.say("report.history"), ""}, lines, []string{""})
	}
	trend, costliest := p.narrator(peer.Outcome{}).Progress(progress)
	if lines = append(lines, trend); costliest != "" {
		lines = append(lines, costliest)
	}
	return wrapped(lines)
}
