package club

import (
	"cmp"
	"context"
	"errors"
	"net/netip"
	"strconv"
	"time"

	"github.com/logic-highlow/highlow/internal/base/wait"
	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/internal/play/tournament"
	"github.com/logic-highlow/highlow/internal/server/club/clubname"
	"github.com/logic-highlow/highlow/internal/server/club/hall"
	"github.com/logic-highlow/highlow/internal/server/club/store"
)

const (
	// tournamentKiB is what an address is charged for making one, so that it has 128 a day.
	tournamentKiB = 1 << 10
	// gatherTime is how long news of a whole tournament is gathered, for each of its players.
	// A large one has a long answer, and changes many times a second.
	gatherTime = 5 * time.Millisecond
)

// contest returns the tournament that a request names.
func (c *Club) contest(q *request) (*hall.Contest, error) {
	id, _, err := clubapi.ParseTournament(q.PathValue("id"))
	if err != nil {
		return nil, store.Refuse(store.CodeNotFound, "a tournament's id has 8 letters and digits")
	}
	c.catchUp(q.Context(), freshTime)
	if found := c.hall.Find(id); found != nil {
		return found, nil
	}
	row, err := c.db.Tournament(q.Context(), id)
	if err != nil {
		return nil, err
	}
	c.catchUp(q.Context(), admitTime) // another node may have only just made it
	if found := c.hall.Find(id); found != nil {
		return found, nil
	}
	return c.hall.Recall(row), nil
}

func (c *Club) ofTournament(serve func(*request, *hall.Contest) (any, error)) route {
	return func(q *request) (any, error) {
		t, err := c.contest(q)
		if err != nil {
			return nil, err
		}
		return serve(q, t)
	}
}

// decide stores an event if the tournament takes it, and returns once this node has it too.
func (c *Club) decide(ctx context.Context, t *hall.Contest, e tournament.Event, name string) error {
	ctx, cancel := context.WithTimeout(ctx, newsWait)
	defer cancel()
	t.Writing.Lock()
	defer t.Writing.Unlock()
	for {
		e.Time = time.Now().Unix()
		count, err := t.Check(e)
		if errors.Is(err, tournament.ErrNoChange) {
			return nil
		}
		if err == nil {
			err = c.db.Append(ctx, t.ID, count, e, name)
		}
		if err == nil || errors.Is(err, store.ErrStale) {
			c.catchUp(ctx, answerTime)
		}
		if !errors.Is(err, store.ErrStale) {
			return err
		}
		if c.hall.Find(t.ID) != t || t.Now().Count == count { // it is not being followed
			c.hall.Forget(t.ID)
			return errDown
		}
	}
}

// awaitNews returns how a tournament stands once its stamp is not the one that was seen.
func awaitNews(q *request, t *hall.Contest, stamp func(*hall.Moment) string) *hall.Moment {
	for timeout := time.After(newsWait); ; {
		now := t.Now()
		if stamp(now) != q.param("seen") {
			return now
		}
		select {
		case <-now.Outdated:
		case <-timeout:
			return now
		case <-q.Context().Done():
			return now
		}
	}
}

func (c *Club) showTournament(q *request, t *hall.Contest) (any, error) {
	if now := awaitNews(q, t, (*hall.Moment).Stamp); q.param("seen") != "" {
		_ = wait.For(q.Context(), time.Duration(now.Entrants)*gatherTime)
	}
	return t.Now().JSON(&c.roster), nil
}

func (c *Club) listTournaments(q *request) (any, error) {
	c.catchUp(q.Context(), freshTime)
	before, limit := int32(q.place()), q.limit()
	list, listed := []clubapi.Heading{}, map[string]bool{}
	if current, _ := c.hall.Current(); before == 0 {
		for _, t := range current {
			list, listed[t.ID] = append(list, t.Now().Heading(&c.roster)), true
		}
	}
	archive, err := c.db.Archive(q.Context(), before, limit+1)
	for _, row := range archive[:min(len(archive), limit)] {
		if !listed[row.ID] {
			list = append(list, hall.Heading(row, &c.roster))
		}
	}
	answer := map[string]any{"tournaments": list}
	if len(archive) > limit {
		answer["next"] = strconv.Itoa(int(archive[limit-1].Number))
	}
	return answer, cmp.Or(q.fault, err)
}

func (c *Club) makeTournament(q *request) (any, error) {
	var order clubapi.Order
	q.read(&order, maxBody)
	name, fits := clubname.Title(order.Name)
	plan := tournament.Plan{
		System: order.System, Field: order.Field, Rounds: order.Rounds, Final: order.Final, Created: time.Now().Unix(),
		Break: *cmp.Or(order.Break, new(tournament.DefaultBreak)), NoShow: order.NoShow,
	}
	if !order.Starts.IsZero() {
		plan.Starts = max(order.Starts.Unix(), 1)
	}
	plan, impossible := plan.Checked()
	switch unplayable := cmp.Or(order.Settings.Validate(), driver.CheckRatedClocks(order.Settings)); {
	case q.fault != nil || impossible != nil:
		return nil, cmp.Or(q.fault, impossible)
	case !fits || name == "":
		return nil, store.Refuse(link.CodeBadName, "a tournament's name has 1 to %d characters, all of them visible", clubname.MaxTitle)
	case unplayable != nil:
		return nil, tournament.Refusal{Why: "invalid", Text: "a tournament's matches are rated, and cannot have those settings: " + unplayable.Error()}
	case c.lacksInvitation(q.player):
		return nil, errMembersOnly
	case c.limits.isFull(q.from):
		return nil, errFull
	}
	row := store.Tournament{ID: link.NewRoomCode(), Organiser: q.player.ID, Name: name, Plan: plan, Settings: order.Settings}
	if err := c.db.AddTournament(q.Context(), row); errors.Is(err, store.ErrTooManyTournaments) {
		return nil, tournament.Refusal{Why: "too_many", Text: err.Error()}
	} else if err != nil {
		return nil, err
	}
	c.limits.charge(tournamentKiB, [2]netip.Addr{q.from})
	c.catchUp(q.Context(), admitTime)
	return c.hall.Recall(row).Now().JSON(&c.roster), nil
}

func (c *Club) organise(q *request, t *hall.Contest) (any, error) {
	if q.player.ID != t.Organiser && !q.player.Admin {
		return nil, store.Refuse(clubapi.CodeNotOrganiser, "only the tournament's organiser, or an admin of the club, may do that")
	}
	var a clubapi.Action
	q.read(&a, maxBody)
	e := tournament.Event{Kind: a.Action}
	switch a.Action {
	case tournament.Start, tournament.Pause, tournament.Resume, tournament.End:
	case tournament.Remove:
		e.Player = c.known(q, a.Key).Key
	case tournament.Correct:
		if e.Round, e.Table = a.Round, a.Table; a.Winner != "" {
			e.Winner = c.known(q, a.Winner).Key
		}
	default:
		q.complain("there is no action %.40q", a.Action)
	}
	if q.fault != nil {
		return nil, q.fault
	}
	if e.Kind == tournament.End { // so that it cancels no match that has just begun
		_ = c.reportMeetings(q.Context(), c.ownLive()) // the next write meets any fault
	}
	if err := c.decide(q.Context(), t, e, ""); err != nil {
		return nil, err
	}
	c.log.Info("an organiser acted", "tournament", t.ID, "key", q.player.Key, "action", string(e.Kind))
	return t.Now().JSON(&c.roster), nil
}
