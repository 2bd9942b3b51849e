package tournament

import "slices"

func (t *Tournament) result(e Event) (change, error) {
	table, err := t.contested(e)
	if err != nil {
		return nil, err
	}
	authority, err := authorityOf(e)
	switch {
	case err != nil:
		return nil, err
	case table.Pairing != "" && table.Pairing != e.Pairing:
		return nil, errOtherPairing
	case table.State == Done && authority <= table.authority:
		if table.Winner == e.Winner && table.Reason == e.Reason {
			return nil, ErrNoChange
		}
		return nil, errDecided
	case t.advancedFrom(table):
		return nil, errAdvanced
	// A time-out may have been worked out before an Abort gave the table more time.
	case authority == byAbsence && slices.Contains(table.aborted, e.Pairing):
		return nil, errAborted
	case e.Reason == NoShow && e.Time < table.Opened+int64(t.plan.NoShow):
		return nil, refuse(whyInvalid, "that table's players still have time to come")
	}
	return func() {
		table.Pairing, table.authority = e.Pairing, authority
		if e.Match != "" {
			table.Match = e.Match
		}
		t.decide(table, e.Winner, e.Reason, e.Time)
		for _, p := range table.seated {
			if !table.missed(p) {
				table.excuse(p)
			}
		}
	}, nil
}

func authorityOf(e Event) (authority, error) {
	switch e.Reason {
	case NoShow, Abandoned:
		return byAbsence, nil
	case Played, Resigned, Cheat, Forfeit:
		switch {
		case !e.Proven:
			return byReferee, nil
		case e.Reason == Cheat:
			return byProofOfCheating, nil
		}
		return byRecord, nil
	}
	return 0, refuse(whyInvalid, "a result cannot have the reason %.40q", e.Reason)
}

// missed reports that the table's result says that the player was not there.
func (tb *table) missed(p *player) bool {
	return p.key != tb.Winner && (tb.Reason == NoShow || tb.Reason == Abandoned || tb.Reason == Forfeit)
}

func (t *Tournament) advancedFrom(table *table) bool {
	bracket, ok := t.system.(knockout)
	return ok && table.round < min(len(t.rounds), bracket.depth())
}

// decide gives a table its result, or another in place of it.
func (t *Tournament) decide(table *table, winner string, reason Reason, now int64) {
	for _, p := range table.seated {
		if p.key == table.Winner {
			p.points--
		}
		if p.key == winner {
			p.points++
		}
	}
	table.Winner, table.Reason = winner, reason
	if table.State == Done {
		return // A later word pauses nobody: they may have come back since.
	}
	table.State = Done
	for _, p := range table.seated {
		if p.active() && table.missed(p) {
			p.status, p.pausedBy = Paused, table
		}
	}
	if t.undone--; t.undone == 0 {
		t.idleSince = now
	}
}
