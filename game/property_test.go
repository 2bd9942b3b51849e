package game

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/logic-highlow/highlow/draft"
)

// A match is a table that two random players will play from a seed.
type match struct {
	*Table
	rng *rand.Rand
}

// forMatches runs check on n fresh matches in each draft style. A failure names
// its seed as a subtest, which -run repeats.
func forMatches(t *testing.T, n uint64, format Format, check func(t *testing.T, m match)) {
	t.Helper()
	if testing.Short() {
		t.Skip("long sweeps are left out with -short")
	}
	for _, style := range []draft.Style{draft.Ranked, draft.Alternating} {
		for seed := range n {
			settings := Settings{Format: format, Draft: style}
			if format == FormatSets {
				settings.Sets = int(seed % 4)
			}
			m := match{newTable(t, settings, seed), rand.New(rand.NewPCG(seed, 1))}
			if !t.Run(fmt.Sprintf("%v-%v-%d", format, style, seed), func(t *testing.T) { check(t, m) }) {
				return
			}
		}
	}
}

func forBothFormats(t *testing.T, n uint64, check func(t *testing.T, m match)) {
	t.Helper()
	forMatches(t, n, FormatSets, check)
	forMatches(t, n, FormatZ, check)
}

func (m match) over() bool { return m.state.phase == PhaseOver }

type move struct {
	seat   Seat
	action Action
}

// step makes one random move. It takes no view, which would use up the events.
func (m match) step(t *testing.T) move {
	t.Helper()
	seat := Seat(m.rng.IntN(2))
	if !m.Awaits(seat) {
		seat = seat.Other()
	}
	legal := m.state.AppendLegal(nil, seat)
	next := move{seat, legal[m.rng.IntN(len(legal))]}
	next.apply(t, m.Table)
	return next
}

func (m move) apply(t *testing.T, table *Table) {
	t.Helper()
	if err := table.Apply(m.seat, m.action); err != nil {
		t.Fatalf("seat %d: %v: %v", m.seat, m.action, err)
	}
}

func (m match) finish(t *testing.T) {
	t.Helper()
	for !m.over() {
		m.step(t)
	}
}

func TestEveryCardIsInExactlyOneZone(t *testing.T) {
	forBothFormats(t, 100, func(t *testing.T, m match) {
		m.OnStep = func() {
			if m.state.turned == 0 {
				return
			}
			truth := m.cards
			truth.overlay(m.state.faceUp)
			if !isWholePack(truth[:]) {
				t.Fatalf("the table holds %v", truth)
			}
			for _, v := range []View{m.View(A), m.View(B)} {
				zones := append(slices.Clone(v.Discards), v.Base)
				for _, slot := range append(v.Deck, v.Void[:]...) {
					zones = append(zones, slot.Card)
				}
				believed := Layout(zones)
				placed := slices.DeleteFunc(zones, func(c Card) bool { return c == 0 })
				if believed != truth.Only(believed.known()) || !isWholePack(append(placed, v.Unknown...)) {
					t.Fatalf("seat %d places %v and not %v, but the table holds %v", v.Seat, believed, v.Unknown, truth)
				}
			}
		}
		m.finish(t)
	})
}

// A ledger keeps score from the actions and the cards alone, as a referee would.
type ledger struct {
	score      [2]int
	pot, stake int
	base       float64
	high, safe bool
}

func (l *ledger) enter(e Event) {
	switch e.Kind {
	case EventSetBegan:
		*l = ledger{}
	case EventTurned:
		*l = ledger{score: l.score, pot: l.pot, base: float64(e.Card)}
	case EventSwapped:
		l.base = float64(e.Card)
	case EventActed:
		l.act(e.Seat, e.Action)
	case EventHit, EventBust:
		l.turn(e.Seat, float64(e.Card))
	default:
	}
}

