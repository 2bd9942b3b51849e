package game

import (
	"errors"
	"fmt"
	"slices"

	"github.com/logic-highlow/highlow/draft"
)

const (
	defaultSets = 2
	maxSets     = 3
)

// Settings choose the kind of match. The zero value is the standard one: first
// to two sets, with ranked drafts, under version 1 of the rules.
type Settings struct {
	Format Format      `json:"format,omitzero"`
	Draft  draft.Style `json:"draft,omitzero"`
	Sets   int         `json:"sets,omitzero"` // sets needed to win: 1 to 3, or 0 for two; always 0 in the Z format
	Rules  Rules       `json:"rules,omitzero"`
}

// Validate reports the first setting that no match can have.
func (s Settings) Validate() error {
	switch {
	case int(s.Format) >= len(formatNames):
		return fmt.Errorf("unknown %v", s.Format)
	case s.Draft != draft.Ranked && s.Draft != draft.Alternating:
		return fmt.Errorf("unknown draft %v", s.Draft)
	case s.Format == FormatZ && s.Sets != 0:
		return errors.New("the Z format has no sets")
	case s.Sets < 0 || s.Sets > maxSets:
		return fmt.Errorf("a match is played to 1, 2 or 3 sets, not %d", s.Sets)
	}
	return nil
}

// WithDefaults returns s with every default spelled out, so that equal
// settings compare equal.
func (s Settings) WithDefaults() Settings {
	if s.Format == FormatSets && s.Sets == 0 {
		s.Sets = defaultSets
	}
	return s
}

// A Format is a way to turn decks into a winner.
type Format uint8

// The formats. The zero value is the default.
const (
	FormatSets Format = iota // "sets": pots, points and sets
	FormatZ                  // "z": a race through stages
)

var formatNames = []string{"sets", "z"}

func (f Format) String() string { return nameOf(formatNames, f, "format") }

// MarshalText implements [encoding.TextMarshaler].
func (f Format) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (f *Format) UnmarshalText(text []byte) error { return parseName(formatNames, f, "format", text) }

func nameOf[T ~uint8](names []string, value T, what string) string {
	if int(value) >= len(names) {
		return fmt.Sprintf("%s %d", what, uint8(value))
	}
	return names[value]
}

func parseName[T ~uint8](names []string, value *T, what string, text []byte) error {
	i := slices.Index(names, string(text))
	if i < 0 {
		return fmt.Errorf("unknown %s %.40q", what, text)
	}
	*value = T(i)
	return nil
}
