package game

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/logic-highlow/highlow/internal/rules"
)

// RulesVersion is the version of the default [Rules].
const RulesVersion = 1

// The measures of the default [Rules].
const (
	PointsPerSet = rules.PointsPerSet
	DecksPerSet  = rules.DecksPerSet
	DecksPerRace = rules.DecksPerZ // the most in a Z match
	WinningStage = 5
)

// Rules name one version of the game: its items, draft pools and numbers. Under
// the same rules, the same inputs give the same match in every release.
//
// The zero value is version 1. In JSON, rules are their version.
type Rules struct{ index uint8 }

// ErrUnknownRules matches, by [errors.Is], the error for a version of the rules
// that is later than this package.
var ErrUnknownRules = errors.New("this highlow does not know rules")

// RulesOf returns the rules of that version.
func RulesOf(version int) (Rules, error) {
	switch {
	case version < 1:
		return Rules{}, fmt.Errorf("rules are numbered from 1, not %d", version)
	case version > len(rules.All):
		return Rules{}, fmt.Errorf("%w %d", ErrUnknownRules, version)
	}
	return Rules{uint8(version - 1)}, nil
}

// Version returns the rules' number, from 1.
func (r Rules) Version() int { return int(r.index) + 1 }

// MarshalJSON implements [json.Marshaler].
func (r Rules) MarshalJSON() ([]byte, error) { return json.Marshal(r.Version()) }

// UnmarshalJSON implements [json.Unmarshaler].
func (r *Rules) UnmarshalJSON(text []byte) (err error) {
	version := r.Version()
	if err = json.Unmarshal(text, &version); err == nil {
		*r, err = RulesOf(version)
	}
	return err
}

func (s *State) rules() *rules.Ruleset { return rules.All[s.settings.Rules.index] }

// spec returns what one of the match's items does.
func (s *State) spec(item Item) *rules.Item { return &s.rules().Items[item-1] }

// appendPool appends the items that a draft may offer.
func (s *State) appendPool(pool []Item) []Item {
	for i, item := range s.rules().Items {
		if item.Pools&s.format().pool() != 0 {
			pool = append(pool, Item(i+1))
		}
	}
	return pool
}
