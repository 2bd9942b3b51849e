package arena

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/recorded"
)

// papers are what is kept of a match, if anything.
type papers struct{ record, log []byte }

// A logLine is one choice. Scripts read it, so its fields never change.
type logLine struct {
	Match  int             `json:"match"`
	Bot    string          `json:"bot"`
	View   json.RawMessage `json:"view"`
	Action game.Action     `json:"action"`
	Won    bool            `json:"won"`

	seat game.Seat
}

// A scribe takes down one match, as far as its config wants.
type scribe struct {
	config *Config
	seed   uint64
	moves  []recorded.Move
	shown  json.RawMessage // the view that awaits its move
	lines  []logLine
}

func (s *scribe) begin(config *Config, seed uint64) {
	*s = scribe{config: config, seed: seed, moves: s.moves[:0], lines: s.lines[:0]}
}

func (s *scribe) show(v *game.View) {
	if s.config.Log != nil {
		s.shown, _ = json.Marshal(v) // the rules' views all have JSON
	}
}

func (s *scribe) move(seat game.Seat, action game.Action) {
	if s.moves = append(s.moves, recorded.Move{Seat: seat, Action: action}); s.shown != nil {
		s.lines, s.shown = append(s.lines, logLine{View: s.shown, Action: action, seat: seat}), nil
	}
}

func (s *scribe) end(m *match) (p papers) {
	var players [2]recorded.Player
	resigned := game.Nobody
	for seat := range game.Seat(2) {
		players[seat] = recorded.Player{Name: s.config.Bots[m.bots[m.sideIn(seat)]].Name, Bot: true}
		if m.fault != nil && m.sideIn(seat) != m.winner {
			resigned = seat
		}
	}
	if s.config.Records != "" {
		p.record = recorded.File(players, s.config.Settings, s.seed, s.moves, resigned)
	}
	for _, line := range s.lines {
		line.Match, line.Bot, line.Won = m.number, players[line.seat].Name, m.sideIn(line.seat) == m.winner
		text, _ := json.Marshal(line) // as has every legal action
		p.log = append(append(p.log, text...), '\n')
	}
	return p
}

// keep names a record for A's seat, from which a review then shows it.
func (c *Config) keep(m *match) error {
	if c.Records != "" {
		name := fmt.Sprintf("match-%06d-seat%d%s", m.number, m.seatOfA, recorded.UnsignedExtension)
		if err := os.WriteFile(filepath.Join(c.Records, name), m.record, 0o600); err != nil {
			return fmt.Errorf("cannot keep records: %w", err)
		}
	}
	if c.Log != nil {
		if _, err := c.Log.Write(m.log); err != nil {
			return fmt.Errorf("cannot write the log: %w", err)
		}
	}
	return nil
}
