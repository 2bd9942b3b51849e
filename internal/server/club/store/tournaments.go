package store

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"

	"github.com/logic-highlow/highlow/internal/play/tournament"
	"github.com/logic-highlow/highlow/peer"
)

// The most tournaments that are not finished.
const (
	MaxTournaments    = 200
	MaxOwnTournaments = 5 // of one organiser
)

// ErrStale says that a tournament has more events than its caller knew of.
var ErrStale = Refuse(CodeBadRequest, "the tournament has just changed")

// A Tournament is a stored one, with some or all of its events.
type Tournament struct {
	ID        string
	Number    int32
	Organiser int32
	Name      string
	Plan      tournament.Plan
	Settings  peer.Settings
	Archived  bool
	Entrants  int // once it is archived

	Count  int                // of all its events
	Events []tournament.Event // the last of them
}

// A Report is what a referee has to tell a tournament, which may or may not heed it.
type Report struct {
	Tournament string
	tournament.Event
}

func jsonText(value any) string {
	text, _ := json.Marshal(value) // ours all have JSON
	return string(text)
}

func (t *tx) tournaments(condition string, args ...any) (list []Tournament) {
	var row Tournament
	var plan, settings string
	t.each([]any{&row.ID, &row.Number, &row.Organiser, &row.Name, &plan, &settings, &row.Count, &row.Archived, &row.Entrants}, func() {
		one := row
		unread := cmp.Or(json.Unmarshal([]byte(plan), &one.Plan), json.Unmarshal([]byte(settings), &one.Settings))
		if _, err := one.Plan.Checked(); unread != nil || err != nil {
			t.fail(fmt.Errorf("the tournament %.20q is damaged", row.ID))
		}
		list = append(list, one)
	}, `SELECT id, number, organiser, name, plan, settings, events, archived, entrants FROM tournaments WHERE `+condition, args...)
	return list
}

func (t *tx) addEvents(to *Tournament, since int64) {
	var text string
	t.each([]any{&text}, func() {
		var e tournament.Event
		_ = json.Unmarshal([]byte(text), &e) // a tournament passes over what makes no sense
		to.Events = append(to.Events, e)
	}, `SELECT event FROM tournament_events WHERE tournament = $1 AND revision > $2 ORDER BY number`, to.ID, since)
	if since == 0 && len(to.Events) != to.Count {
		t.fail(fmt.Errorf("the tournament %.20q lacks events", to.ID))
	}
}

// changedTournaments leaves the archive out of a whole club.
func (t *tx) changedTournaments(since int64) []Tournament {
	list := t.tournaments(`revision > $1 AND (archived = 0 OR $2 = 1)`, since, since != 0)
	for i := range list {
		t.addEvents(&list[i], since)
	}
	return list
}

// Tournament returns one with all its events.
func (db *DB) Tournament(ctx context.Context, id string) (found Tournament, err error) {
	err = db.read(ctx, func(t *tx) {
		list := t.tournaments(`id = $1`, id)
		if len(list) == 0 {
			t.fail(Refuse(CodeNotFound, "the club has no tournament %s", id))
			return
		}
		found = list[0]
		t.addEvents(&found, 0)
	})
	return found, err
}

// Archive returns the finished tournaments before a number, or the last ones before 0,
// newest first and without their events.
func (db *DB) Archive(ctx context.Context, before int32, limit int) (list []Tournament, err error) {
	err = db.read(ctx, func(t *tx) {
		list = t.tournaments(`archived = 1 AND number < $1 ORDER BY number DESC LIMIT $2`, cmp.Or(before, math.MaxInt32), limit)
	})
	return list, err
}

// ErrTooManyTournaments refuses one beyond the limits.
var ErrTooManyTournaments = Refuse(CodeBadRequest, "a club may have %d tournaments that are not finished, and an organiser %d; end one first", MaxTournaments, MaxOwnTournaments)

// AddTournament stores a new one.
func (db *DB) AddTournament(ctx context.Context, n Tournament) error {
	return db.change(ctx, func(t *tx) {
		var all, own, number int
		t.one([]any{&all, &own}, `SELECT COUNT(*), COUNT(CASE organiser WHEN $1 THEN 1 END) FROM tournaments WHERE archived = 0`, n.Organiser)
		if all >= MaxTournaments || own >= MaxOwnTournaments {
			t.fail(ErrTooManyTournaments)
		}
		t.one([]any{&number}, `SELECT COALESCE(MAX(number), 0) + 1 FROM tournaments`)
		t.exec(`INSERT INTO tournaments VALUES ($1, $2, $3, $4, $5, $6, 0, 0, 0, $7)`, n.ID, number, n.Organiser, n.Name, jsonText(n.Plan), jsonText(n.Settings), t.revision)
	})
}

// Append adds an event to a tournament that has so many, or returns [ErrStale]. So of two
// nodes that decide at once, only one does. A player who enters claims the name.
func (db *DB) Append(ctx context.Context, id string, count int, e tournament.Event, name string) error {
	return db.change(ctx, func(t *tx) {
		if t.report(Report{id, e}) != count+1 {
			t.fail(ErrStale)
		}
		if e.Kind == tournament.Enter {
			t.introduce(e.Player, name, e.Bot)
		}
	})
}

// Report adds events, whatever has come before them.
func (db *DB) Report(ctx context.Context, reports ...Report) error {
	if len(reports) == 0 {
		return nil
	}
	return db.change(ctx, func(t *tx) {
		for _, r := range reports {
			t.report(r)
		}
	})
}

// report returns the event's number, or 0 if a restore has taken its tournament away.
func (t *tx) report(r Report) (number int) {
	if t.one([]any{&number}, `UPDATE tournaments SET events = events + 1, revision = $2 WHERE id = $1 RETURNING events`, r.Tournament, t.revision) {
		t.exec(`INSERT INTO tournament_events VALUES ($1, $2, $3, $4)`, r.Tournament, number, jsonText(r.Event), t.revision)
	}
	return number
}

// PutAway archives a tournament that has finished after so many events, unless a restore
// has changed it meanwhile.
func (db *DB) PutAway(ctx context.Context, id string, events, entrants int) error {
	return db.change(ctx, func(t *tx) {
		if !t.exec(`UPDATE tournaments SET archived = 1, entrants = $2, revision = $3 WHERE id = $1 AND archived = 0 AND events = $4`, id, entrants, t.revision, events) {
			t.fail(errUnchanged)
		}
	})
}
