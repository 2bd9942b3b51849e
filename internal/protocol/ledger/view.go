package ledger

import (
	"slices"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/deck"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// An Account is what one seat owes, and the promises that it must keep.
type Account struct {
	Owes   string   // the kind of its next message, or "" if none is due
	Sealed *Message // its commit to a choice that has yet to take effect, or nil
	Seeded *Message // its pass that commits to the open deck's seed, or nil
	// HoldsSeed is set from that pass until it reveals the seed.
	HoldsSeed bool
}

// Chooses reports whether a player must think about the message owed.
func (a Account) Chooses() bool { return a.Owes == wire.Commit || a.Owes == wire.Act }

// Account returns what seat owes now.
func (l *Ledger) Account(seat game.Seat) Account {
	a := Account{Owes: l.owed(seat), Sealed: l.sealed[seat], HoldsSeed: l.holdsSeed(seat)}
	if l.dealing != nil {
		a.Seeded = l.dealing.commits[seat]
	}
	return a
}

// A View is all that is public in a match so far. Nothing that it points to may
// be changed.
type View struct {
	Match  digest.Hash
	Hellos [2]*Hello
	Chains [2]Chain
	Safety string // the code that friends compare, after the first ready check

	State   game.State
	Moments []*Moment  // each state so far; those after a resignation do not count
	Deck    *deck.Deck // nil between an audit and the next deal

	Resigned game.Seat // whose resignation counts, or game.Nobody
	Finished bool      // no message is owed any more
	// Wait changes whenever a new wait for messages begins, and is never 0.
	Wait int
}

// View returns the match as it stands.
func (l *Ledger) View() View {
	v := View{
		Match: l.match, Hellos: l.hellos, Chains: l.chains, Safety: l.safety, State: l.state, Moments: l.moments,
		Resigned: game.Nobody, Finished: l.finished(), Wait: l.stage.number,
	}
	if l.dealing != nil {
		v.Deck = l.dealing.Deck
	}
	if r := l.resignation; r != nil {
		v.Resigned, v.Wait = r.seat(), -1-r.Seat // messages that cross it begin no wait
	}
	return v
}

func (l *Ledger) finished() bool { return l.owed(0) == "" && l.owed(1) == "" }

// Decided reports whether no card or choice can change the winner.
func (v View) Decided() bool {
	_, decided := v.Moments[len(v.Moments)-1].decided()
	return decided
}

// Committed reports whether a seat has committed to the first ready check.
func (v View) Committed(seat game.Seat) bool {
	return len(v.Chains[seat]) > 0 && v.Chains[seat][0].Kind == wire.Commit
}

// Begun reports whether both have committed to the first ready check, and neither had left
// by then. Or a player who stalls could sign a commit afterwards, and claim the resignation.
func (v View) Begun() bool {
	early := func(m *Message) bool { return m.Kind == wire.Resign && m.Acked == 0 }
	return v.Committed(0) && v.Committed(1) && (v.Resigned == game.Nobody || !slices.ContainsFunc(v.Chains[v.Resigned], early))
}

// Clock returns the time for the present choice, or 0 if that clock is off.
func (v View) Clock() time.Duration {
	seconds := v.Hellos[0].Clock
	switch v.State.Phase() {
	case game.PhaseReady:
		seconds = v.Hellos[0].ReadyClock
	case game.PhaseRank, game.PhasePick:
		seconds = v.Hellos[0].DraftClock
	default:
	}
	return time.Duration(max(seconds, 0)) * time.Second
}

// Digest returns a hash of the match up to so many messages of each seat, if it has
// that many. Unlike a file's hash, it is the same in whatever order they were recorded.
func (v View) Digest(messages [2]int) (_ digest.Hash, ok bool) {
	var heads [2]digest.Hash
	for seat, n := range messages {
		if n < 0 || n > len(v.Chains[seat]) {
			return digest.Hash{}, false
		}
		heads[seat] = v.Chains[seat][:n].head()
	}
	return digest.Sum("record", v.Match[:], heads[0][:], heads[1][:]), true
}

// Next returns seat's next message, with nothing in it but its place in the match.
func (v View) Next(seat game.Seat) wire.Message {
	return wire.Message{
		Seat: int(seat), Number: len(v.Chains[seat]),
		Prev: v.Chains[seat].head(), Ack: v.Chains[seat.Other()].head(), State: v.Moments[len(v.Moments)-1].Hash,
	}
}
