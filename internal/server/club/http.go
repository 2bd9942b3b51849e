package club

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/play/tournament"
	"github.com/logic-highlow/highlow/internal/server/club/board"
	"github.com/logic-highlow/highlow/internal/server/club/store"
)

// Path begins the club's routes, below the page's address. docs/club-api.md specifies them.
const Path = "/v1/club"

// freshTime is how long an answer waits to be up to date. In most clubs that is enough.
const freshTime = 20 * time.Millisecond

// The codes of the routes alone.
const (
	codeNotAdmin  link.Code = "not_admin"
	codeBadResult link.Code = "bad_result"
)

var statuses = map[link.Code]int{
	store.CodeBadRequest: http.StatusBadRequest, link.CodeBadName: http.StatusBadRequest,
	store.CodeNotFound: http.StatusNotFound,
	link.CodeNameTaken: http.StatusConflict, store.CodeOffline: http.StatusConflict,
	clubapi.CodeImpossible: http.StatusConflict,
	codeBadResult:          http.StatusUnprocessableEntity,
	link.CodeTooFast:       http.StatusTooManyRequests, link.CodeClubDown: http.StatusServiceUnavailable,
}

var errTooFast = link.Refusal{Code: link.CodeTooFast, Text: "too many requests come from your network", RetryIn: 10 * time.Second}

// A route returns its answer, or nil if it has written one itself.
type route func(*request) (any, error)

func (c *Club) table() map[string]route {
	return map[string]route{
		"GET ":                 c.about,
		"GET /leaderboard":     c.leaderboard,
		"GET /players/{key}":   c.profile,
		"GET /matches":         c.matches,
		"GET /matches/{match}": c.match,
		"POST /matches":        c.takeResult,
		"GET /online":          c.online,
		"GET /live":            c.listLive,

		"GET /tournaments":                    c.listTournaments,
		"POST /tournaments":                   c.loggedIn(c.makeTournament),
		"GET /tournaments/{id}":               c.ofTournament(c.showTournament),
		"POST /tournaments/{id}/actions":      c.loggedIn(c.ofTournament(c.organise)),
		"GET /tournaments/{id}/seat":          c.loggedIn(c.ofTournament(c.showSeat)),
		"PUT /tournaments/{id}/seat":          c.loggedIn(c.ofTournament(c.takeSeat)),
		"DELETE /tournaments/{id}/seat":       c.loggedIn(c.ofTournament(c.leaveSeat)),
		"GET /tournaments/{id}/standings.csv": c.sendSheet("standings.csv"),
		"GET /tournaments/{id}/matches.csv":   c.sendSheet("matches.csv"),
		"GET /tournaments/{id}/records.zip":   c.ofTournament(c.sendRecords),

		"GET /login":               c.challenge,
		"POST /login":              c.login,
		"GET /me":                  c.loggedIn(c.me),
		"PUT /me/name":             c.loggedIn(c.setName),
		"DELETE /me/name":          c.loggedIn(c.removeName),
		"GET /inbox":               c.loggedIn(c.inbox),
		"POST /challenges":         c.loggedIn(c.sendChallenge),
		"DELETE /challenges/{key}": c.loggedIn(c.endChallenge),

		"GET /admin/players":  c.forAdmins(c.members),
		"POST /admin/actions": c.forAdmins(c.act),
		"GET /admin/log":      c.forAdmins(c.readLog),
		"GET /admin/backup":   c.forAdmins(c.copying(c.backup)),
		"PUT /admin/backup":   c.forAdmins(c.copying(c.restore)),
		"GET /admin/export":   c.forAdmins(c.copying(c.export)),
	}
}

func belowPath(pattern string) string { return strings.Replace(pattern, " ", " "+Path, 1) }

func (c *Club) addRoutes() {
	for pattern, serve := range c.table() {
		c.routes.HandleFunc(belowPath(pattern), func(w http.ResponseWriter, r *http.Request) { c.serve(w, r, serve) })
	}
}

// Routes returns the patterns of all, in order.
func (c *Club) Routes() (patterns []string) {
	for pattern := range c.table() {
		patterns = append(patterns, belowPath(pattern))
	}
	slices.Sort(patterns)
	return patterns
}

// ServeHTTP answers [Path], and all below it.
func (c *Club) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	c.routes.ServeHTTP(w, r)
}

func (c *Club) serve(w http.ResponseWriter, r *http.Request, serve route) {
	q, limiter := &request{Request: r, w: w, from: c.proxies.CallerOf(r).Address}, c.limits.writes
	if r.Method == http.MethodGet || r.Method == http.MethodHead {
		limiter = c.limits.reads
	}
	var answer any
	var err error = errTooFast
	if q.allowedBy(limiter) {
		answer, err = serve(q)
	}
	if err == nil && answer == nil {
		return
	}
	w.Header().Set("Content-Type", "application/json")
	if err != nil {
		answer = c.refuse(q, err)
	}
	if text, ready := answer.(json.RawMessage); ready { // and large, so not to be checked again
		_, _ = w.Write(text)
		return
	}
	_ = json.NewEncoder(w).Encode(answer) // the caller has gone
}

func (c *Club) refuse(q *request, err error) any {
	answer := map[string]any{}
	if impossible, is := errors.AsType[tournament.Refusal](err); is {
		answer["why"], err = impossible.Why, link.Refusal{Code: clubapi.CodeImpossible, Text: impossible.Text}
	}
	refusal, refused := errors.AsType[link.Refusal](err)
	status := cmp.Or(statuses[refusal.Code], http.StatusForbidden)
	if large, ok := errors.AsType[*http.MaxBytesError](err); ok {
		refusal, status = link.Refusal{Code: store.CodeBadRequest, Text: "the body may have " + strconv.FormatInt(large.Limit, 10) + " bytes"}, http.StatusRequestEntityTooLarge
	} else if !refused {
		if refusal, status = errDown, http.StatusServiceUnavailable; q.Context().Err() == nil && !c.down.Load() {
			c.log.Warn("the club could not answer a request", "route", q.Pattern, "error", err)
		}
	}
	if c.countRefusal(string(refusal.Code)); refusal.RetryIn > 0 {
		q.w.Header().Set("Retry-After", strconv.Itoa(int(refusal.RetryIn.Seconds())))
	}
	q.w.WriteHeader(status)
	answer["code"], answer["message"] = refusal.Code, refusal.Text
	return answer
}

// fresh returns the board, with what was done a moment ago if that is quick to rate.
func (c *Club) fresh(q *request) *board.Board {
	ctx, cancel := context.WithTimeout(q.Context(), freshTime)
	defer cancel()
	c.catchUp(ctx, freshTime)
	if c.rater.latest.Load().took > freshTime {
		return c.board()
	}
	rated, _ := c.rater.await(ctx, c.roster.seen())
	return rated
}
