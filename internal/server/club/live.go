package club

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/server/referee"
)

const (
	maxLive = 200 // that are listed
	// A node says which matches it has at each change, though no oftener than liveGap,
	// and at least every liveBeat. The others believe it for liveLife.
	liveGap  = 500 * time.Millisecond
	liveBeat = 3 * time.Second
	liveLife = 10 * time.Second
)

// A liveMatch is a rated one that a referee has a player of.
type liveMatch struct {
	Match      string        `json:"match"`
	Format     game.Format   `json:"format"`
	Players    [2]livePlayer `json:"players"`
	Began      time.Time     `json:"began"`
	Tournament string        `json:"tournament,omitzero"`
	Round      int           `json:"round,omitzero"`
	Table      int           `json:"table,omitzero"`

	// For the nodes alone.
	Pairing  string `json:"pairing,omitzero"`
	OneSided bool   `json:"one_sided,omitzero"` // only one player has owned it, who could have made it up
}

type livePlayer struct {
	Key         string `json:"key"`
	Name        string `json:"name"`
	Bot         bool   `json:"bot"`
	Rating      int32  `json:"rating"`
	Provisional bool   `json:"provisional"`
}

type live struct {
	node    string // a random name for this one
	noted   []byte // of the steward
	notedAt time.Time

	mu     sync.Mutex
	others []liveMatch
	readAt time.Time
	nodes  int
}

// byInterest puts tournaments first, from their top tables down, and then the strongest pairs.
func byInterest(a, b liveMatch) int {
	const last = 1 << 30
	strength := func(m liveMatch) int32 { return m.Players[0].Rating + m.Players[1].Rating }
	return cmp.Or(cmp.Compare(cmp.Or(a.Table, last), cmp.Or(b.Table, last)), cmp.Compare(strength(b), strength(a)), cmp.Compare(a.Match, b.Match))
}

// ownLive returns all of this node's tables, and as many other matches as could be listed.
func (c *Club) ownLive() (list []liveMatch) {
	tables := 0
	for _, s := range c.judge.Live() {
		m := c.liveMatchOf(s)
		if list = append(list, m); m.Table != 0 {
			tables++
		}
	}
	slices.SortFunc(list, byInterest)
	return list[:min(len(list), tables+maxLive)]
}

func (c *Club) liveMatchOf(s referee.Show) liveMatch {
	settings, _ := driver.ReadSettings(s.Pairing.Settings) // or it would not be rated
	m := liveMatch{Match: s.Match, Format: settings.Format, Began: s.Pairing.Time, OneSided: len(s.Frames) == 0}
	if at := s.Pairing.Table; at != (ruling.Table{}) && s.Rematch == 0 {
		m.Tournament, m.Round, m.Table, m.Pairing = at.Tournament, at.Round, at.Number, s.Pairing.ID
	}
	for seat, entrant := range s.Pairing.Players {
		standing := c.board().Of(c.roster.Player(identity.Show(entrant.Key)), settings.Format)
		m.Players[seat] = livePlayer{standing.Key, cmp.Or(standing.Name, link.Anonymous), standing.Bot || s.Bots[seat], standing.Rating, standing.Provisional}
		if s.Names != nil {
			m.Players[seat].Name = s.Names[seat]
		}
	}
	return m
}

// noteLive tells the other nodes of this one's matches. While tournaments run it does so
// even if there are none, to show that it reaches the database.
func (c *Club) noteLive(ctx context.Context, own []liveMatch, forTournaments bool) error {
	l := &c.live
	text, _ := json.Marshal(own) // it has nothing that JSON lacks
	changed, age := !bytes.Equal(text, l.noted) && (own != nil || l.noted != nil), time.Since(l.notedAt)
	if (!changed || age < liveGap) && (own == nil && !forTournaments || age < liveBeat) {
		return nil
	}
	l.noted, l.notedAt = text, time.Now()
	return c.db.NoteLive(ctx, l.node, text, time.Now().Add(liveLife))
}

// othersLive also returns how many other nodes have spoken lately.
func (c *Club) othersLive(ctx context.Context) (_ []liveMatch, nodes int, _ error) {
	l := &c.live
	l.mu.Lock()
	others, nodes, fresh := l.others, l.nodes, time.Since(l.readAt) < liveGap
	if l.mu.Unlock(); fresh {
		return others, nodes, nil
	}
	lists, err := c.db.Live(ctx, l.node)
	if err != nil {
		return nil, 0, err
	}
	others = nil
	for _, text := range lists {
		var list []liveMatch
		_ = json.Unmarshal(text, &list) // or that node's go unlisted
		others = append(others, list...)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.others, l.nodes, l.readAt = others, len(lists), time.Now()
	return others, l.nodes, nil
}

func (c *Club) listLive(q *request) (any, error) {
	others, _, _ := c.othersLive(q.Context()) // this node's can be watched without the database
	only, listed := q.param("tournament"), map[string]bool{}
	all := slices.DeleteFunc(slices.Concat(c.ownLive(), others), func(m liveMatch) bool {
		if m.OneSided || listed[m.Match] || only != "" && !strings.EqualFold(m.Tournament, only) {
			return true
		}
		listed[m.Match] = true
		return false
	})
	slices.SortFunc(all, byInterest)
	matches := append([]liveMatch{}, all[:min(len(all), maxLive)]...)
	for i := range matches {
		matches[i].Pairing = ""
	}
	return map[string]any{"matches": matches}, nil
}
