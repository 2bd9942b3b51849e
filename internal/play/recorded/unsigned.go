package recorded

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/peer"
)

// UnsignedExtension ends the name of an unsigned file. It differs from a record's, so that
// whoever verifies all records meets none.
const UnsignedExtension = ".hlu"

// An unsigned file is a line with the magic and the version, and then a sheet as JSON.
const (
	magic   = "highlow unsigned "
	version = 1

	maxUnsigned = 256 << 10 // some ten times the longest match
)

// A sheet is all that it takes to play a match again.
type sheet struct {
	Players  [2]Player     `json:"players"`
	Settings game.Settings `json:"settings"`
	Seed     uint64        `json:"seed,string"`
	Scripted int           `json:"scripted,omitzero"` // moves
	Resigned *game.Seat    `json:"resigned,omitzero"`
	Moves    []Move        `json:"moves"`
}

// A Player is who sits in a seat.
type Player struct {
	Name string `json:"name"`
	Bot  bool   `json:"bot"`
}

// A Move is one seat's action.
type Move struct {
	Seat   game.Seat   `json:"seat"`
	Action game.Action `json:"action"`
}

// File returns the match so far as an unsigned file.
func (t *Table) File() []byte { return t.sheet.file() }

// File returns that of a match that was dealt elsewhere, and which a seat or Nobody resigned.
func File(players [2]Player, settings game.Settings, seed uint64, moves []Move, resigned game.Seat) []byte {
	s := sheet{Players: players, Settings: settings, Seed: seed, Moves: append([]Move{}, moves...)}
	if resigned != game.Nobody {
		s.Resigned = &resigned
	}
	return s.file()
}

func (s *sheet) file() []byte {
	body, err := json.Marshal(s)
	if err != nil {
		panic("recorded: the rules took a move that has no JSON: " + err.Error())
	}
	return fmt.Appendf(nil, "%s%d\n%s\n", magic, version, body)
}

var errLater = errors.New("this unsigned match is from a later version of highlow")

func readUnsigned(afterMagic []byte) Match {
	t, err := replay(afterMagic)
	if err == nil {
		return t.Match()
	}
	verdict := peer.Corrupt
	if errors.Is(err, errLater) {
		verdict = peer.Unsupported
	}
	return Match{Report: peer.Report{Verdict: verdict, Detail: err.Error(), Outcome: peer.Outcome{Winner: game.Nobody}}}
}

func replay(afterMagic []byte) (*Table, error) {
	s, err := parse(afterMagic)
	if err != nil {
		return nil, err
	}
	t, err := Deal(s.Players, s.Settings, s.Seed)
	if err != nil {
		return nil, err
	}
	for i, m := range s.Moves {
		if err := t.apply(m, i < s.Scripted); err != nil {
			return nil, fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	if s.Resigned != nil {
		err = t.Resign(*s.Resigned)
	}
	return t, err
}

func parse(afterMagic []byte) (s sheet, err error) {
	body := bytes.TrimLeft(afterMagic, "0123456789")
	switch written, _ := strconv.Atoi(string(afterMagic[:len(afterMagic)-len(body)])); {
	case written > version:
		return s, errLater
	case written != version:
		return s, errors.New("the first line names no version")
	case len(body) > maxUnsigned:
		return s, fmt.Errorf("larger than any unsigned match (%d bytes)", maxUnsigned)
	}
	var first struct{ Settings struct{ Rules int } } // as later rules may have moves that these cannot read
	_ = json.Unmarshal(body, &first)                 // any fault is found again below
	if _, err := game.RulesOf(first.Settings.Rules); err != nil && first.Settings.Rules > 0 {
		return s, errLater
	}
	switch err := json.Unmarshal(body, &s); {
	case err != nil:
		return s, fmt.Errorf("the unsigned match cannot be read: %w", err)
	case !names.Valid(s.Players[0].Name) || !names.Valid(s.Players[1].Name):
		return s, errors.New("a player's name is missing, too long, or not fit to show")
	}
	return s, nil
}
