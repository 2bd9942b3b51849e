package club

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/server/club/board"
	"github.com/logic-highlow/highlow/internal/server/club/store"
)

const (
	// newsWait is the longest that an answer waits for news.
	newsWait = 20 * time.Second
	// presenceLife outlasts two waits, so that nobody flickers.
	presenceLife = 45 * time.Second
	maxIncoming  = 10
)

// A lobby is a node's copy of the challenges, and who has asked it for theirs.
type lobby struct {
	mu         sync.Mutex
	challenges map[int32]store.Challenge // by sender
	news       chan struct{}             // closed when they change
	present    map[int32]bool            // that the database has yet to be told of
}

func (l *lobby) apply(changes *store.Changes) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if changes.Whole {
		l.challenges = map[int32]store.Challenge{}
	} else if len(changes.Challenges) == 0 {
		return
	}
	for _, c := range changes.Challenges {
		l.challenges[c.Sender] = c
	}
	maps.DeleteFunc(l.challenges, func(_ int32, c store.Challenge) bool { return time.Until(c.Expires.Time()) <= 0 })
	if l.news != nil {
		close(l.news)
	}
	l.news = make(chan struct{})
}

// of returns the challenges that a player has sent or may accept, oldest first.
func (l *lobby) of(player int32) (list []store.Challenge, news <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, c := range l.challenges {
		if time.Until(c.Expires.Time()) > 0 && (c.Sender == player || c.Target == player && !c.Declined) {
			list = append(list, c)
		}
	}
	slices.SortFunc(list, func(a, b store.Challenge) int { return cmp.Compare(a.Revision, b.Revision) })
	return list, l.news
}

func (l *lobby) see(player int32) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.present == nil {
		l.present = map[int32]bool{}
	}
	l.present[player] = true
}

// notePresent tells the database of all at once, as a write for each would be too many.
func (c *Club) notePresent(ctx context.Context) error {
	c.lobby.mu.Lock()
	present := slices.Sorted(maps.Keys(c.lobby.present)) // in order, so that two nodes cannot deadlock
	c.lobby.present = nil
	c.lobby.mu.Unlock()
	if len(present) == 0 {
		return nil
	}
	return c.db.NotePresent(ctx, present, time.Now().Add(presenceLife))
}

func (c *Club) online(q *request) (any, error) {
	ids, err := c.db.Present(q.Context(), 0)
	rated, format := c.fresh(q), q.format()
	var all []board.Standing
	for _, id := range ids {
		if p := c.roster.WithID(id); p.ID != 0 && !p.Banned {
			all = append(all, rated.Of(p, format))
		}
	}
	slices.SortFunc(all, func(a, b board.Standing) int {
		return cmp.Or(cmp.Compare(b.Rating, a.Rating), cmp.Compare(a.Key, b.Key))
	})
	answer := cut(q, all)
	return answer, cmp.Or(q.fault, err)
}

type challenge struct {
	From     board.Standing `json:"from"`
	To       board.Standing `json:"to"`
	Room     string         `json:"room"`
	Format   game.Format    `json:"format"`
	Expires  board.Time     `json:"expires"`
	Declined bool           `json:"declined,omitzero"`
}

func (c *Club) challengeOf(s store.Challenge) challenge {
	rated := c.board()
	return challenge{rated.Of(c.roster.WithID(s.Sender), s.Format), rated.Of(c.roster.WithID(s.Target), s.Format), s.Room, s.Format, s.Expires, s.Declined}
}

type inbox struct {
	Stamp      string      `json:"stamp"`
	Challenges []challenge `json:"challenges"`
	Sent       *challenge  `json:"sent,omitzero"`
}

func (c *Club) inbox(q *request) (any, error) {
	c.lobby.see(q.player.ID)
	for until := time.Now().Add(newsWait); ; {
		list, news := c.lobby.of(q.player.ID)
		answer, wake := inbox{Stamp: "0", Challenges: []challenge{}}, until
		for _, s := range list {
			switch shown := c.challengeOf(s); {
			case s.Sender == q.player.ID:
				answer.Sent = &shown
			case len(answer.Challenges) == maxIncoming || c.roster.WithID(s.Sender).Banned:
				continue
			default:
				answer.Challenges = append(answer.Challenges, shown)
			}
			if answer.Stamp += fmt.Sprint("-", s.Revision); s.Expires.Time().Before(wake) {
				wake = s.Expires.Time()
			}
		}
		if answer.Stamp != q.param("seen") || time.Until(until) <= 0 {
			return answer, nil
		}
		select {
		case <-news:
		case <-time.After(time.Until(wake)):
		case <-q.Context().Done():
			return answer, nil
		}
	}
}

func (c *Club) sendChallenge(q *request) (any, error) {
	var said struct {
		To, Room string
		Format   game.Format
	}
	q.read(&said, maxBody)
	target := c.known(q, said.To)
	room, err := link.RoomCode(said.Room)
	switch {
	case err != nil:
		q.complain("%v", err)
	case target.ID == q.player.ID:
		q.complain("a player cannot challenge itself")
	}
	if err := cmp.Or(q.fault, c.notePresent(q.Context())); err != nil {
		return nil, err
	}
	sent, err := c.db.Challenge(q.Context(), store.Challenge{Sender: q.player.ID, Target: target.ID, Room: room, Format: said.Format})
	c.catchUp(q.Context(), admitTime)
	return c.challengeOf(sent), err
}

func (c *Club) endChallenge(q *request) (any, error) {
	sender := c.known(q, q.PathValue("key"))
	if q.fault != nil {
		return nil, q.fault
	}
	defer c.catchUp(q.Context(), admitTime)
	return struct{}{}, c.db.EndChallenge(q.Context(), sender.ID, q.player.ID)
}
