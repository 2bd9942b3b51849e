package peer

import (
	"cmp"
	"encoding/json"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
)

// Settings are all that two peers must agree on before a match. The zero value
// is the standard match.
type Settings struct {
	game.Settings
	Clock      Clock `json:"clock,omitzero"`       // for an action; 30 s by default
	DraftClock Clock `json:"draft_clock,omitzero"` // for a ranking or a pick; 45 s
	ReadyClock Clock `json:"ready_clock,omitzero"` // for a ready check; 60 s
	Odds       bool  `json:"odds,omitzero"`        // screens may show the odds of a call
}

// A Clock is the seconds that a player has for one choice, up to an hour.
// Zero means the default.
type Clock int

// NoClock lets a player think for as long as they like.
const NoClock Clock = -1

// WithDefaults returns s with every default spelled out, so that equal
// settings compare equal.
func (s Settings) WithDefaults() Settings {
	s.Settings = s.Settings.WithDefaults()
	s.Clock = cmp.Or(s.Clock, 30)
	s.DraftClock = cmp.Or(s.DraftClock, 45)
	s.ReadyClock = cmp.Or(s.ReadyClock, 60)
	return s
}

// Validate reports the first setting that no match can have.
func (s Settings) Validate() error {
	full := s.WithDefaults()
	return cmp.Or(ledger.CheckClocks(full.Clock, full.DraftClock, full.ReadyClock), s.Settings.Validate())
}

// MarshalJSON leaves out every setting that has its default. A server pairs
// settings without understanding them, so equal ones must be spelled alike.
func (s Settings) MarshalJSON() ([]byte, error) {
	type plain Settings
	standard := Settings{}.WithDefaults()
	omit(&s.Sets, standard.Sets)
	omit(&s.Clock, standard.Clock)
	omit(&s.DraftClock, standard.DraftClock)
	omit(&s.ReadyClock, standard.ReadyClock)
	return json.Marshal(plain(s))
}

func omit[T ~int](setting *T, standard T) {
	if *setting == standard {
		*setting = 0
	}
}
