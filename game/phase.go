package game

import "fmt"

// A Phase is a state of the match's state machine. Its text form is its name
// in lower case, such as "play".
//
//	                ┌► rank ─► resolve ─┐                  ┌─ item ◄┐
//	ready ─► offer ─┤                   ├► deal ─► base ─► play ────┤
//	  ▲             └► pick ────────────┘   ▲              └─ call ◄┘
//	  └─────────────────────────────────────┴─── audit ◄───────┘
//	                                               └─► over
//
// In a Z match, through takes the place of play and call for a question that
// nobody may answer. A resignation leads from any phase to over.
type Phase uint8

// The phases. Players choose in ready, rank, pick and play.
const (
	PhaseReady   Phase = iota // both confirm that they are ready
	PhaseOffer                // chance offers six items
	PhaseRank                 // both rank three, in secret
	PhaseResolve              // chance settles the rankings
	PhasePick                 // one picks an item, in the open
	PhaseDeal                 // a deck is shuffled
	PhaseBase                 // its first card is turned
	PhasePlay                 // one calls, folds, pushes or uses an item
	PhaseCall                 // the card called is turned
	PhaseItem                 // an item waits for the dealer
	PhaseAudit                // the deck is over, and is shown and checked
	PhaseOver                 // the match has a winner
	PhaseThrough              // a card is turned without a call
)

var phaseNames = []string{
	"ready", "offer", "rank", "resolve", "pick", "deal", "base", "play", "call", "item", "audit", "over", "through",
}

// successors holds, as bits, the phases that may follow each phase.
var successors = [...]uint16{
	PhaseReady:   1 << PhaseOffer,
	PhaseOffer:   1<<PhaseRank | 1<<PhasePick,
	PhaseRank:    1 << PhaseResolve,
	PhaseResolve: 1 << PhaseDeal,
	PhasePick:    1 << PhaseDeal,
	PhaseDeal:    1 << PhaseBase,
	PhaseBase:    1<<PhasePlay | 1<<PhaseThrough,
	PhasePlay:    1<<PhaseCall | 1<<PhaseItem,
	PhaseCall:    1<<PhasePlay | 1<<PhaseThrough | 1<<PhaseAudit,
	PhaseThrough: 1<<PhasePlay | 1<<PhaseAudit,
	PhaseItem:    1 << PhasePlay,
	PhaseAudit:   1<<PhaseDeal | 1<<PhaseReady | 1<<PhaseOver,
	PhaseOver:    0,
}

func (s *State) enter(next Phase) {
	if successors[s.phase]&(1<<next) == 0 {
		panic(fmt.Sprintf("game: no way from %v to %v", s.phase, next))
	}
	s.phase = next
}

// sealed reports whether both seats choose at once.
func (p Phase) sealed() bool { return p == PhaseReady || p == PhaseRank }

func (p Phase) String() string { return nameOf(phaseNames, p, "phase") }

// MarshalText implements [encoding.TextMarshaler].
func (p Phase) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (p *Phase) UnmarshalText(text []byte) error { return parseName(phaseNames, p, "phase", text) }
