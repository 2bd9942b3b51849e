package ledger

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/deck"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// judge checks a message against the history that it names, and applies it.
func (l *Ledger) judge(m *Message) *Violation {
	seen := l.momentsOf(m)
	if m.State != seen[len(seen)-1].Hash {
		return m.breaks(WrongState, "it names a state that its history does not give")
	}
	if v := l.checkTurn(m); v != nil {
		return v
	}
	if v := l.checkShape(m); v != nil {
		return v
	}
	switch m.Kind {
	case wire.Resign:
		return l.takeResignation(m)
	case wire.Close:
		return l.takeClose(m)
	case wire.Accuse:
		return l.takeAccusation(m)
	}
	l.stage.got[m.Seat] = m
	switch m.Kind {
	case wire.Commit:
		l.takeCommit(m)
		return nil
	case wire.Reveal:
		return l.takeReveal(m)
	case wire.Act:
		return l.takeAct(m)
	case wire.Pass:
		return l.takePass(m)
	case wire.Share:
		return l.takeShare(m)
	case wire.Open:
		return l.takeOpen(m)
	default:
		return l.takeSeed(m)
	}
}

func (l *Ledger) checkTurn(m *Message) *Violation {
	r := l.resignation
	knewResignation := r != nil && (r.Seat == m.Seat || m.Acked > r.Number)
	var inTurn bool
	switch {
	case m.Kind == wire.Close:
		inTurn = knewResignation && l.owed(m.seat()) == wire.Close
	case knewResignation || l.resigned[m.Seat]:
	case m.Kind == wire.Resign || m.Kind == wire.Accuse:
		inTurn = true
	default:
		// In a history from before this stage, its sender owed nothing.
		inTurn = m.Acked >= l.stage.after[1-m.Seat] && l.stage.got[m.Seat] == nil &&
			m.Kind != "" && m.Kind == l.stage.owed[m.Seat]
	}
	if !inTurn {
		return m.breaks(OutOfTurn, fmt.Sprintf("its sender owed no %.20q message", m.Kind))
	}
	return nil
}

// checkShape refuses fields that the kind does not use. Points are counted
// where they are read.
func (l *Ledger) checkShape(m *Message) *Violation {
	var action, value, points bool
	cards := 0
	switch m.Kind {
	case wire.Commit, wire.Seed:
		value = true
	case wire.Reveal:
		action, value = true, true
	case wire.Act:
		action, points = true, true
	case wire.Pass:
		value, points = l.dealing.commits[m.Seat] == nil, true
	case wire.Share:
		points = true
	case wire.Open:
		points, cards = true, len(l.slots())
	default:
		value = l.holdsSeed(m.seat())
	}
	valueSize := 0
	if value {
		valueSize = digest.Size
	}
	if action != (m.Action != "") || len(m.Value) != valueSize || !points && len(m.Points) > 0 || len(m.Cards) != cards {
		return m.breaks(Malformed, "its fields do not fit its kind")
	}
	return nil
}

func (l *Ledger) gotBoth() bool { return l.stage.got[0] != nil && l.stage.got[1] != nil }

func (l *Ledger) takeCommit(m *Message) {
	if l.sealed[m.Seat] = m; l.gotBoth() {
		l.beginStage([2]string{wire.Reveal, wire.Reveal})
	}
}

func (l *Ledger) takeReveal(m *Message) *Violation {
	commit := l.sealed[m.Seat]
	if !bytes.Equal(commit.Value, Commitment(l.match, m.Seat, commit.Number, m.Value, m.Action)) {
		return m.breaks(FalseReveal, "it is not what was committed")
	}
	if _, v := l.legalAction(m); v != nil || !l.gotBoth() {
		return v
	}
	var answer game.Answer
	for seat, reveal := range l.stage.got {
		answer.Actions[seat], _ = l.legalAction(reveal) // each was checked on arrival
	}
	nonce0, nonce1 := l.stage.got[0].Value, l.stage.got[1].Value
	l.chance = digest.NewStream(digest.Sum("chance", l.match[:], nonce0, nonce1))
	if l.safety == "" {
		sum := digest.Sum("safety", l.match[:], nonce0, nonce1)
		code := binary.BigEndian.Uint64(sum[:]) % 1_000_000
		l.safety = fmt.Sprintf("%03d %03d", code/1000, code%1000)
	}
	l.sealed = [2]*Message{}
	l.mustAnswer(answer)
	l.beginNeed()
	return nil
}

func (l *Ledger) legalAction(m *Message) (game.Action, *Violation) {
	action, err := game.ParseAction(m.Action)
	if err != nil || action.String() != m.Action {
		return action, m.breaks(IllegalAction, fmt.Sprintf("%.40q is no action", m.Action))
	}
	if err := l.state.Check(m.seat(), action); err != nil {
		return action, m.breaks(IllegalAction, fmt.Sprintf("%v: %v", action, err))
	}
	return action, nil
}

func (l *Ledger) takeAct(m *Message) *Violation {
	action, v := l.legalAction(m)
	if v != nil {
		return v
	}
	var events game.Log
	if err := l.state.Apply(m.seat(), action, &events); err != nil {
		panic("ledger: the rules refused an action that they had allowed: " + err.Error())
	}
	var actions [2]game.Action
	actions[m.Seat] = action
	l.mark(events, actions)
	if l.state.Need().Kind == game.NeedOpen {
		return l.takeShare(m)
	}
	if len(m.Points) > 0 {
		return m.breaks(Malformed, "it carries shares, but opens nothing")
	}
	l.beginNeed()
	return nil
}

func (l *Ledger) takePass(m *Message) *Violation {
	d := l.dealing
	if fault := d.AddPass(m.origin(), l.slots(), m.Points); fault != nil {
		return violationOf(fault)
	}
	if d.commits[m.Seat] == nil {
		d.commits[m.Seat] = m
	}
	if m.Seat == 0 {
		l.beginStage(owedBy(1, wire.Pass))
		return nil
	}
	l.mustAnswer(game.Answer{})
	l.beginNeed()
	return nil
}

func (l *Ledger) takeShare(m *Message) *Violation {
	if fault := l.dealing.AddShares(m.origin(), l.slots(), m.Points, nil); fault != nil {
		return violationOf(fault)
	}
	if l.state.Need().Kind == game.NeedOpen {
		l.beginStage(owedBy(m.seat().Other(), wire.Open))
		return nil
	}
	l.mustAnswer(game.Answer{})
	l.beginNeed()
	return nil
}

func (l *Ledger) takeOpen(m *Message) *Violation {
	slots := l.slots()
	if fault := l.dealing.AddShares(m.origin(), slots, m.Points, m.Cards); fault != nil {
		return violationOf(fault)
	}
	var answer game.Answer
	for i, slot := range slots {
		answer.Cards[slot] = game.Card(m.Cards[i])
	}
	l.dealing.hidden &^= l.state.Need().Slots
	if err := l.answer(answer); err != nil {
		return m.breaks(deck.FalseCard, err.Error())
	}
	l.beginNeed()
	return nil
}

func (l *Ledger) takeSeed(m *Message) *Violation {
	d := l.dealing
	d.seeds[m.Seat] = m
	if !l.gotBoth() {
		return nil
	}
	if v := l.audit(); v != nil {
		return v
	}
	l.dealing = nil
	l.mustAnswer(game.Answer{Cards: d.cards(d.Shuffles())})
	l.beginNeed()
	return nil
}
