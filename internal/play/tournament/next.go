package tournament

import "slices"

// The waits, in seconds.
const (
	claimWait   = 45       // after a table's deadline, for the node that holds its one player to say so
	callWait    = 3 * 60   // likewise, for a referee to rule on a match that only one player has brought it
	abandonWait = 5 * 60   // for either player of a match to be seen again
	startWait   = 10 * 60  // after a set start, for a second player
	returnWait  = 3 * 60   // between rounds, for a paused player without whom there is no match
	expiryWait  = MaxAhead // for an organiser to start or resume
)

// A Sight is what one node knows beside the events. Its funcs may be nil.
type Sight struct {
	// Steady is since when the server has been up without trouble. Nobody is late
	// for the time before it.
	Steady int64
	// Unsure holds back every time-out.
	Unsure bool
	// Waiting returns the player whom this node sees waiting alone at a table, or "".
	Waiting func(round, table int) string
	// Called reports that a referee has a match of that table from one player alone. That
	// player is not waiting in the room, and the other may be only because it has slipped away.
	Called func(round, table int) bool
	// Seen is when a referee last had a player of that pairing, or 0.
	Seen func(pairing string) int64
}

// waited reports that a wait which began at since has run out.
func (s Sight) waited(now, since, wait int64) bool {
	return !s.Unsure && now >= max(since, s.Steady)+wait
}

// Next returns the next thing that should happen by itself, if any is due.
// [Tournament.Apply] accepts it. Ask again after that, as more may be due.
func (t *Tournament) Next(now int64, sight Sight) (Event, bool) {
	var e Event
	switch {
	case t.state == Finished:
	case t.expired(now):
		e.Kind = Finish
	case t.state == Open:
		e = t.nextWhileOpen(now, sight)
	case t.undone > 0:
		e = t.nextTimeOut(now, sight)
	default:
		e = t.nextBetweenRounds(now, sight)
	}
	if e.Kind == "" {
		return Event{}, false
	}
	e.Time = now
	return e, true
}

// expired reports that the organiser has forgotten the tournament. This wait does not
// count from [Sight.Steady], or a server that restarts monthly would keep it for ever.
func (t *Tournament) expired(now int64) bool {
	if t.state == Open {
		return (t.paused || t.plan.Starts == 0) && now >= max(t.plan.Created, t.plan.Starts)+expiryWait
	}
	return t.paused && t.undone == 0 && now >= t.stirredAt+expiryWait
}

func (t *Tournament) nextWhileOpen(now int64, sight Sight) Event {
	switch {
	case t.paused || t.plan.Starts == 0 || now < t.plan.Starts:
	case !t.shortHanded():
		return Event{Kind: Start}
	case sight.waited(now, max(t.plan.Starts, t.stirredAt), startWait):
		return Event{Kind: Finish}
	}
	return Event{}
}

func (t *Tournament) nextTimeOut(now int64, sight Sight) Event {
	for _, table := range t.latest() {
		if winner, reason := t.timeOut(table, now, sight); reason != "" {
			return Event{Kind: Result, Round: table.round, Table: table.Number, Pairing: table.Pairing, Winner: winner, Reason: reason}
		}
	}
	return Event{}
}

func (t *Tournament) timeOut(table *table, now int64, sight Sight) (winner string, reason Reason) {
	noShow := int64(t.plan.NoShow)
	switch {
	case table.State == Waiting && sight.waited(now, table.Opened, noShow):
		if sight.Called != nil && sight.Called(table.round, table.Number) && !sight.waited(now, table.Opened, noShow+callWait) {
			break
		}
		if sight.Waiting != nil {
			if present := sight.Waiting(table.round, table.Number); slices.Contains(table.Players, present) {
				return present, NoShow
			}
		}
		if sight.waited(now, table.Opened, noShow+claimWait) {
			return "", NoShow
		}
	case table.State == Playing && sight.waited(now, table.metAt, abandonWait):
		if sight.Seen == nil || sight.waited(now, sight.Seen(table.Pairing), abandonWait) {
			return "", Abandoned
		}
	}
	return "", ""
}

func (t *Tournament) nextBetweenRounds(now int64, sight Sight) Event {
	switch {
	case t.exhausted():
		return Event{Kind: Finish}
	case t.paused:
		return Event{}
	case t.shortHanded():
		if !sight.waited(now, max(t.idleSince, t.stirredAt), returnWait) {
			return Event{}
		}
		if t.plan.System != Knockout { // which goes on by forfeits, to find its winner
			return Event{Kind: Finish}
		}
	case now < t.breakEnds():
		return Event{}
	}
	return Event{Kind: Pair, Round: len(t.rounds) + 1, Tables: t.system.pair()}
}

// breakEnds returns 0 if there is no break before the next round.
func (t *Tournament) breakEnds() int64 {
	if len(t.rounds) == 0 || t.plan.Break == 0 || t.turnout().people == 0 {
		return 0
	}
	return t.idleSince + int64(t.plan.Break)
}
