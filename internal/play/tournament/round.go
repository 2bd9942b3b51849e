package tournament

// latest is the current round, which may be over.
func (t *Tournament) latest() []*table {
	if len(t.rounds) == 0 {
		return nil
	}
	return t.rounds[len(t.rounds)-1]
}

// exhausted reports, between rounds, that no other can follow.
func (t *Tournament) exhausted() bool {
	return t.ending || t.system.complete() || t.turnout().staying < 2
}

// shortHanded reports that the next round needs a paused player to come back.
func (t *Tournament) shortHanded() bool { return t.turnout().active < 2 }

func (t *Tournament) openRound(e Event) (change, error) {
	switch {
	case t.state == Open:
		return nil, errNotStarted
	case e.Round != len(t.rounds)+1:
		return nil, refuse(whyInvalid, "the next round is %d, not %d", len(t.rounds)+1, e.Round)
	case t.undone > 0:
		return nil, errRoundIsOn
	case t.paused:
		return nil, refuse(whyInvalid, "the tournament is paused")
	case t.exhausted():
		return nil, refuse(whyFinished, "the tournament has no more rounds")
	}
	seating, err := t.seating(e.Tables)
	if err != nil {
		return nil, err
	}
	if err := t.system.checkRound(seating); err != nil {
		return nil, err
	}
	return func() { t.seat(seating, e.Time) }, nil
}

// seating finds the players of a Pair.
func (t *Tournament) seating(tables [][]string) ([][]*player, error) {
	if len(tables) > len(t.field) {
		return nil, refuse(whyInvalid, "the round has more tables than there are players")
	}
	seating := make([][]*player, len(tables))
	seated := make([]bool, len(t.field)+1)
	for i, keys := range tables {
		if len(keys) > 2 {
			return nil, refuse(whyInvalid, "table %d has more than two players", i+1)
		}
		for _, key := range keys {
			p := t.known[key]
			switch {
			case p == nil || p.seed == 0:
				return nil, errNotEntered
			case seated[p.seed]:
				return nil, refuse(whyInvalid, "a player is seated twice")
			}
			seated[p.seed] = true
			seating[i] = append(seating[i], p)
		}
	}
	return seating, nil
}

func (t *Tournament) seat(seating [][]*player, now int64) {
	number := len(t.rounds) + 1
	round := make([]*table, len(seating))
	for i, players := range seating {
		round[i] = &table{
			Table: Table{Number: i + 1, Players: keys(players...), State: Waiting, Opened: now},
			round: number, seated: players,
		}
		for _, p := range players {
			p.tables = append(p.tables, make([]*table, number-len(p.tables))...)
			p.tables[number-1] = round[i]
		}
	}
	t.rounds, t.undone = append(t.rounds, round), len(round)
	for _, p := range t.field {
		if table := p.tableIn(number); p.active() && (table == nil || table.bye()) {
			p.idle++
		}
	}

	// A round that is over as soon as it is paired earns no break.
	idleSince := t.idleSince
	for _, table := range round {
		switch {
		case !table.bye():
			t.release(table, now)
		case len(table.seated) == 0 || t.plan.System == RoundRobin:
			t.decide(table, "", Bye, now)
		default:
			t.decide(table, table.Players[0], Bye, now)
		}
	}
	t.idleSince = idleSince
}

func keys(players ...*player) []string {
	keys := make([]string, len(players))
	for i, p := range players {
		keys[i] = p.key
	}
	return keys
}

func (t *Tournament) finish(e Event) (change, error) {
	switch {
	case t.state == Finished:
		return nil, ErrNoChange
	case t.undone > 0:
		return nil, errRoundIsOn
	}
	if t.state == Running && (t.ending || t.system.complete()) {
		return func() { t.state = Finished }, nil
	}
	tooFew := t.shortHanded()
	if !tooFew && !t.expired(e.Time) {
		return nil, refuse(whyInvalid, "the tournament has rounds to play")
	}
	return func() { t.state, t.tooFew = Finished, tooFew }, nil
}
