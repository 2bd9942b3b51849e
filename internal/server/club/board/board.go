// Package board lists a club's players by their ratings. It does no I/O, so a server
// and "highlow standings" give the same figures for the same results.
package board

import (
	"cmp"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/rating"
)

// Formats each have a board.
var Formats = [...]game.Format{game.FormatSets, game.FormatZ}

// A Result is a rated match.
type Result struct {
	ID     int32 // from 1, without gaps
	Format game.Format
	Void   bool
	rating.Result
}

// A Standing is one line of a board.
type Standing struct {
	Key         string      `json:"key"`
	Name        string      `json:"name"`
	Bot         bool        `json:"bot"`
	Rating      int32       `json:"rating"`
	Error       int32       `json:"error"`
	Skill       int32       `json:"skill"`
	Matches     int32       `json:"matches"`
	Wins        int32       `json:"wins"`
	Provisional bool        `json:"provisional"`
	Rank        int32       `json:"rank,omitzero"`
	Format      game.Format `json:"format"`
}

// A Tally gathers players and results. The zero value is empty. It is not safe for concurrent use.
type Tally struct {
	players []*Player // by id; none is ever changed, only replaced
	results []Result  // likewise by id
	counted int

	books  [len(Formats)]rating.Book
	fitted [len(Formats)][]rating.Standing // nil if stale
}

func grown[T any](list []T, id int32) []T {
	return append(list, make([]T, max(int(id)+1-len(list), 0))...)
}

// SetPlayer adds a player, or replaces the one with its id.
func (t *Tally) SetPlayer(p *Player) {
	t.players = grown(t.players, p.ID)
	if before := t.players[p.ID]; before != nil && before.role() != p.role() {
		clear(t.fitted[:])
	}
	t.players[p.ID] = p
}

// SetResult adds a result, or replaces the one with its id. Its players must be set.
func (t *Tally) SetResult(r Result) {
	t.results = grown(t.results, r.ID)
	if before := t.results[r.ID]; before.ID != 0 && !before.Void {
		t.books[before.Format].Remove(before.Result)
		t.fitted[before.Format], t.counted = nil, t.counted-1
	}
	if t.results[r.ID] = r; !r.Void {
		t.books[r.Format].Add(r.Result)
		t.fitted[r.Format], t.counted = nil, t.counted+1
	}
}

// A Board is a tally at one moment. It never changes.
type Board struct {
	Matches int

	players []*Player
	formats [len(Formats)]listing
}

type listing struct {
	standings []rating.Standing // by player
	rank      []int32           // likewise
	all       []int32           // the players who are listed, in order
	kinds     [2][]int32        // the same, of people and of bots
}

// Board rates whatever has changed.
func (t *Tally) Board() *Board {
	b := &Board{Matches: t.counted, players: slices.Clone(t.players)}
	for _, format := range Formats {
		if t.fitted[format] == nil {
			t.fitted[format] = t.books[format].Standings(func(id int32) rating.Role { return t.players[id].role() })
		}
		b.formats[format] = b.list(t.fitted[format])
	}
	return b
}

func kindOf(bot bool) int {
	if bot {
		return 1
	}
	return 0
}

func (b *Board) list(standings []rating.Standing) listing {
	l := listing{standings: standings, rank: make([]int32, len(standings))}
	for id, s := range standings {
		if s.Matches > 0 && !b.players[id].Banned {
			l.all = append(l.all, int32(id))
		}
	}
	slices.SortFunc(l.all, func(x, y int32) int {
		s, t := &standings[x], &standings[y]
		if order := cmp.Or(kindOf(t.Settled)-kindOf(s.Settled), int(t.Rating-s.Rating), int(t.Matches-s.Matches)); order != 0 {
			return order
		}
		return cmp.Compare(b.players[x].Key, b.players[y].Key)
	})
	for _, id := range l.all {
		kind := &l.kinds[kindOf(b.players[id].Bot)]
		if *kind = append(*kind, id); standings[id].Settled {
			l.rank[id] = int32(len(*kind))
		}
	}
	return l
}

// Of returns the standing of any player, who may have no match on this board.
func (b *Board) Of(p *Player, format game.Format) Standing {
	l, s, rank := &b.formats[format], rating.Unrated, int32(0)
	if int(p.ID) < len(l.standings) && p.ID != 0 && b.players[p.ID].Key == p.Key {
		s, rank = l.standings[p.ID], l.rank[p.ID]
	}
	return Standing{p.Key, p.Name, p.Bot, s.Rating, s.Error, s.Skill, s.Matches, s.Wins, !s.Settled, rank, format}
}

// Page returns some of the people or of the bots, and how many of them there are.
func (b *Board) Page(format game.Format, bots bool, from, limit int) (_ []Standing, total int) {
	ids := b.formats[format].kinds[kindOf(bots)]
	from = min(from, len(ids))
	return b.standings(format, ids[from:min(from+limit, len(ids))]), len(ids)
}

// All returns people and bots together: the ranked, best first, and then the provisional.
func (b *Board) All(format game.Format) []Standing { return b.standings(format, b.formats[format].all) }

func (b *Board) standings(format game.Format, ids []int32) []Standing {
	list := make([]Standing, len(ids))
	for i, id := range ids {
		list[i] = b.Of(b.players[id], format)
	}
	return list
}

// A Member is a player as a host sees it.
type Member struct {
	Key        string `json:"key"`
	Name       string `json:"name"`
	Bot        bool   `json:"bot"`
	Matches    int32  `json:"matches"`
	Joined     Time   `json:"joined"`
	Banned     bool   `json:"banned"`
	Member     bool   `json:"member"`
	Admin      bool   `json:"admin"`
	NameLocked bool   `json:"name_locked"`
}

// Member returns that of any player.
func (b *Board) Member(p *Player) Member {
	m := Member{p.Key, p.Name, p.Bot, 0, Time(p.Joined), p.Banned, p.Member, p.Admin, p.Locked}
	for _, format := range Formats {
		m.Matches += b.Of(p, format).Matches
	}
	return m
}

// Players returns all, in the order in which they joined.
func (b *Board) Players() []*Player { return b.players[min(len(b.players), 1):] }
