// Package game holds the rules of Logic High and Low. It knows nothing of
// networks, cryptography or clocks.
//
// To write a bot, implement [Player]: it is shown a [View] and returns one of
// the view's legal actions. [Table] deals it a seeded local match, and package
// peer plays it over a network.
//
// To deal a match yourself, start with [New]. A [State] is all that is public,
// and never holds a face-down card. It says what it needs next, and moves on
// when it is given that:
//
//	State.Need            who answers     with
//	NeedAction            a player        State.Apply
//	NeedSealed            both players    State.Answer: Actions
//	NeedChance            the dealer      State.Answer: Chance
//	NeedShuffle, NeedLook the dealer      State.Answer, empty
//	NeedOpen, NeedAudit   the dealer      State.Answer: Cards
//
// Each step appends public events to a [Log]. The dealer passes them, and the
// private result of each look, to a seat's [Knowledge], which makes that seat's
// views. A view is thus built from nothing that its seat may not know.
package game
