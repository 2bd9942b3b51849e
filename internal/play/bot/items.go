package bot

import "github.com/logic-highlow/highlow/game"

const (
	overclockFrom  = 0.85 // the least chance worth a raised stake
	worthGuarding  = 2    // the least pot worth an item
	worthASwap     = 0.1  // the least gain in chance
	cardsToExploit = 3    // the fewest cards left for an item that pays over several calls
)

// wants reports whether the casual bot would use item now, and on what.
// Whether it may is for the view to say.
func wants(s *situation, item game.Item) (game.Target, bool) {
	switch item {
	case game.XRay:
		return 0, s.doubtful()
	case game.VoidScan:
		return 0, !s.certain() && s.voidUnknown() && (s.doubtful() || len(s.Deck) >= cardsToExploit)
	case game.Trace:
		return 0, !s.certain()
	case game.Leak:
		// It tells the opponent as much, so it waits for a guess that cannot be avoided.
		return 0, s.doubtful() && !s.folding() && !s.pushing() && s.voidUnknown()
	case game.Swap:
		target, chance := s.bestSwap()
		return target, s.doubtful() && chance >= s.chance()+worthASwap
	case game.Spoof:
		target, chance := s.bestSpoof()
		return target, s.doubtful() && chance >= foldBelow
	case game.Scramble:
		// In a Z match it has no better use than a look at one card before a forced guess.
		return 0, s.spiedOn() && !s.certain() || s.Race != nil && s.doubtful() && !s.pushing() && s.voidUnknown()
	case game.Firewall, game.LockIn:
		return 0, s.Pot >= worthGuarding && !s.certain() && !s.folding()
	case game.Overclock:
		return 0, s.chance() >= overclockFrom
	case game.Tarpit:
		return 0, s.folding() && len(s.Deck) >= cardsToExploit
	case game.Backdoor:
		theirs := bestFirst(s.Items[s.Seat.Other()])
		if len(theirs) == 0 {
			return 0, false
		}
		return theirs[0].Target(), true
	default:
		return 0, false
	}
}
