package tournament

// MaxActions is how often an organiser may pause a tournament or correct it, in all.
const MaxActions = 1000

var errTooManyActions = refuse(whyTooOften, "a tournament may be paused or corrected only %d times", MaxActions)

func (t *Tournament) start(e Event) (change, error) {
	if t.state != Open {
		return nil, refuse(whyStarted, "the tournament has already started")
	}
	if n := t.turnout().active; n < 2 {
		return nil, refuse(whyTooFew, "a tournament needs two players to start, and this one has %d", n)
	}
	return func() { t.state, t.starters, t.idleSince = Running, len(t.field), e.Time }, nil
}

// hold takes Pause and Resume.
func (t *Tournament) hold(e Event) (change, error) {
	pause := e.Kind == Pause
	switch {
	case pause == t.paused:
		return nil, ErrNoChange
	case pause && t.actions >= MaxActions:
		return nil, errTooManyActions
	}
	return func() {
		t.paused, t.stirredAt = pause, e.Time
		if pause {
			t.actions++
		}
	}, nil
}

func (t *Tournament) end(e Event) (change, error) {
	switch {
	case t.ending:
		return nil, ErrNoChange
	case t.state == Finished:
		return nil, errFinished
	}
	return func() {
		t.ending = true
		if t.state == Open {
			t.state = Finished
		}
		for _, table := range t.latest() {
			t.release(table, e.Time)
		}
	}, nil
}

func (t *Tournament) correct(e Event) (change, error) {
	table, err := t.contested(e)
	switch {
	case err != nil:
		return nil, err
	case table.State == Playing && table.seated[0].status != Removed && table.seated[1].status != Removed: // or they could hold the round for hours
		return nil, refuse(whyPlaying, "that table's match is still being played; wait for its end, or remove one of its players first")
	case table.Reason == Corrected && table.Winner == e.Winner:
		return nil, ErrNoChange
	case t.advancedFrom(table):
		return nil, errAdvanced
	case t.actions >= MaxActions:
		return nil, errTooManyActions
	}
	return func() {
		t.actions++
		t.decide(table, e.Winner, Corrected, e.Time)
		table.authority = byOrganiser
		// Otherwise a knockout's rightful winner would forfeit the next round at once.
		if winner := t.known[e.Winner]; winner != nil && table.round == len(t.rounds) {
			table.excuse(winner)
		}
	}, nil
}