func (l *ledger) act(seat Seat, a Action) {
	l.high = a.Kind == High
	switch {
	case a.Kind == Fold:
		l.bank(seat)
		l.stake, l.safe = 0, false
	case a.Item == LockIn:
		l.bank(seat)
	case a.Item == Overclock:
		l.stake = 1
	case a.Item == Firewall:
		l.safe = true
	case a.Item == Spoof: // a set has only one, so it never meets another
		l.base += map[Target]float64{Up: 2.5, Down: -2.5}[a.Target]
	}
}

func (l *ledger) turn(seat Seat, card float64) {
	right := (card > l.base) == l.high
	l.pot += l.stake
	l.base, l.stake = card, 0
	switch {
	case right:
		l.pot++
	case l.safe:
		l.pot, l.safe = 0, false
	default:
		l.bank(seat.Other())
	}
}

func (l *ledger) bank(seat Seat) { l.score[seat], l.pot = l.score[seat]+l.pot, 0 }

func TestPointsAreAccountedFor(t *testing.T) {
	forMatches(t, 200, FormatSets, func(t *testing.T, m match) {
		var l ledger
		for !m.over() {
			caller := m.step(t).seat
			v := m.View(A)
			for _, e := range v.Events {
				if e.Kind == EventAudited {
					l.bank(caller)
				}
				l.enter(e)
			}
			if v.Score != l.score || v.Pot != l.pot {
				t.Fatalf("the score is %v with a pot of %d; the ledger has %v and %d", v.Score, v.Pot, l.score, l.pot)
			}
			if v.Phase == PhasePlay && (v.Score[v.Turn]+v.Pot >= PointsPerSet || v.Score[v.Turn.Other()] >= PointsPerSet) {
				t.Fatalf("play goes on at %v with a pot of %d", v.Score, v.Pot)
			}
		}
	})
}

// conceivableActions holds every well-formed action but the rankings, and every
// way to be one field off.
func conceivableActions() []Action {
	items := append(Items(), 0, Item(len(Items())+1), 255)
	targets := []Target{0, Void1, Void2, Void3, Up, Down, Down + 1}
	for _, item := range items {
		targets = append(targets, item.Target())
	}
	var actions []Action
	for kind := range Push + 2 {
		actions = append(actions, Action{Kind: kind, Target: Up}, Action{Kind: kind, Ranking: draft.Ranking[Item]{1, 2, 3}})
		for _, item := range items {
			actions = append(actions, Action{Kind: kind, Item: item})
		}
	}
	for _, item := range items {
		for _, target := range targets {
			actions = append(actions, Action{Kind: Use, Item: item, Target: target})
		}
	}
	return actions
}

func conceivableRankings() []Action {
	n := len(Items()) + 2
	var actions []Action
	for i := range n * n * n {
		actions = append(actions, Action{Kind: Rank, Ranking: draft.Ranking[Item]{Item(i % n), Item(i / n % n), Item(i / n / n)}})
	}
	return actions
}

func TestOfferedActionsApplyAndNoOthers(t *testing.T) {
	actions, rankings := conceivableActions(), conceivableRankings()
	forBothFormats(t, 20, func(t *testing.T, m match) {
		for {
			candidates := actions
			if m.state.phase == PhaseRank {
				candidates = slices.Concat(actions, rankings)
			}
			checkRefusals(t, m.Table, Nobody, nil, actions)
			for _, seat := range []Seat{A, B} {
				legal := m.View(seat).Legal
				if m.Awaits(seat) != (len(legal) > 0) {
					t.Fatalf("seat %d is offered %v, but Awaits says %v", seat, legal, m.Awaits(seat))
				}
				for _, a := range legal {
					move{seat, a}.apply(t, m.Clone())
				}
				checkRefusals(t, m.Table, seat, legal, candidates)
			}
			if m.over() {
				return
			}
			m.step(t)
		}
	})
}

