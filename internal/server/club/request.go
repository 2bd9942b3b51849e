package club

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"math"
	"net/http"
	"net/netip"
	"strconv"
	"strings"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/server/club/board"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/internal/server/quota"
)

const (
	defaultPage, maxPage = 100, 200
	maxBody              = 4 << 10
)

// A request keeps the first fault in what it is asked for.
type request struct {
	*http.Request
	w      http.ResponseWriter
	from   netip.Addr
	player *board.Player // once it has logged in
	fault  error
}

func (q *request) allowedBy(limiter *quota.Limiter) bool {
	return quota.Local(q.from) || limiter.Allow(q.from)
}

func (q *request) complain(format string, args ...any) {
	q.fault = cmp.Or(q.fault, store.Refuse(store.CodeBadRequest, format, args...))
}

func (q *request) read(body any, limit int64) {
	text, err := io.ReadAll(http.MaxBytesReader(q.w, q.Body, limit))
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		q.fault = err
	} else if err = cmp.Or(err, json.Unmarshal(text, body)); err != nil {
		q.complain("the body is not the JSON that this route takes: %.200v", err)
	}
}

func (q *request) param(name string) string { return q.URL.Query().Get(name) }

func (q *request) number(name string, usual, least, most int) int {
	n, err := strconv.Atoi(cmp.Or(q.param(name), strconv.Itoa(usual)))
	if err != nil || n < least || n > most {
		q.complain("%s is a number from %d to %d", name, least, most)
		return usual
	}
	return n
}

func (q *request) limit() int { return q.number("limit", defaultPage, 1, maxPage) }

// place is where a page of a numbered list begins.
func (q *request) place() int { return q.number("next", 0, 0, math.MaxInt32) }

func (q *request) truth(name string) bool {
	is, err := strconv.ParseBool(cmp.Or(q.param(name), "false"))
	if err != nil {
		q.complain("%s is true or false", name)
	}
	return is
}

func (q *request) format() (format game.Format) {
	if text := q.param("format"); text != "" && format.UnmarshalText([]byte(text)) != nil {
		q.complain("format is sets or z")
	}
	return format
}

// known returns the player who has a key.
func (c *Club) known(q *request, text string) *board.Player {
	key, err := identity.Parse(strings.ReplaceAll(text, " ", "+")) // as a query that was not encoded has it
	if err != nil {
		q.complain("%v", err)
	}
	p := c.roster.Player(identity.Show(key))
	if p.ID == 0 {
		q.fault = cmp.Or(q.fault, store.Refuse(store.CodeNotFound, "the club does not know that key"))
	}
	return p
}

// A page is a part of a list of players.
type page[T any] struct {
	Players []T    `json:"players"`
	Total   int    `json:"total"`
	Next    string `json:"next,omitzero"`
}

func pageOf[T any](players []T, from, total int) page[T] {
	p := page[T]{Players: append([]T{}, players...), Total: total}
	if next := from + len(players); next < total {
		p.Next = strconv.Itoa(next)
	}
	return p
}

// cut returns the page of a whole list that a request asks for.
func cut[T any](q *request, all []T) page[T] {
	from := min(q.place(), len(all))
	return pageOf(all[from:min(from+q.limit(), len(all))], from, len(all))
}

// attach makes the answer a file to be saved. Its name must be our own.
func (q *request) attach(name, mediaType string) {
	q.w.Header().Set("Content-Type", mediaType)
	q.w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
}
