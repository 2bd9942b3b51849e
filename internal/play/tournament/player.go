package tournament

import (
	"slices"
	"sort"
)

// A Status says whether a player takes part.
type Status string

// The statuses.
const (
	None    Status = "none" // never entered, or withdrew before the start
	Active  Status = "active"
	Paused  Status = "paused"
	Gone    Status = "withdrawn"
	Removed Status = "removed"
	Out     Status = "out" // of a knockout
)

// These keep the list of events short, whatever players do.
const (
	MaxChanges = 40             // times that one player may enter, pause or withdraw; a withdrawal is never refused
	MaxKeys    = 2 * MaxPlayers // players who ever entered, with those who left before the start
)

type player struct {
	key    string
	bot    bool
	rating int
	seed   int // from 1; 0 if not listed

	status   Status // never Out, which follows from the results
	changes  int
	pausedBy *table // whose result paused the player, if any did

	tables []*table // by round; nil, or too short, for a missed one
	points int
	idle   int // rounds without an opponent while active
}

func (p *player) tableIn(round int) *table {
	if round < 1 || round > len(p.tables) {
		return nil
	}
	return p.tables[round-1]
}

func (p *player) active() bool { return p.status == Active }

// staying reports that the player is active, or is expected back.
func (p *player) staying() bool { return p.status == Active || p.status == Paused }

func (t *Tournament) out(p *player) bool {
	bracket, ok := t.system.(knockout)
	return ok && bracket.beaten(p)
}

// A turnout counts the players who can still be paired.
type turnout struct{ active, staying, people int }

func (t *Tournament) turnout() (n turnout) {
	for _, p := range t.field {
		if !p.staying() || t.out(p) {
			continue
		}
		n.staying++
		n.active += oneIf(p.active())
		n.people += oneIf(!p.bot) // even a paused one, or the bots would finish before it was back
	}
	return n
}

var errTooOften = refuse(whyTooOften, "a player may enter, pause and withdraw only %d times in one tournament", MaxChanges)

func (t *Tournament) enter(e Event) (change, error) {
	p := t.known[e.Player]
	if p == nil {
		p = &player{key: e.Player, status: None}
	}
	switch {
	case p.key == "":
		return nil, refuse(whyInvalid, "an entry needs a player")
	case p.status == Removed:
		return nil, errRemoved
	case p.active():
		return nil, ErrNoChange
	case e.Bot && t.plan.Field == People:
		return nil, refuse(whyField, "this tournament is for people only")
	case !e.Bot && t.plan.Field == Bots:
		return nil, refuse(whyField, "this tournament is for bots only")
	case p.changes >= MaxChanges:
		return nil, errTooOften
	case t.out(p):
		return nil, refuse(whyClosed, "that player is out of the knockout")
	}
	if p.status == None {
		if err := t.admit(p.changes == 0); err != nil {
			return nil, err
		}
	}
	return func() {
		if p.status == None {
			p.bot, p.rating = e.Bot, e.Rating
			t.list(p)
		}
		p.status, p.pausedBy = Active, nil
		p.changes++
	}, nil
}

// admit says why one more player cannot be listed.
func (t *Tournament) admit(newKey bool) error {
	switch {
	case t.state == Running && (t.ending || !t.system.admitsLate()):
		return refuse(whyClosed, "it is too late to enter this tournament")
	case len(t.field) >= t.plan.places():
		return refuse(whyFull, "the tournament is full, with %d players", len(t.field))
	case newKey && len(t.known) >= MaxKeys:
		return refuse(whyFull, "the tournament has had %d entrants, and takes no more", MaxKeys)
	}
	return nil
}

// list seeds a player behind everybody who is rated as high.
func (t *Tournament) list(p *player) {
	at := sort.Search(len(t.field), func(i int) bool { return t.field[i].rating < p.rating })
	t.known[p.key] = p
	t.field = slices.Insert(t.field, at, p)
	t.reseed(at)
}

func (t *Tournament) unlist(p *player) {
	at := p.seed - 1
	t.field = slices.Delete(t.field, at, at+1)
	p.seed = 0
	t.reseed(at)
}

func (t *Tournament) reseed(from int) {
	for i := from; i < len(t.field); i++ {
		t.field[i].seed = i + 1
	}
}

func (t *Tournament) withdraw(e Event) (change, error) {
	p := t.known[e.Player]
	switch {
	case p == nil:
		return nil, errNotEntered
	case !p.staying() || t.out(p):
		return nil, ErrNoChange
	case t.state == Open:
		return func() { t.leave(p, None, e.Time) }, nil
	}
	return func() { t.leave(p, Gone, e.Time) }, nil
}

func (t *Tournament) rest(e Event) (change, error) {
	p := t.known[e.Player]
	switch {
	case p == nil || p.status == None || p.status == Gone:
		return nil, errNotEntered
	case p.status == Removed:
		return nil, errRemoved
	case p.status == Paused || t.out(p):
		return nil, ErrNoChange
	case p.changes >= MaxChanges:
		return nil, errTooOften
	}
	return func() { t.leave(p, Paused, e.Time) }, nil
}

func (t *Tournament) remove(e Event) (change, error) {
	p := t.known[e.Player]
	switch {
	case p == nil:
		return nil, errNotEntered
	case p.status == Removed:
		return nil, ErrNoChange
	}
	return func() { t.leave(p, Removed, e.Time) }, nil
}

// leave gives a player any status but Active. A match that has begun is played out.
func (t *Tournament) leave(p *player, status Status, now int64) {
	if p.active() {
		t.stirredAt = now
	}
	p.status, p.pausedBy = status, nil
	p.changes++
	if t.state == Open && status != Paused && p.seed != 0 {
		t.unlist(p)
	}
	if table := p.tableIn(len(t.rounds)); table != nil {
		t.release(table, now)
	}
}
