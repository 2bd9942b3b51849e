package club

import (
	"net/netip"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/internal/play/tournament"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/server/club/hall"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/internal/server/referee"
	"github.com/logic-highlow/highlow/signaling"
)

var errNoTable = link.Refusal{Code: link.CodeNoTable, Text: "that table of a tournament does not wait for this player"}

func (c *Club) seatIn(q *request, m *hall.Moment) clubapi.Seat {
	return m.Seat(q.player.Key, &c.roster, c.steadySince())
}

func (c *Club) showSeat(q *request, t *hall.Contest) (any, error) {
	return c.seatIn(q, awaitNews(q, t, func(m *hall.Moment) string { return c.seatIn(q, m).Stamp })), nil
}

func (c *Club) takeSeat(q *request, t *hall.Contest) (any, error) {
	var entry clubapi.Entry
	if q.read(&entry, maxBody); q.fault != nil {
		return nil, q.fault
	}
	p := q.player
	if entry.Paused {
		return c.changeSeat(q, t, tournament.Event{Kind: tournament.Rest, Player: p.Key}, "")
	}
	if c.lacksInvitation(p) {
		return nil, errMembersOnly
	}
	name, err := c.nameFor(q, entry)
	if err != nil && c.seatIn(q, t.Now()).Rank == 0 {
		return nil, err
	}
	rating := int(c.board().Of(p, t.Settings.Format).Rating)
	return c.changeSeat(q, t, tournament.Event{Kind: tournament.Enter, Player: p.Key, Bot: entry.Bot || p.Bot, Rating: rating}, name)
}

func (c *Club) leaveSeat(q *request, t *hall.Contest) (any, error) {
	return c.changeSeat(q, t, tournament.Event{Kind: tournament.Withdraw, Player: q.player.Key}, "")
}

func (c *Club) changeSeat(q *request, t *hall.Contest, e tournament.Event, name string) (any, error) {
	if err := c.decide(q.Context(), t, e, name); err != nil {
		return nil, err
	}
	c.limits.charge(1, [2]netip.Addr{q.from})
	return c.seatIn(q, t.Now()), nil
}

// checkTable admits only a table's own two players, for nothing but its match.
func (c *Club) checkTable(who signaling.Player, at ruling.Table) error {
	t := c.hall.Find(at.Tournament)
	if t == nil || !t.Now().Awaits(at, identity.Show(who.Key)) {
		return errNoTable
	}
	if settings, known := driver.ReadSettings(who.Settings); !known || settings.WithDefaults() != t.Settings || !who.Rated || !who.Served {
		return store.Refuse(link.CodeBadSettings, "a tournament's match is rated and refereed, and has the tournament's settings")
	}
	return nil
}

// reportsOf returns what a ruling means to its tournament, if it has one. Unlike a
// rating, that holds it against a player to leave before the match has begun.
func reportsOf(of referee.Case) []store.Report {
	at, given := of.Pairing.Table, of.Ruling
	if at.Tournament == "" || given.Rematch != 0 || given.Winner == game.Nobody && of.Disowned {
		return nil
	}
	e := tournament.Event{
		Kind: tournament.Result, Time: given.Time.Unix(), Round: at.Round, Table: at.Number, Pairing: of.Pairing.ID, Match: given.Match,
		Players: []string{keyOf(of.Hellos[0]), keyOf(of.Hellos[1])}, Reason: tournament.Reason(given.Reason), Proven: given.Proven,
	}
	switch {
	case given.Winner != game.Nobody:
		e.Winner = keyOf(of.Hellos[given.Winner])
	case of.Late != game.Nobody:
		e.Winner, e.Reason = keyOf(of.Hellos[of.Late.Other()]), tournament.Forfeit
	default:
		e.Kind, e.Reason = tournament.Abort, ""
	}
	return []store.Report{{Tournament: at.Tournament, Event: e}}
}

func keyOf(h *ledger.Hello) string { return identity.Show(h.Key[:]) }
