package sheet

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/logic-highlow/highlow/internal/quiz"
)

// The parts of Score Watcher's JSON export that are read. Its own scores are not.
type (
	exportedPlayer struct {
		ID   json.RawMessage `json:"id"`
		Name string          `json:"name"`
	}
	exportedRow struct {
		Player  json.RawMessage `json:"player_id"`
		Variant string          `json:"variant"`
	}
)

func isJSON(text string) bool {
	inside, opened := strings.CutPrefix(strings.TrimSpace(head(text)), "{")
	return opened && strings.IndexAny(strings.TrimSpace(inside), `"}`) == 0
}

func readExport(text string, given Setup) (*quiz.Board, error) {
	seats := newRoll(given.Warn)
	err := eachIn(text, "info.players", func(p exportedPlayer) error {
		if _, taken := seats.nameOf[string(p.ID)]; taken {
			return quiz.Refuse(quiz.Malformed, "export: two players have the id "+string(p.ID))
		}
		return seats.seat(string(p.ID), quiz.Player{Name: p.Name})
	})
	if err != nil {
		return nil, err
	}
	board, err := newScorer(given.or(Setup{Players: seats.Players()}))
	if err != nil {
		return nil, err
	}
	err = eachIn(text, "logs", func(row exportedRow) error {
		if err := row.score(board, seats.nameOf); err != nil {
			return fmt.Errorf("entry %d of logs: %w", board.Asked()+1, err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if !json.Valid([]byte(text)) {
		return nil, quiz.Refuse(quiz.Malformed, "JSON: it is cut off or damaged after its logs")
	}
	return board.Board, nil
}

func (row exportedRow) score(board scorer, nameOf map[string]string) error {
	name, known := nameOf[string(row.Player)]
	if id := strings.Trim(string(row.Player), `"`); !known && id != "-" && id != "" && id != "null" {
		return quiz.Refuse(quiz.UnknownPlayer, id)
	}
	result, _ := resultOf(row.Variant)
	return board.score(quiz.Row{Player: name, Result: result})
}

// eachIn visits the items of the list at a path of keys. It holds one at a time,
// since a list of empty objects takes forty times its size in memory.
func eachIn[T any](text, path string, visit func(T) error) error {
	d := json.NewDecoder(strings.NewReader(text))
	if found, err := enterList(d, path); err != nil {
		return malformedJSON(err)
	} else if !found {
		return quiz.Refuse(quiz.Malformed, "export: the list "+path+" is missing")
	}
	for d.More() {
		var item T
		if err := d.Decode(&item); err != nil {
			return malformedJSON(err)
		}
		if err := visit(item); err != nil {
			return err
		}
	}
	if _, err := d.Token(); err != nil {
		return malformedJSON(err)
	}
	return nil
}

func enterList(d *json.Decoder, path string) (found bool, err error) {
	for wanted := range strings.SplitSeq(path, ".") {
		if opening, err := d.Token(); opening != json.Delim('{') {
			return false, err
		}
		for {
			key, err := d.Token()
			if err != nil || key == json.Delim('}') {
				return false, err
			}
			if key == wanted {
				break
			}
			if err := d.Decode(new(json.RawMessage)); err != nil {
				return false, err
			}
		}
	}
	opening, err := d.Token()
	return opening == json.Delim('['), err
}

func malformedJSON(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return quiz.Refuse(quiz.Malformed, "JSON: it is cut off")
	}
	return quiz.Refuse(quiz.Malformed, "JSON: "+strings.TrimPrefix(err.Error(), "json: "))
}
