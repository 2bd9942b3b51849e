package sheet

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/logic-highlow/highlow/internal/quiz"
)

// The columns of Score Watcher's copied log, which has no header.
const (
	copiedNumber = iota
	copiedName
	copiedMark
)

func questionOf(s *scanner) int {
	n, _ := strconv.Atoi(strings.TrimSuffix(fold(s.cell(copiedNumber)), "."))
	return n
}

func isCopiedRow(s *scanner) bool {
	_, known := resultOf(s.cell(copiedMark))
	return known && questionOf(s) > 0
}

// readCopied takes the order from the numbers, which must run up from 1 or down to it.
func readCopied(s *scanner, setup Setup) (*quiz.Board, error) {
	type line struct {
		quiz.Row
		row, question int
	}
	var lines []line
	for s.next() {
		if lines == nil && questionOf(s) == 0 {
			if _, known := resultOf(s.cell(copiedMark)); !known {
				continue // a title
			}
		}
		if len(lines) == quiz.MaxQuestions {
			return nil, s.refuse(quiz.ManyQuestions, strconv.Itoa(quiz.MaxQuestions))
		}
		lines = append(lines, line{rowOf(s.cell(copiedName), s.cell(copiedMark)), s.row, questionOf(s)})
	}
	if s.err != nil {
		return nil, s.err
	}
	if lines[0].question > lines[len(lines)-1].question {
		slices.Reverse(lines)
	}
	board, err := newScorer(setup)
	if err != nil {
		return nil, err
	}
	for i, l := range lines {
		if l.question != i+1 {
			return nil, quiz.InRow(l.row, quiz.Refuse(quiz.Numbering, strconv.Itoa(i+1)))
		}
		if err := board.score(l.Row); err != nil {
			return nil, quiz.InRow(l.row, err)
		}
	}
	return board.Board, nil
}

// An export is Score Watcher's JSON. Its own scores are not read.
type export struct {
	Info struct {
		Players []struct {
			ID   json.RawMessage `json:"id"`
			Name string          `json:"name"`
		} `json:"players"`
	} `json:"info"`
	Logs []struct {
		Player  json.RawMessage `json:"player_id"`
		Variant string          `json:"variant"`
	} `json:"logs"`
}

func isJSON(text string) bool {
	inside, opened := strings.CutPrefix(strings.TrimSpace(text), "{")
	return opened && strings.IndexAny(strings.TrimSpace(inside), `"}`) == 0
}

func readExport(text string, given Setup) (*quiz.Board, error) {
	var e export
	if err := json.Unmarshal([]byte(text), &e); err != nil {
		return nil, quiz.Refuse(quiz.Malformed, "JSON: "+strings.TrimPrefix(err.Error(), "json: "))
	}
	if e.Info.Players == nil || e.Logs == nil {
		return nil, quiz.Refuse(quiz.Malformed, "export: info.players or logs is missing")
	}
	own, nameOf := Setup{Players: []quiz.Player{}}, map[string]string{}
	for _, p := range e.Info.Players {
		if _, taken := nameOf[string(p.ID)]; taken {
			return nil, quiz.Refuse(quiz.Malformed, "export: two players have the id "+string(p.ID))
		}
		own.Players, nameOf[string(p.ID)] = append(own.Players, quiz.Player{Name: p.Name}), p.Name
	}
	board, err := newScorer(given.or(own))
	if err != nil {
		return nil, err
	}
	for i, entry := range e.Logs {
		name, known := nameOf[string(entry.Player)]
		if id := strings.Trim(string(entry.Player), `"`); !known && id != "-" && id != "" && id != "null" {
			err = quiz.Refuse(quiz.UnknownPlayer, id)
		} else {
			result, _ := resultOf(entry.Variant)
			err = board.score(quiz.Row{Player: name, Result: result})
		}
		if err != nil {
			return nil, fmt.Errorf("entry %d of logs: %w", i+1, err)
		}
	}
	return board.Board, nil
}
