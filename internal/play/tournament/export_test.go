package tournament

func (t *Tournament) Plan() Plan { return t.plan }

func (t *Tournament) State() State { return t.state }

// Table counts both numbers from 1.
func (t *Tournament) Table(round, number int) (Table, bool) {
	return viewIfAny(t.tableAt(round, number))
}

// TableOf returns a player's in the latest round.
func (t *Tournament) TableOf(key string) (Table, bool) {
	if p := t.known[key]; p != nil {
		return viewIfAny(p.tableIn(len(t.rounds)))
	}
	return Table{}, false
}

func viewIfAny(tb *table) (Table, bool) {
	if tb == nil {
		return Table{}, false
	}
	return tb.view(), true
}
