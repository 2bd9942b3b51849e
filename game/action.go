package game

import (
	"fmt"
	"strings"

	"github.com/logic-highlow/highlow/draft"
)

// An Action is one choice by a player. Fields that its kind does not use are
// zero, so actions can be compared with ==.
type Action struct {
	Kind    ActionKind          `json:"kind"`
	Item    Item                `json:"item,omitzero"`    // with Pick and Use
	Target  Target              `json:"target,omitzero"`  // with Use, if the item takes one
	Ranking draft.Ranking[Item] `json:"ranking,omitzero"` // with Rank
}

// ActionKind tells the [Action]s apart. Its text form is its name in lower case.
type ActionKind uint8

// The kinds of [Action].
const (
	Ready ActionKind = iota + 1
	Rank
	Pick
	High
	Low
	Fold // in the sets format
	Use
	Push // in the Z format
)

var actionNames = []string{"none", "ready", "rank", "pick", "high", "low", "fold", "use", "push"}

func (k ActionKind) String() string { return nameOf(actionNames, k, "action") }

// MarshalText implements [encoding.TextMarshaler].
func (k ActionKind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (k *ActionKind) UnmarshalText(text []byte) error {
	return parseName(actionNames, k, "action", text)
}

// String returns the action in words, such as "high", "use swap void2" or
// "rank xray leak spoof". [ParseAction] reads them back.
func (a Action) String() string {
	words := a.Kind.String()
	if a.Item != 0 {
		words += " " + a.Item.String()
	}
	if a.Target != 0 {
		words += " " + a.Target.String()
	}
	if a.Ranking != (draft.Ranking[Item]{}) {
		for _, item := range a.Ranking {
			words += " " + item.String()
		}
	}
	return words
}

// ParseAction reads the words that [Action.String] writes, in either case.
func ParseAction(text string) (Action, error) {
	var a Action
	words := strings.Fields(strings.ToLower(text))
	if len(words) == 0 {
		return a, refusal("no action given")
	}
	if err := a.Kind.UnmarshalText([]byte(words[0])); err != nil {
		return Action{}, err
	}
	var fields []interface{ UnmarshalText([]byte) error }
	switch {
	case a.Kind == Rank:
		fields = append(fields, &a.Ranking[0], &a.Ranking[1], &a.Ranking[2])
	case a.Kind == Use && len(words) > 2:
		fields = append(fields, &a.Item, &a.Target)
	case a.Kind == Use, a.Kind == Pick:
		fields = append(fields, &a.Item)
	}
	if len(words)-1 != len(fields) {
		return Action{}, fmt.Errorf("%q takes %d more words, not %d", a.Kind, len(fields), len(words)-1)
	}
	for i, field := range fields {
		if err := field.UnmarshalText([]byte(words[i+1])); err != nil {
			return Action{}, err
		}
	}
	return a, nil
}

// bare returns a with only the fields that its kind uses.
func (a Action) bare() Action {
	switch a.Kind {
	case Rank:
		return Action{Kind: Rank, Ranking: a.Ranking}
	case Pick:
		return Action{Kind: Pick, Item: a.Item}
	case Use:
		return Action{Kind: Use, Item: a.Item, Target: a.Target}
	default:
		return Action{Kind: a.Kind}
	}
}
