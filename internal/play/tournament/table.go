package tournament

import "slices"

// A TableState is how far a [Table] has come.
type TableState string

// The states of a table.
const (
	Waiting TableState = "waiting"
	Playing TableState = "playing"
	Done    TableState = "done"
)

// maxAborts is the number of Aborts at which a table is Abandoned.
const maxAborts = 3

// A Table is one place in a round.
//
// In a knockout, the winners of tables 1 and 2 meet at table 1, and so on. Where one
// of the two had no winner, the next table is a bye. Where neither had, it keeps its
// place in the bracket with no players: Done, by Bye, without a winner.
type Table struct {
	Number  int      // from 1
	Players []string // two, or one for a bye; never nil
	State   TableState

	Pairing, Match string // once the players have met

	Winner string // or "" if there is none
	Reason Reason
	Opened int64 // when it last began to wait
}

type table struct {
	Table
	round     int
	seated    []*player
	metAt     int64
	aborted   []string // pairings
	authority authority
}

// An authority is what a result rests on. Only a higher one replaces it.
type authority int

const (
	byAbsence authority = iota // no match is known to have ended
	byReferee
	byRecord
	byProofOfCheating
	byOrganiser
)

func (tb *table) bye() bool { return len(tb.seated) < 2 }

// opponent returns nil at a bye, and for a missed round's nil table.
func (tb *table) opponent(p *player) *player {
	switch {
	case tb == nil || tb.bye():
		return nil
	case tb.seated[0] == p:
		return tb.seated[1]
	}
	return tb.seated[0]
}

// excuse lifts a pause that this table's result caused.
func (tb *table) excuse(p *player) {
	if p.pausedBy == tb {
		p.status, p.pausedBy = Active, nil
	}
}

func (t *Tournament) tableAt(round, number int) *table {
	if round < 1 || round > len(t.rounds) || number < 1 || number > len(t.rounds[round-1]) {
		return nil
	}
	return t.rounds[round-1][number-1]
}

// contested finds the table of two players that an event is about.
func (t *Tournament) contested(e Event) (*table, error) {
	table := t.tableAt(e.Round, e.Table)
	switch {
	case t.state == Open:
		return nil, errNotStarted
	case table == nil:
		return nil, refuse(whyInvalid, "there is no table %d in round %d", e.Table, e.Round)
	case table.bye():
		return nil, refuse(whyInvalid, "table %d in round %d is a bye, and has no match", e.Table, e.Round)
	case slices.ContainsFunc(e.Players, func(key string) bool { return !slices.Contains(table.Players, key) }):
		return nil, refuse(whyInvalid, "that table has other players")
	case e.Winner != "" && !slices.Contains(table.Players, e.Winner):
		return nil, refuse(whyInvalid, "the winner must be one of that table's players")
	}
	return table, nil
}

var (
	errNoPairing    = refuse(whyInvalid, "the event names no pairing")
	errOtherPairing = refuse(whyPlaying, "that table has another match")
	errAborted      = refuse(whyInvalid, "that pairing came to nothing")
	errDecided      = refuse(whyInvalid, "that table already has its result")
	errAdvanced     = refuse(whyAdvanced, "the knockout has gone on from that result")
)

func (t *Tournament) meet(e Event) (change, error) {
	table, err := t.contested(e)
	switch {
	case err != nil:
		return nil, err
	case e.Pairing == "":
		return nil, errNoPairing
	case slices.Contains(table.aborted, e.Pairing):
		return nil, errAborted
	case table.Pairing == e.Pairing && table.Match == e.Match:
		return nil, ErrNoChange
	case table.State == Playing:
		return nil, errOtherPairing
	case table.State == Done:
		return nil, errDecided
	}
	return func() {
		table.State, table.Pairing, table.Match, table.metAt = Playing, e.Pairing, e.Match, e.Time
	}, nil
}

func (t *Tournament) abort(e Event) (change, error) {
	table, err := t.contested(e)
	switch {
	case err != nil:
		return nil, err
	case e.Pairing == "":
		return nil, errNoPairing
	case slices.Contains(table.aborted, e.Pairing):
		return nil, ErrNoChange
	case table.State == Done:
		return nil, errDecided
	case table.State == Playing && table.Pairing != e.Pairing:
		return nil, errOtherPairing
	}
	return func() {
		table.aborted = append(table.aborted, e.Pairing)
		table.State, table.Pairing, table.Match, table.Opened = Waiting, "", "", e.Time
		t.release(table, e.Time)
		if table.State == Waiting && len(table.aborted) >= maxAborts {
			t.decide(table, "", Abandoned, e.Time)
		}
	}, nil
}

// release decides a waiting table that has nothing to wait for.
func (t *Tournament) release(table *table, now int64) {
	if table.State != Waiting {
		return
	}
	switch a, b := table.seated[0], table.seated[1]; {
	case t.ending:
		t.decide(table, "", Cancelled, now)
	case a.active() && b.active():
	case a.active():
		t.decide(table, a.key, Withdrawn, now)
	case b.active():
		t.decide(table, b.key, Withdrawn, now)
	default:
		t.decide(table, "", Withdrawn, now)
	}
}
