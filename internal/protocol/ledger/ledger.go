// Package ledger judges a match frame by frame. It holds no secret, so a live
// peer, a verifier and an onlooker all use it, and cannot disagree.
//
// Begin with [New] or [Read]. Then:
//
//	add a frame        [Ledger.Check], and [Ledger.Add]
//	who owes what      [Ledger.Account]
//	the public view    [Ledger.View]
//	the outcome        [Ledger.Outcome], and the [Ledger.Record] that proves it
//
// It keeps no time and does no I/O. docs/protocol.md is the specification.
package ledger

import (
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/deck"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/record"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// A Ledger is one match. It is not safe for concurrent use.
//
// A match is a series of stages. In each, one seat or both owe one message.
// Only resign, close and accuse stand outside the stages (see ending.go).
type Ledger struct {
	match   digest.Hash
	hellos  [2]*Hello
	trusted game.Seat
	chains  [2]Chain
	record  []byte
	frames  [][]byte // of the record
	vouched wire.Batch

	state   game.State
	moments []*Moment

	stage   stage
	sealed  [2]*Message // the commits of a sealed choice
	chance  *digest.Stream
	safety  string
	dealing *dealing // nil between an audit and the next deal

	resignation *Message // the one that counts
	resigned    [2]bool
	closed      bool
	violation   *Violation
}

type stage struct {
	number int
	after  [2]int    // how many of each seat's messages led to it
	owed   [2]string // the kind of message, or ""
	got    [2]*Message
}

// A dealing is one deck from its deal to its audit.
type dealing struct {
	*deck.Deck
	hidden  game.Slots
	commits [2]*Message // the passes of the deal
	seeds   [2]*Message
	layouts []deck.Layout // after each shuffle, once an audit has had both seeds
}

// New begins the match between two hellos, in seat order. A live peer trusts its
// own seat, which it need not audit; anyone else trusts [game.Nobody].
func New(hellos [2]*Hello, trusted game.Seat) (*Ledger, error) {
	match, err := matchOf(hellos)
	if err != nil {
		return nil, err
	}
	state, err := game.New(hellos[0].Settings)
	if err != nil {
		return nil, err
	}
	l := &Ledger{match: match, hellos: hellos, trusted: trusted, state: state, record: []byte(record.Header)}
	for _, h := range hellos {
		l.keep(h.Frame.Bytes())
	}
	l.mark(nil, [2]game.Action{})
	l.beginNeed()
	return l, nil
}

func hashState(state *game.State) digest.Hash {
	encoded, _ := state.AppendBinary(make([]byte, 0, 80)) // it never fails
	return digest.Sum("state", encoded)
}

func (l *Ledger) now() *Moment { return l.moments[len(l.moments)-1] }

// momentsOf returns the moments that m's sender had seen.
func (l *Ledger) momentsOf(m *Message) []*Moment {
	n := len(l.moments)
	for l.moments[n-1].After[1-m.Seat] > m.Acked {
		n--
	}
	return l.moments[:n:n]
}

// reached returns how many of each seat's messages the stages so far took.
func (l *Ledger) reached() [2]int {
	counts := l.stage.after
	for seat, m := range l.stage.got {
		if m != nil {
			counts[seat] = m.Number + 1
		}
	}
	return counts
}

// mark keeps the present state as a moment.
func (l *Ledger) mark(events game.Log, actions [2]game.Action) {
	m := &Moment{State: l.state, Hash: hashState(&l.state), After: l.reached(), Actions: actions, Events: events}
	if d := l.dealing; d != nil {
		m.Deck, m.Hidden, m.dealing, m.shuffles = d.Deck, d.hidden, d, d.Shuffles()
	}
	l.moments = append(l.moments, m)
}

// answer meets the rules' need.
func (l *Ledger) answer(a game.Answer) error {
	var events game.Log
	if err := l.state.Answer(a, &events); err != nil {
		return err
	}
	l.mark(events, a.Actions)
	return nil
}

// mustAnswer is for answers that the rules have no ground to refuse.
func (l *Ledger) mustAnswer(a game.Answer) {
	if err := l.answer(a); err != nil {
		panic("ledger: the rules refused the dealer: " + err.Error())
	}
}

func (l *Ledger) beginStage(owed [2]string) {
	l.stage = stage{number: l.stage.number + 1, after: l.reached(), owed: owed}
}

func owedBy(seat game.Seat, kind string) (owed [2]string) {
	owed[seat] = kind
	return owed
}

// beginNeed begins the first stage of whatever the rules need next.
func (l *Ledger) beginNeed() {
	for l.state.Need().Kind == game.NeedChance {
		l.mustAnswer(game.Answer{Chance: l.chance})
	}
	switch need := l.state.Need(); need.Kind {
	case game.NeedSealed:
		l.beginStage([2]string{wire.Commit, wire.Commit})
	case game.NeedAction:
		l.beginStage(owedBy(need.Seat, wire.Act))
	case game.NeedShuffle:
		if l.dealing == nil {
			l.dealing = &dealing{Deck: deck.New(), hidden: need.Slots}
		}
		l.beginStage(owedBy(0, wire.Pass))
	case game.NeedOpen:
		l.beginStage(owedBy(0, wire.Share))
	case game.NeedLook:
		l.beginStage(owedBy(need.Seat.Other(), wire.Share))
	case game.NeedAudit:
		l.beginStage([2]string{wire.Seed, wire.Seed})
	default:
		l.beginStage([2]string{})
	}
}

// owed returns the kind of message that seat owes, or "".
func (l *Ledger) owed(seat game.Seat) string {
	switch {
	case l.violation != nil || l.closed:
		return ""
	case l.resignation != nil:
		return owedBy(l.resignation.seat().Other(), wire.Close)[seat]
	case l.stage.got[seat] != nil:
		return ""
	}
	return l.stage.owed[seat]
}

// Slots returns the slots that a state's need concerns, in the order of a message's points.
func Slots(state *game.State) []int { return slices.Collect(state.Need().Slots.All()) }

func (l *Ledger) slots() []int { return Slots(&l.state) }

// Commitment binds seat's message of that number to a secret and a payload.
func Commitment(match digest.Hash, seat, number int, secret []byte, payload string) []byte {
	sum := digest.Sum("commit", match[:], digest.Int(number), digest.Int(seat), secret, []byte(payload))
	return sum[:]
}
