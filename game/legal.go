package game

import (
	"errors"
	"slices"
)

// ErrIllegal matches, by [errors.Is], every refusal of an action.
var ErrIllegal = errors.New("illegal action")

// A refusal is a constant, so that trying an action allocates nothing.
type refusal string

func (r refusal) Error() string      { return string(r) }
func (refusal) Is(target error) bool { return target == ErrIllegal }

const errWrongPhase = refusal("that action does not belong to this phase")

// Check reports why seat may not take the action now. What is legal depends on
// public state alone.
func (s *State) Check(seat Seat, a Action) error {
	switch {
	case !seat.valid():
		return refusal("a seat is 0 or 1")
	case a != a.bare():
		return refusal("the action has a field that its kind does not use")
	case s.phase == PhaseOver:
		return refusal("the match is over")
	case s.phase == PhaseReady && a.Kind == Ready:
		return nil
	case s.phase == PhaseRank && a.Kind == Rank:
		if err := s.offer.Check(a.Ranking); err != nil {
			return refusal(err.Error())
		}
		return nil
	case s.phase != PhasePick && s.phase != PhasePlay:
		return errWrongPhase
	case seat != s.turn:
		return refusal("it is the opponent's turn")
	case s.phase == PhasePick:
		return s.checkPick(a)
	case a.Kind == High, a.Kind == Low:
		return nil
	case a.Kind == Use:
		return s.checkUse(a)
	case a.Kind == s.format().declining():
		return s.format().checkDecline(*s)
	case a.Kind == Fold, a.Kind == Push:
		return refusal("that action belongs to the other format")
	}
	return errWrongPhase
}

func (s *State) checkPick(a Action) error {
	if a.Kind != Pick {
		return errWrongPhase
	}
	if !s.onOffer(a.Item) {
		return refusal("that item is not on offer")
	}
	return nil
}

func (s *State) onOffer(item Item) bool {
	return item != 0 && slices.Contains(s.offer[:], item) && !s.items[0].has(item) && !s.items[1].has(item)
}

func (s *State) checkUse(a Action) error {
	if err := s.checkItem(a.Item); err != nil {
		return err
	}
	if targets, n := s.targets(s.spec(a.Item).Aim); !slices.Contains(targets[:n], a.Target) {
		return refusal("that is no target for this item")
	}
	return nil
}

func (s *State) checkItem(item Item) error {
	if !s.items[s.turn].has(item) {
		return refusal("that item is not in the inventory")
	}
	if s.itemUsed {
		return refusal("only one item may be used in a turn")
	}
	for _, c := range s.spec(item).Needs {
		if err := s.checkCondition(c); err != nil {
			return err
		}
	}
	return nil
}

// AppendLegal appends every action that [State.Check] allows seat.
func (s *State) AppendLegal(legal []Action, seat Seat) []Action {
	switch {
	case !seat.valid():
	case s.phase == PhaseReady:
		legal = append(legal, Action{Kind: Ready})
	case s.phase == PhaseRank:
		legal = s.appendRankings(legal)
	case s.phase == PhasePick && seat == s.turn:
		for _, item := range s.offer {
			if s.onOffer(item) {
				legal = append(legal, Action{Kind: Pick, Item: item})
			}
		}
	case s.phase == PhasePlay && seat == s.turn:
		legal = s.appendPlays(legal)
	}
	return legal
}

func (s *State) appendRankings(legal []Action) []Action {
	const rankings = 6 * 5 * 4
	legal = slices.Grow(legal, rankings)
	for _, first := range s.offer {
		for _, second := range s.offer {
			for _, third := range s.offer {
				if first != second && first != third && second != third {
					// Written in place, which is several times faster than copying one in.
					legal = append(legal, Action{Kind: Rank})
					ranking := &legal[len(legal)-1].Ranking
					ranking[0], ranking[1], ranking[2] = first, second, third
				}
			}
		}
	}
	return legal
}

func (s *State) appendPlays(legal []Action) []Action {
	legal = append(legal, Action{Kind: High}, Action{Kind: Low})
	if format := s.format(); format.checkDecline(*s) == nil {
		legal = append(legal, Action{Kind: format.declining()})
	}
	for _, item := range s.items[s.turn].list() {
		if s.checkItem(item) != nil {
			continue
		}
		targets, n := s.targets(s.spec(item).Aim)
		for _, target := range targets[:n] {
			legal = append(legal, Action{Kind: Use, Item: item, Target: target})
		}
	}
	return legal
}
