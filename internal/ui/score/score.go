// Package score is "highlow z score": it reads a host's files, whatever their
// encoding, and prints the standings.
package score

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/quiz"
	"github.com/logic-highlow/highlow/internal/quiz/sheet"
	"github.com/logic-highlow/highlow/internal/rules/z"
	"github.com/logic-highlow/highlow/internal/ui/words"
)

// A Job names what to score.
type Job struct {
	Players     []quiz.Player
	Ladder      z.Ladder
	Log, Roster string // paths; a roster replaces the players
	Encoding    string // of both, from [ParseEncoding]; "" is whichever their bytes tell
	Stdin       io.Reader
	Warn        func(line string)
}

// Board reads the files and scores the log.
func (j Job) Board() (*quiz.Board, error) {
	if j.Roster != "" {
		text, err := j.readText(j.Roster)
		if err == nil {
			j.Players, err = sheet.ReadRoster(text, j.doubtsOf(j.Roster))
		}
		if err != nil {
			return nil, j.explain(j.Roster, err)
		}
	}
	text, err := j.readText(j.Log)
	if err != nil {
		return nil, j.explain(j.Log, err)
	}
	board, err := sheet.ReadLog(text, sheet.Setup{Players: j.Players, Ladder: j.Ladder, Warn: j.doubtsOf(j.Log)})
	if err != nil {
		return nil, j.explain(j.Log, err)
	}
	if j.Players == nil {
		j.warnOfLookalikes(board.Players())
	} else if j.Roster != "" {
		j.warnOfTitle(board)
	}
	return board, nil
}

func (j Job) doubtsOf(path string) sheet.Warn {
	warned := 0
	return func(d sheet.Doubt) {
		line := words.Say("en", "quiz.doubt."+d.Code, "subject", d.Subject)
		if d.Code == sheet.Guessed {
			line += " Name it with --encoding."
		}
		if warned++; warned <= maxWarnings {
			j.Warn(nameOf(path) + ": " + line)
		}
	}
}

// warnOfTitle doubts a first row that has one cell, unlike the last, and never answers.
func (j Job) warnOfTitle(board *quiz.Board) {
	first, last := j.Players[0], j.Players[len(j.Players)-1]
	if first.Note+first.Belong != "" || last.Note+last.Belong == "" {
		return
	}
	for i := range board.Asked() {
		if board.Row(i+1).Player == first.Name {
			return
		}
	}
	j.Warn(fmt.Sprintf(`"%s" is seated as a player; if it is a title, put the header "name,text,belong" below it`, first.Name))
}

// likeness is the same for names that differ only in case, width or spaces.
func likeness(name string) string {
	return strings.ToLower(strings.ReplaceAll(norm.NFKC.String(name), " ", ""))
}

const (
	maxWarnings = 5
	maxCompared = 10_000 // players; nobody typed more by hand
)

func (j Job) warnOfLookalikes(players []quiz.Player) {
	players = players[:min(len(players), maxCompared)]
	first, warned := make(map[string]string, len(players)), 0
	for _, p := range players {
		like := likeness(p.Name)
		if other, seen := first[like]; !seen {
			first[like] = p.Name
		} else if warned++; warned <= maxWarnings {
			j.Warn(fmt.Sprintf(`"%s" and "%s" are scored as two players; spell them alike if they are one`, other, p.Name))
		}
	}
}

func (j Job) explain(path string, err error) error {
	err = fmt.Errorf("%s: %w", nameOf(path), err)
	refusal, ok := errors.AsType[quiz.Refusal](err)
	if !ok {
		return err
	}
	if refusal.Code == quiz.UnknownPlayer {
		for _, p := range j.Players {
			if likeness(p.Name) == likeness(refusal.Subject) {
				return hint.With(err, `did you mean "%s"?`, p.Name)
			}
		}
	}
	return hint.With(err, "%s", advice(refusal.Code))
}

func advice(code quiz.Code) string {
	switch code {
	case quiz.Resting:
		return `a rest lasts one question; if nobody answered that one, add the row ",through"`
	case quiz.Out:
		return "a player is out until somebody else clears a stage; check the rows above, and --stages"
	case quiz.Won:
		return "a winner answers no more; check the rows above, and --stages"
	case quiz.UnknownPlayer:
		return "check the spelling, or add the name to the players"
	case quiz.UnknownResult, quiz.NoResult:
		return "write correct (o), wrong (x) or through"
	case quiz.NoPlayer, quiz.NamedThrough:
		return "correct and wrong need a player, and a through has none"
	case quiz.EmptyName, quiz.RepeatedName, quiz.NoPlayers:
		return "list each player once, by a name of their own"
	case quiz.NoHeader:
		return "put it above the first question"
	case quiz.Numbering:
		return "copy the whole log, oldest or newest first"
	case quiz.Garbled:
		return `name the encoding with --encoding, or save the file as "CSV UTF-8"`
	case quiz.Newer:
		return "update highlow"
	case quiz.LongText, quiz.ManyPlayers, quiz.ManyQuestions, quiz.BadStages:
		return `"highlow z score --help" gives the limits`
	default:
		return `save the file again; from a spreadsheet, as "CSV UTF-8"`
	}
}
