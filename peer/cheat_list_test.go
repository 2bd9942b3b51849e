package peer

import (
	"slices"
	"strings"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/deck"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// A cheat is tried wherever when holds. try also checks how it ends.
type cheat struct {
	name string
	when func(r *rogue) bool
	try  func(r *rogue)
}

func allCheats() []cheat {
	return slices.Concat(sealedCheats(), actionCheats(), pointCheats(), hiddenCheats(), endingCheats(), historyCheats(), pipeCheats())
}

func anywhere(*rogue) bool { return true }

func owing(kinds ...string) func(*rogue) bool {
	return func(r *rogue) bool { return slices.Contains(kinds, r.owes()) }
}

func owingAny(r *rogue) bool { return r.owes() != "" }

func allOf(conditions ...func(*rogue) bool) func(*rogue) bool {
	return func(r *rogue) bool {
		return !slices.ContainsFunc(conditions, func(holds func(*rogue) bool) bool { return !holds(r) })
	}
}

// edit is the cheat of changing the honest message, which is caught at once.
func edit(name string, when func(*rogue) bool, rule string, change func(r *rogue, m *wire.Message)) cheat {
	return cheat{name, when, func(r *rogue) {
		m := r.honest()
		change(r, &m)
		r.caught(m, rule)
	}}
}

func sealedCheats() []cheat {
	ranking := func(r *rogue) bool { return r.state().Phase() == game.PhaseRank }
	theyCommitted := func(r *rogue) bool { return r.theyAnswered() }
	seal := func(name string, when func(*rogue) bool, action func(r *rogue, words []string) []string) cheat {
		return cheat{name, allOf(owing(wire.Commit), when), func(r *rogue) {
			legal := r.state().AppendLegal(nil, r.seat)
			r.post(r.commitTo(strings.Join(action(r, strings.Fields(legal[0].String())), " ")))
			r.advanceUntil(func() bool { return r.owes() == wire.Reveal })
			r.caught(r.honest(), ledger.IllegalAction)
		}}
	}
	return []cheat{
		{"copy the commitment, and then the reveal", allOf(owing(wire.Commit), theyCommitted), func(r *rogue) {
			m := r.blank(wire.Commit)
			m.Value = r.theirs()[len(r.theirs())-1].Value
			r.post(m)
			reveal := r.theirs()[len(r.theirs())-1]
			m = r.blank(wire.Reveal)
			m.Value, m.Action = reveal.Value, reveal.Action
			r.caught(m, ledger.FalseReveal)
		}},
		edit("reveal another nonce", owing(wire.Reveal), ledger.FalseReveal, func(_ *rogue, m *wire.Message) { m.Value = spoiled(m.Value) }),
		edit("reveal another ranking", allOf(owing(wire.Reveal), ranking), ledger.FalseReveal, func(_ *rogue, m *wire.Message) {
			words := strings.Fields(m.Action)
			slices.Reverse(words[1:])
			m.Action = strings.Join(words, " ")
		}),
		seal("rank an item twice", ranking, func(_ *rogue, w []string) []string { return append(w[:3], w[1]) }),
		seal("rank too few", ranking, func(_ *rogue, w []string) []string { return w[:3] }),
		seal("rank an item not on offer", ranking, func(r *rogue, w []string) []string {
			offer := r.victim.latest().View.Offer
			return append(w[:3], slices.DeleteFunc(game.Items(), func(i game.Item) bool { return slices.Contains(offer, i) })[0].String())
		}),
		seal("seal a call", anywhere, func(*rogue, []string) []string { return []string{"high"} }),
	}
}

// everyAction is every action that can be put in words, rankings aside.
func everyAction() (actions []game.Action) {
	for kind := game.Ready; ; kind++ {
		var known game.ActionKind
		if known.UnmarshalText([]byte(kind.String())) != nil || known != kind {
			break
		}
		if a, err := game.ParseAction(kind.String()); err == nil {
			actions = append(actions, a)
		}
	}
	for _, item := range game.Items() {
		actions = append(actions, game.Action{Kind: game.Pick, Item: item})
		for _, target := range []game.Target{0, game.Void1, game.Up, game.XRay.Target()} {
			actions = append(actions, game.Action{Kind: game.Use, Item: item, Target: target})
		}
	}
	return actions
}

func actionCheats() []cheat {
	actions := everyAction()
	illegal := func(name string, fits func(r *rogue, a game.Action) bool) cheat {
		refused := func(r *rogue) []game.Action {
			return slices.DeleteFunc(slices.Clone(actions), func(a game.Action) bool {
				return !fits(r, a) || r.state().Check(r.seat, a) == nil
			})
		}
		return cheat{name, allOf(owing(wire.Act), func(r *rogue) bool { return len(refused(r)) > 0 }), func(r *rogue) {
			options := refused(r)
			r.caught(r.actOut(options[r.rng.IntN(len(options))]), ledger.IllegalAction)
		}}
	}
	held := func(r *rogue, a game.Action) bool {
		return slices.Contains(r.victim.latest().View.Items[r.seat], a.Item)
	}
	cheats := []cheat{
		illegal("use an item not held", func(r *rogue, a game.Action) bool { return a.Kind == game.Use && !held(r, a) }),
		illegal("use a second item", func(r *rogue, a game.Action) bool {
			return a.Kind == game.Use && held(r, a) && r.victim.latest().View.ItemUsed
		}),
		illegal("aim an item amiss", func(r *rogue, a game.Action) bool { return a.Kind == game.Use && held(r, a) }),
		illegal("pick what is not to be had", func(_ *rogue, a game.Action) bool { return a.Kind == game.Pick }),
		illegal("fold an empty pot", func(_ *rogue, a game.Action) bool { return a.Kind == game.Fold }),
		illegal("take another phase's action", func(_ *rogue, a game.Action) bool { return a.Item == 0 }),
		edit("spell an action otherwise", owing(wire.Act), ledger.IllegalAction, func(_ *rogue, m *wire.Message) { m.Action = strings.ToUpper(m.Action) }),
		edit("name a false state or winner", owingAny, ledger.WrongState, func(r *rogue, m *wire.Message) {
			won := r.view().State
			_ = won.Resign(r.seat.Other(), nil)
			m.State = hashOf(won)
		}),
		edit("smuggle a card", owingAny, ledger.Malformed, func(_ *rogue, m *wire.Message) { m.Cards = append(m.Cards, 1) }),
		edit("smuggle a value", owingAny, ledger.Malformed, func(_ *rogue, m *wire.Message) { m.Value = append(m.Value, 1) }),
		edit("smuggle an action", owing(wire.Commit, wire.Pass, wire.Share, wire.Open, wire.Seed), ledger.Malformed, func(_ *rogue, m *wire.Message) { m.Action = "high" }),
		edit("smuggle a point", owing(wire.Commit, wire.Reveal, wire.Seed), ledger.Malformed, func(_ *rogue, m *wire.Message) { m.Points = strangerPoint() }),
		edit("fill a frame to the brim", owing(wire.Commit, wire.Seed), ledger.Malformed, func(r *rogue, m *wire.Message) {
			m.Points = make([]byte, 300)
			m.Points = make([]byte, 300+MaxFrame-len(r.sign(r.seat, *m)))
		}),
		{"add a share to an action, or leave it out", owing(wire.Act), func(r *rogue) {
			m, rule := r.honest(), ledger.Malformed
			if m.Points == nil {
				m.Points = strangerPoint()
			} else {
				m.Points, rule = nil, deck.BadShare
			}
			r.caught(m, rule)
		}},
		{"send no kind when none is owed", owing(""), func(r *rogue) { r.caught(r.parting(""), ledger.OutOfTurn) }},
		{"speak twice in a stage", allOf(owing(wire.Commit), (*rogue).victimMayChoose), func(r *rogue) {
			r.post(r.honest())
			r.caught(r.commitTo(r.sealed), ledger.OutOfTurn)
		}},
		{"reveal before the opponent has committed", allOf(owing(wire.Commit), (*rogue).victimMayChoose), func(r *rogue) {
			commit := r.honest()
			r.post(commit)
			m := r.blank(wire.Reveal)
			m.Value, m.Action = r.me.secretFor(commit.Number), r.sealed
			r.caught(m, ledger.OutOfTurn)
		}},
	}
	for _, kind := range []string{wire.Commit, wire.Reveal, wire.Act, wire.Pass, wire.Share, wire.Open, wire.Seed, wire.Close, "win"} {
		cheats = append(cheats, cheat{"send " + kind + " out of turn", func(r *rogue) bool { return r.owes() != kind }, func(r *rogue) {
			m := r.parting(kind)
			if kind == wire.Act {
				m = r.actOut(game.Action{Kind: game.High})
			}
			r.caught(m, ledger.OutOfTurn)
		}})
	}
	return cheats
}
