package peer

import (
	"bytes"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/deck"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// strangerPoint is a valid point that no key in the match leads to.
func strangerPoint() []byte { return deck.New().Hand(0, digest.Hash{9}).Pass([]int{0}) }

// sharing holds when the rogue's next message can carry shares.
func sharing(r *rogue) bool {
	return r.owes() == wire.Share || r.owes() == wire.Open || r.owes() == wire.Act && r.state().Phase() == game.PhasePlay
}

// shared returns an honest message with shares, and the slots that they are of.
func (r *rogue) shared() (wire.Message, game.Slots) {
	if r.owes() != wire.Act {
		return r.honest(), r.need().Slots
	}
	var slots []game.Slots
	var actions []game.Action
	for _, a := range r.state().AppendLegal(nil, r.seat) {
		if next := r.view().State; next.Apply(r.seat, a, nil) == nil && next.Need().Kind == game.NeedOpen {
			actions, slots = append(actions, a), append(slots, next.Need().Slots)
		}
	}
	// Items come last, and are the rarer way to open a card.
	return r.actOut(actions[len(actions)-1]), slots[len(slots)-1]
}

func slotsOf(state game.State) []int { return ledger.Slots(&state) }

func severalSlots(r *rogue) bool { return len(slotsOf(r.view().State)) > 1 }

// pointCheats are those on the masked deck that show on arrival.
func pointCheats() (cheats []cheat) {
	for _, c := range []struct {
		name   string
		when   func(*rogue) bool
		change func(points []byte) []byte
	}{
		{"repeat a point", severalSlots, func(p []byte) []byte { return append(p[:len(p)-32:len(p)-32], p[:32]...) }},
		{"drop a point", anywhere, func(p []byte) []byte { return p[32:] }},
		{"add a point", anywhere, func(p []byte) []byte { return append(p, strangerPoint()...) }},
		{"send the identity", anywhere, func(p []byte) []byte { return append(make([]byte, 32), p[32:]...) }},
		{"send bytes that are no point", anywhere, func(p []byte) []byte { return append(bytes.Repeat([]byte{0xff}, 32), p[32:]...) }},
	} {
		cheats = append(cheats,
			edit(c.name+" in a pass", allOf(owing(wire.Pass), c.when), deck.BadPass, func(_ *rogue, m *wire.Message) { m.Points = c.change(m.Points) }),
			cheat{c.name + " in a share", allOf(sharing, c.when), func(r *rogue) {
				m, _ := r.shared()
				m.Points = c.change(m.Points)
				r.caught(m, deck.BadShare)
			}})
	}
	share := func(name string, when func(*rogue) bool, point func(r *rogue) []byte) cheat {
		return cheat{name, allOf(sharing, when), func(r *rogue) {
			m, _ := r.shared()
			copy(m.Points, point(r))
			r.caught(m, deck.BadShare)
		}}
	}
	name := func(what string, when func(*rogue) bool, card func(r *rogue) byte) cheat {
		return cheat{"name " + what, allOf(owing(wire.Open), when), func(r *rogue) {
			m := r.honest()
			m.Cards[0] = card(r)
			if r.caught(m, deck.FalseCard); !r.victim.ledger.Account(r.seat.Other()).HoldsSeed {
				r.t.Fatal("it takes a seed to see what anyone can")
			}
		}}
	}
	baseIsUp := func(r *rogue) bool { return r.hidden() != 0 && !r.hidden().Has(0) }
	return append(cheats,
		share("share a point that is no card", anywhere, func(*rogue) []byte { return strangerPoint() }),
		share("share a card that is face up", allOf(baseIsUp, func(r *rogue) bool { return r.view().Deck.Shuffles() == 1 }),
			func(r *rogue) []byte { return r.me.openHand().Shares([]int{0}) }),
		name("card 0", anywhere, func(*rogue) byte { return 0 }),
		name("card 11", anywhere, func(*rogue) byte { return 11 }),
		name("card 255", anywhere, func(*rogue) byte { return 255 }),
		name("a card that is face up", baseIsUp, func(r *rogue) byte { return r.me.openHand().Known()[0] }),
		edit("name another card", allOf(owing(wire.Open), func(r *rogue) bool { return r.otherHidden(r.need().Slots) >= 0 }), deck.FalseCard,
			func(r *rogue, m *wire.Message) { m.Cards[0] = r.peek(r.otherHidden(r.need().Slots)) }),
		cheat{"contradict what the opponent has seen", allOf(sharing, func(r *rogue) bool {
			_, slots := r.shared()
			return r.otherHidden(slots) >= 0 && r.victim.hand.Known()[firstOf(slots)] != 0
		}), func(r *rogue) {
			m, slots := r.shared()
			copy(m.Points, r.me.openHand().Shares([]int{r.otherHidden(slots)}))
			r.caught(m, deck.BadShare)
		}},
	)
}

func firstOf(slots game.Slots) int { return slices.Collect(slots.All())[0] }

// otherHidden returns the last face-down slot outside slots, or -1.
func (r *rogue) otherHidden(slots game.Slots) int {
	last := -1
	for slot := range (r.hidden() &^ slots).All() {
		last = slot
	}
	return last
}

// hiddenCheats pairs each cheat that can pass on arrival with each way of trying
// to get past the audit.
func hiddenCheats() (cheats []cheat) {
	dealing := allOf(owing(wire.Pass), func(r *rogue) bool { return !r.holdsSeed() })
	repass := func(change func(r *rogue, points []byte)) func(*rogue) {
		return func(r *rogue) {
			m := r.honest()
			change(r, m.Points)
			r.post(m)
		}
	}
	tamperings := []cheat{
		{"stack with another seed", dealing, func(r *rogue) {
			r.shuffleWith(digest.Hash{1}, digest.Hash{2})
			r.post(r.honest())
		}},
		{"permute otherwise", allOf(owing(wire.Pass), severalSlots), repass(func(_ *rogue, p []byte) {
			copy(p, slices.Concat(p[32:64], p[:32]))
		})},
		{"mark a card with a second key", owing(wire.Pass), repass(func(r *rogue, p []byte) {
			copy(p, r.view().Deck.Hand(int(r.seat), digest.Hash{3}).Pass(slotsOf(r.view().State))[:32])
		})},
		{"share another slot", allOf(sharing, func(r *rogue) bool { _, slots := r.shared(); return r.otherHidden(slots) >= 0 }), func(r *rogue) {
			m, slots := r.shared()
			other := r.otherHidden(slots)
			copy(m.Points, r.me.openHand().Shares([]int{other}))
			if m.Cards != nil {
				m.Cards[0] = r.peek(other)
			}
			r.post(m)
		}},
	}
	rules := []string{deck.BadPass, deck.BadShare, deck.FalseCard}
	atAudit := func(r *rogue) bool { return r.advanceUntil(func() bool { return r.owes() == wire.Seed }) }
	live := func(r *rogue) bool { return r.victim.result == nil && !r.decided() }
	// Each reports whether the rogue ends by keeping its seed back.
	escapes := []struct {
		name   string
		escape func(r *rogue) (silent bool)
	}{
		{"play on", func(*rogue) bool { return false }},
		{"keep the seed", atAudit},
		{"resign", func(r *rogue) bool {
			if r.victim.result == nil {
				r.post(r.parting(wire.Resign))
			}
			return false
		}},
		{"accuse first", func(r *rogue) bool {
			if r.victim.result == nil {
				r.post(r.parting(wire.Accuse))
			}
			return false
		}},
		{"be resigned to", func(r *rogue) bool {
			if live(r) {
				r.victimDoes(Command{Kind: CommandResign})
			}
			return false
		}},
		{"be resigned to, and keep the seed", func(r *rogue) bool {
			if live(r) {
				r.victimDoes(Command{Kind: CommandResign})
			}
			return r.victim.result == nil
		}},
	}
	for _, c := range tamperings {
		for _, e := range escapes {
			cheats = append(cheats, cheat{c.name + ", then " + e.name, c.when, func(r *rogue) {
				c.try(r)
				if e.escape(r) {
					r.sulk()
					r.forfeited()
					return
				}
				r.behave()
				r.convicted(r.seat, rules...)
			}})
		}
	}
	return cheats
}

// peek tells a slot's card, as if the rogue had marked the deck.
func (r *rogue) peek(slot int) byte {
	seeds := [2]*digest.Hash{}
	seeds[r.seat], seeds[r.seat.Other()] = &r.me.openHand().seed, &r.victim.hand.seed
	layouts, _ := r.view().Deck.Audit(seeds, -1)
	return layouts[len(layouts)-1][slot]
}
