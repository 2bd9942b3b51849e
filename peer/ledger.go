package peer

import (
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/deck"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// A ledger is the referee of one match. It holds no secret, and serves a live
// peer and a verifier alike, so that the two cannot disagree.
//
// A match is a series of stages. In each, one seat or both owe one message.
// Only resign, close and accuse stand outside the stages (see ending.go).
type ledger struct {
	match   digest.Hash
	hellos  [2]*hello
	trusted game.Seat // a live peer's own seat, which it need not audit
	chains  [2]chain

	state   game.State
	moments []*moment

	stage   stage
	sealed  [2]*message // the commits of a sealed choice
	chance  *digest.Stream
	safety  string
	dealing *dealing // nil between an audit and the next deal

	resignation *message // the one that counts
	resigned    [2]bool
	closed      bool
	violation   *Violation
}

type stage struct {
	number int
	after  [2]int    // how many of each seat's messages led to it
	owed   [2]string // the kind of message, or ""
	got    [2]*message
}

// A moment is one public state of the match, and how it came about.
type moment struct {
	state   game.State
	hash    digest.Hash
	after   [2]int         // how many of each seat's messages led to it
	actions [2]game.Action // that led to it
	events  game.Log

	dealing  *dealing
	shuffles int
	hidden   game.Slots
}

// A dealing is one deck from its deal to its audit.
type dealing struct {
	*deck.Deck
	hidden  game.Slots
	commits [2]*message // the passes of the deal
	seeds   [2]*message
	layouts []deck.Layout // after each shuffle, once an audit has had both seeds
}

func newLedger(hellos [2]*hello, trusted game.Seat) (*ledger, error) {
	match, err := matchOf(hellos)
	if err != nil {
		return nil, err
	}
	state, err := game.New(hellos[0].settings.Settings)
	if err != nil {
		return nil, err
	}
	l := &ledger{match: match, hellos: hellos, trusted: trusted, state: state}
	l.mark(nil, [2]game.Action{})
	l.beginNeed()
	return l, nil
}

func hashState(state *game.State) digest.Hash {
	encoded, _ := state.AppendBinary(make([]byte, 0, 80)) // it never fails
	return digest.Sum("state", encoded)
}

func (l *ledger) now() *moment { return l.moments[len(l.moments)-1] }

// momentsOf returns the moments that m's sender had seen.
func (l *ledger) momentsOf(m *message) []*moment {
	n := len(l.moments)
	for l.moments[n-1].after[1-m.Seat] > m.acked {
		n--
	}
	return l.moments[:n:n]
}

// reached returns how many of each seat's messages the stages so far took.
func (l *ledger) reached() [2]int {
	counts := l.stage.after
	for seat, m := range l.stage.got {
		if m != nil {
			counts[seat] = m.Number + 1
		}
	}
	return counts
}

// mark keeps the present state as a moment.
func (l *ledger) mark(events game.Log, actions [2]game.Action) {
	m := &moment{state: l.state, hash: hashState(&l.state), after: l.reached(), actions: actions, events: events}
	if d := l.dealing; d != nil {
		m.dealing, m.shuffles, m.hidden = d, d.Shuffles(), d.hidden
	}
	l.moments = append(l.moments, m)
}

// answer meets the rules' need.
func (l *ledger) answer(a game.Answer) error {
	var events game.Log
	if err := l.state.Answer(a, &events); err != nil {
		return err
	}
	l.mark(events, a.Actions)
	return nil
}

// mustAnswer is for answers that the rules have no ground to refuse.
func (l *ledger) mustAnswer(a game.Answer) {
	if err := l.answer(a); err != nil {
		panic("peer: the rules refused the dealer: " + err.Error())
	}
}

func (l *ledger) beginStage(owed [2]string) {
	l.stage = stage{number: l.stage.number + 1, after: l.reached(), owed: owed}
}

func owedBy(seat game.Seat, kind string) (owed [2]string) {
	owed[seat] = kind
	return owed
}

// beginNeed begins the first stage of whatever the rules need next.
func (l *ledger) beginNeed() {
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
func (l *ledger) owed(seat game.Seat) string {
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

// slots returns the slots that the rules' need concerns.
func (l *ledger) slots() []int { return slices.Collect(l.state.Need().Slots.All()) }

// commitment binds seat's message of that number to a secret and a payload.
func (l *ledger) commitment(seat, number int, secret []byte, payload string) []byte {
	sum := digest.Sum("commit", l.match[:], digest.Int(number), digest.Int(seat), secret, []byte(payload))
	return sum[:]
}
