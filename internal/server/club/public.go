package club

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/server/club/board"
	"github.com/logic-highlow/highlow/internal/server/club/store"
)

// chartLength is how many of a player's matches a profile goes by.
const chartLength = 200

func (c *Club) about(q *request) (any, error) {
	rated := c.fresh(q)
	return map[string]any{
		"name": c.roster.club().Name, "members_only": c.MembersOnly(), "rated": !c.down.Load(),
		"players": len(rated.Players()), "matches": rated.Matches, "referee": c.key.Public(),
	}, nil
}

func (c *Club) leaderboard(q *request) (any, error) {
	from := q.place()
	players, total := c.fresh(q).Page(q.format(), q.truth("bots"), from, q.limit())
	return pageOf(players, from, total), q.fault
}

type profile struct {
	board.Standing
	History  []point       `json:"history"`
	Accuracy *int          `json:"accuracy,omitzero"`
	Formats  []game.Format `json:"formats"`
	Joined   board.Time    `json:"joined"`
	Online   bool          `json:"online"`
	Banned   bool          `json:"banned"`
}

type point struct {
	Time   board.Time `json:"time"`
	Rating int        `json:"rating"`
}

func (c *Club) profile(q *request) (any, error) {
	rated, format := c.fresh(q), q.format()
	p := c.known(q, q.PathValue("key"))
	if q.fault != nil {
		return nil, q.fault
	}
	answer := profile{Standing: rated.Of(p, format), History: []point{}, Formats: []game.Format{}, Joined: board.Time(p.Joined), Banned: p.Banned}
	for _, other := range board.Formats {
		if rated.Of(p, other).Matches > 0 {
			answer.Formats = append(answer.Formats, other)
		}
	}
	matches, err := c.db.Matches(q.Context(), store.Filter{Player: p.ID, Formats: []game.Format{format}, Limit: chartLength})
	var accuracy, judged int
	for _, m := range slices.Backward(matches) {
		seat := m.Seats[slices.IndexFunc(m.Seats[:], func(s store.Seat) bool { return s.Player == p.ID })]
		if seat.Rating != nil {
			answer.History = append(answer.History, point{m.Time, *seat.Rating})
		}
		if seat.Accuracy != nil {
			accuracy, judged = accuracy+*seat.Accuracy, judged+1
		}
	}
	if judged > 0 {
		answer.Accuracy = new((accuracy + judged/2) / judged)
	}
	present, unknown := c.db.Present(q.Context(), p.ID)
	answer.Online = len(present) > 0 && !p.Banned
	return answer, cmp.Or(err, unknown)
}

type listedMatch struct {
	Match   string        `json:"match"`
	Format  game.Format   `json:"format"`
	Players [2]listedSeat `json:"players"`
	Winner  game.Seat     `json:"winner"`
	Reason  string        `json:"reason"`
	Time    board.Time    `json:"time"`
	Void    bool          `json:"void,omitzero"`
}

type listedSeat struct {
	Name     string `json:"name"`
	Key      string `json:"key"`
	Bot      bool   `json:"bot"`
	Accuracy *int   `json:"accuracy,omitzero"`
	Rating   *int   `json:"rating,omitzero"`
	Change   *int   `json:"change,omitzero"`
}

func (c *Club) listed(q *request, m store.Match) listedMatch {
	l := listedMatch{Match: m.Match, Format: m.Format, Winner: m.Winner, Reason: m.Reason, Time: m.Time, Void: m.Void}
	for seat, s := range m.Seats {
		if c.roster.WithID(s.Player).ID == 0 { // another node has only just met it
			c.catchUp(q.Context(), admitTime)
		}
		p := c.roster.WithID(s.Player)
		l.Players[seat] = listedSeat{p.Name, p.Key, p.Bot, s.Accuracy, s.Rating, s.Change}
	}
	return l
}

func (c *Club) matches(q *request) (any, error) {
	c.catchUp(q.Context(), freshTime)
	limit := q.limit()
	filter := store.Filter{Limit: limit + 1}
	if key := q.param("player"); key != "" {
		filter.Player = c.known(q, key).ID
	}
	if q.param("format") != "" {
		filter.Formats = []game.Format{q.format()}
	}
	if next := q.param("next"); next != "" {
		if _, err := fmt.Sscanf(next, "%d-%d", &filter.Before.Time, &filter.Before.ID); err != nil || cursorText(filter.Before) != next {
			q.complain("next is not what the last page gave")
		}
	}
	if q.fault != nil {
		return nil, q.fault
	}
	found, err := c.db.Matches(q.Context(), filter)
	answer := struct {
		Matches []listedMatch `json:"matches"`
		Next    string        `json:"next,omitzero"`
	}{Matches: []listedMatch{}}
	if len(found) > limit {
		found = found[:limit]
		answer.Next = cursorText(found[limit-1].Cursor)
	}
	for _, m := range found {
		answer.Matches = append(answer.Matches, c.listed(q, m))
	}
	return answer, err
}

func cursorText(c store.Cursor) string { return fmt.Sprintf("%d-%d", int64(c.Time), c.ID) }

var matchFile = regexp.MustCompile(`^([0-9a-f]{64})(|\.hlr|\.ruling)$`)

// match serves no record of a match that is not rated.
func (c *Club) match(q *request) (any, error) {
	named := matchFile.FindStringSubmatch(strings.ToLower(q.PathValue("match")))
	if named == nil {
		return nil, store.Refuse(store.CodeNotFound, "a match's id has 64 hex digits")
	}
	m, err := c.db.Match(q.Context(), named[1])
	if err != nil {
		return nil, err
	}
	if named[2] == "" {
		return c.listed(q, m), nil
	}
	kept, err := c.db.Kept(q.Context(), m.Match)
	file := kept.Ruling
	if err == nil && named[2] == ".hlr" {
		file, err = kept.Record()
	}
	if err == nil {
		q.attach(named[0], "application/octet-stream")
		q.w.Header().Set("Content-Length", strconv.Itoa(len(file)))
		_, _ = q.w.Write(file) // the caller has gone
	}
	return nil, err
}
