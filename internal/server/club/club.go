// Package club gives a server players with names, matches that count, a leaderboard and tournaments.
// It uses only the hooks of a signaling server and of its referee. docs/club.md is its manual.
//
// The database is the truth, and each node follows it in memory: a roster of players,
// which is always up to date, and a board, which may be one fit behind.
package club

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"log/slog"
	"maps"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/server/club/board"
	"github.com/logic-highlow/highlow/internal/server/club/clubname"
	"github.com/logic-highlow/highlow/internal/server/club/hall"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/internal/server/hosts"
	"github.com/logic-highlow/highlow/internal/server/quota"
	"github.com/logic-highlow/highlow/internal/server/referee"
	"github.com/logic-highlow/highlow/signaling"
)

// Config sets up a [Club].
type Config struct {
	Database    string // as for [store.Open]
	MembersOnly bool   // whatever the club's own setting says
	// HouseLevel is that of the server's own bots, if it has any.
	HouseLevel string
}

// A Club serves one node.
type Club struct {
	db      *store.DB
	log     *slog.Logger
	key     ed25519.PrivateKey // the referee's
	logins  digest.Hash        // signs challenges and tokens
	hosts   hosts.Own
	proxies quota.Proxies
	limits  limits
	routes  http.ServeMux
	judge   *referee.Referee
	server  atomic.Pointer[signaling.Server]

	alwaysMembersOnly bool

	closing context.Context
	close   context.CancelFunc
	working sync.WaitGroup

	rounds rounds
	health health
	roster roster
	rater  rater
	lobby  lobby
	rivals rivals
	hall   hall.Hall
	live   live
	steady atomic.Int64 // when the database or this process last failed, in Unix seconds
	down   atomic.Bool

	mu    sync.Mutex
	stats Stats
}

// Stats are a club's counts.
type Stats struct {
	Up               bool
	Players, Matches int
	RatingTime       time.Duration

	Stored, Aborts uint64            // by this node
	Refusals       map[string]uint64 // by reason
}

// HouseKey returns the lasting key of a server's bots of one level.
func HouseKey(secret []byte, level string) ed25519.PrivateKey {
	seed := digest.Derive(secret, "house bot", []byte(level))
	return ed25519.NewKeyFromSeed(seed[:])
}

// Open reads the club, and sets the hooks that it needs, of a server that has a secret
// and of its referee. Call [Club.Guard] next, and close the club after both.
func Open(ctx context.Context, config Config, server *signaling.Config, judge *referee.Referee) (*Club, error) {
	db, err := store.Open(ctx, config.Database)
	if err != nil {
		return nil, err
	}
	c := &Club{
		db: db, log: quota.Log(cmp.Or(server.Logger, slog.New(slog.DiscardHandler))), judge: judge,
		key: ruling.KeyOf(server.Secret), logins: digest.Derive(server.Secret, "club logins"),
		hosts: hosts.Of(server.PublicURL, server.Hosts), proxies: server.TrustedProxies, limits: newLimits(server),
		alwaysMembersOnly: config.MembersOnly, stats: Stats{Refusals: map[string]uint64{}},
	}
	c.live.node = rand.Text()
	c.rater.wake, c.rounds.wanted = make(chan struct{}, 1), make(chan struct{}, 1)
	if level := config.HouseLevel; level != "" {
		key := HouseKey(server.Secret, level).Public().(ed25519.PublicKey)
		_ = db.EnrolHouseBot(ctx, identity.Show(key), clubname.House+" ("+level+")") // a full disk need not stop the start
	}
	if err := c.follow(ctx); err != nil {
		db.Close()
		return nil, err
	}
	c.rater.rate()
	c.addRoutes()
	server.ProveKeys, server.Admit, server.Reluctance = true, c.admit, c.reluctance
	judge.KeepIn(c)

	c.closing, c.close = context.WithCancel(context.WithoutCancel(ctx))
	c.working.Go(c.keepFollowing)
	c.working.Go(c.keepHouse)
	c.working.Go(c.keepStewarding)
	c.working.Go(func() { c.rater.keepRating(c.closing) })
	return c, nil
}

// Guard has the club end the sockets of a key that is banned, and look into the rooms of tournaments.
func (c *Club) Guard(server *signaling.Server) { c.server.Store(server) }

// Close stops all work. What a player was told is stored already.
func (c *Club) Close() {
	c.close()
	c.working.Wait()
	c.db.Close()
}

// Stats returns the club's counts.
func (c *Club) Stats() Stats {
	rated := c.rater.latest.Load()
	c.mu.Lock()
	defer c.mu.Unlock()
	stats := c.stats
	stats.Up, stats.Players, stats.Matches, stats.RatingTime = !c.down.Load(), len(rated.Players()), rated.Matches, rated.took
	stats.Refusals = maps.Clone(stats.Refusals)
	return stats
}

func (c *Club) count(change func(*Stats)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change(&c.stats)
}

func (c *Club) countRefusal(reason string) { c.count(func(s *Stats) { s.Refusals[reason]++ }) }

func (c *Club) board() *board.Board { return c.rater.latest.Load().Board }