func checkRefusals(t *testing.T, table *Table, seat Seat, legal, candidates []Action) {
	t.Helper()
	state, sealed, events := table.state, table.sealed, len(table.log)
	for _, a := range candidates {
		if slices.Contains(legal, a) {
			continue
		}
		if err := table.Apply(seat, a); !errors.Is(err, ErrIllegal) {
			t.Fatalf("%v was not offered to seat %d in %v, but gave %v", a, seat, state.phase, err)
		}
		if table.state != state || table.sealed != sealed || len(table.log) != events {
			t.Fatalf("refusing %v changed the table", a)
		}
	}
}

func TestEveryMatchEnds(t *testing.T) {
	// Two readies, six picks and six items; and each call may be followed by a fold.
	const movesPerSet = 2 + 2*draft.OfferSize + DecksPerSet*2*(DeckSize-1)
	forMatches(t, 300, FormatSets, func(t *testing.T, m match) {
		needed := m.state.settings.Sets
		for moves := 0; !m.over(); moves++ {
			if moves > (2*needed-1)*movesPerSet {
				t.Fatalf("no end after %d moves", moves)
			}
			m.step(t)
		}
		winner, sets := m.state.Winner(), m.state.Sets()
		if sets[winner] != needed || sets[winner.Other()] >= needed || m.state.Need().Kind != NeedNothing {
			t.Fatalf("seat %d won with sets %v", winner, sets)
		}
	})
}

// After each move, the deck so far is played again with the cards that a seat
// has never seen changed round. That seat must not be able to tell.
func TestHiddenCardsDoNotShowInAView(t *testing.T) {
	forBothFormats(t, 30, func(t *testing.T, m match) {
		for !m.over() {
			if m.state.phase == PhasePlay {
				checkDeckKeepsItsSecrets(t, m)
			} else {
				m.step(t)
			}
		}
	})
}

func checkDeckKeepsItsSecrets(t *testing.T, m match) {
	t.Helper()
	start := m.Clone()
	unseen := [2][]Card{m.View(A).Unknown, m.View(B).Unknown}
	var moves []move
	for {
		moves = append(moves, m.step(t))
		if m.state.phase != PhasePlay || m.state.deck != start.state.deck {
			return
		}
		for _, seat := range []Seat{A, B} {
			unknown := m.View(seat).Unknown
			unseen[seat] = slices.DeleteFunc(unseen[seat], func(c Card) bool { return !slices.Contains(unknown, c) })
			dealt, changed := start.Clone(), start.Clone()
			for i, card := range unseen[seat] {
				changed.cards[slices.Index(dealt.cards[:], card)] = unseen[seat][(i+1)%len(unseen[seat])]
			}
			for _, move := range moves {
				move.apply(t, dealt)
				move.apply(t, changed)
			}
			if got, want := changed.View(seat), dealt.View(seat); !reflect.DeepEqual(got, want) {
				t.Fatalf("seat %d tells %v from %v:\n%+v\n%+v", seat, changed.cards, dealt.cards, got, want)
			}
		}
	}
}

func TestCloneIsIndependent(t *testing.T) {
	forBothFormats(t, 50, func(t *testing.T, m match) {
		twin := match{newTable(t, m.state.settings, m.seed), rand.New(rand.NewPCG(m.seed, 1))}
		for !m.over() {
			m.step(t)
			twin.step(t)
			m.View(B) // leaves A with events that it has not taken
			twin.View(B)

			clone := match{m.Clone(), rand.New(rand.NewPCG(m.seed, 2))}
			scribble(clone.View(A))
			if !clone.over() {
				clone.step(t)
			}
			if m.state.turned%2 == 0 { // otherwise the events pile up
				if got, want := m.View(A), twin.View(A); !reflect.DeepEqual(got, want) {
					t.Fatalf("a clone changed its original:\n got %+v\nwant %+v", got, want)
				}
			}
		}
	})
}

func scribble(v View) {
	clear(v.Events)
	clear(v.Legal)
	clear(v.Offer)
	clear(v.Items[A])
	clear(v.Deck)
	clear(v.Discards)
}
