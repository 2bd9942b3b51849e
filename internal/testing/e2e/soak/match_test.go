package soak

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
)

// patience only turns a hang into a report.
const patience = 2 * time.Minute

// An abort is what one player does to a match.
type abort string

const (
	none           abort = "none"
	leaveAlone     abort = "leave while waiting"
	leaveDialing   abort = "leave while connecting"
	leavePlaying   abort = "leave in play"
	suspendForGood abort = "suspend in play"
	resign         abort = "resign"
	cutSocket      abort = "cut the socket"
	restart        abort = "restart and resume"
)

var aborts = []abort{leaveAlone, leaveDialing, leavePlaying, suspendForGood, resign, cutSocket, restart}

// A match is one plan, all from its seed.
type match struct {
	room   string
	seed   uint64
	path   peer.Path
	site   *site
	abort  abort
	update int           // at which an abort in play comes
	delay  time.Duration // after which one while connecting does
}

func plan(seed uint64, number int, withTURN, withoutTURN *site) match {
	random := rand.New(rand.NewPCG(seed, uint64(number)))
	m := match{room: fmt.Sprintf("SOAK%d", number), seed: random.Uint64(), path: peer.Direct, site: withTURN, abort: none}
	switch random.IntN(4) {
	case 0:
		m.path = peer.TURN
	case 1:
		m.path, m.site = peer.WebSocket, withoutTURN
	}
	if random.IntN(2) == 0 {
		m.abort = aborts[random.IntN(len(aborts))]
	}
	m.update = 1 + random.IntN(20)
	m.delay = time.Duration(random.Int64N(int64(time.Millisecond << random.IntN(10))))
	return m
}

// play returns the path of a match that both players finished, and otherwise "".
func (m match) play(ctx context.Context) (peer.Path, error) {
	ctx, stop := context.WithTimeout(ctx, patience)
	defer stop()
	var results [2]peer.Result
	var errs [2]error
	var playing sync.WaitGroup
	if m.abort != leaveAlone {
		playing.Go(func() { results[1], errs[1] = m.side(ctx, "B", none) })
	}
	results[0], errs[0] = m.side(ctx, "A", m.abort)
	// A socket cut before the opponent has a pipe sends them back to the room.
	mustFinish := m.abort == none || m.abort == restart || m.abort == cutSocket && !errors.Is(errs[0], peer.ErrNoOpponent)
	if !mustFinish {
		stop() // the survivor would wait for a new opponent, or for this one
	}
	playing.Wait()
	switch a, b := results[0], results[1]; {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return "", fmt.Errorf("hung: %v", errs)
	case a.Reason == peer.ReasonCheat || b.Reason == peer.ReasonCheat:
		return "", fmt.Errorf("an honest player was accused: %+v, %+v", a.Violation, b.Violation)
	case !mustFinish:
		return "", nil
	case errs != [2]error{} || a.Reason != peer.ReasonPlayed || a.Winner != b.Winner || a.StateHash != b.StateHash:
		return "", fmt.Errorf("%s and %s, winners %v and %v: %v", a.Reason, b.Reason, a.Winner, b.Winner, errs)
	}
	return results[0].Path, nil
}

func (m match) side(whole context.Context, name string, abort abort) (peer.Result, error) {
	ctx, leave := context.WithCancel(whole)
	defer leave()
	dial := rtc.Config{
		Server: m.site.url + m.room + name, Name: name, Room: m.room, Bot: true, Loopback: true, RelayOnly: m.path != peer.Direct,
		Settings: peer.Settings{Settings: game.Settings{Sets: 1}},
	}
	switch abort {
	case leaveAlone:
		dial.OnWaiting = func(int) { leave() }
	case leaveDialing:
		defer time.AfterFunc(m.delay, leave).Stop()
	}
	conn, err := rtc.Dial(ctx, dial)
	if err != nil {
		return peer.Result{}, err
	}
	defer func() { _ = conn.Close() }()

	player, err := bot.New("random", m.seed+uint64(name[0]))
	if err != nil {
		return peer.Result{}, err
	}
	store, commands, updates := new(store), make(chan peer.Command, 1), 0
	config := peer.Config{Name: name, Key: newKey(), Player: player, Store: store, Commands: commands}
	config.OnUpdate = func(u peer.Update) {
		if u.Match == "" && abort == restart || u.Result != nil {
			return // there is nothing to resume yet, or any more
		}
		if updates++; updates != m.update {
			return
		}
		switch abort {
		case leavePlaying, suspendForGood, restart:
			leave()
		case resign:
			commands <- peer.Command{Kind: peer.CommandResign}
		case cutSocket:
			m.site.cut(m.room + name)
		}
	}
	result, err := peer.Play(ctx, conn, config)
	if abort == suspendForGood || abort == restart && store.kept != nil {
		conn.Suspend()
	}
	if abort != restart || store.kept == nil {
		return result, err
	}
	dial.Ticket, config.Resume, config.OnUpdate = store.kept.Pairing.Ticket, store.kept, nil
	again, err := rtc.Dial(whole, dial)
	if err != nil {
		return result, err
	}
	defer func() { _ = again.Close() }()
	return peer.Play(whole, again, config)
}

func newKey() ed25519.PrivateKey {
	_, key, _ := ed25519.GenerateKey(nil) // crypto/rand does not fail
	return key
}

// A store keeps a match in memory.
type store struct{ kept *peer.Saved }

func (s *store) Begin(m peer.Saved) error {
	m.Record = slices.Clone(m.Record)
	s.kept = &m
	return nil
}

func (s *store) Append(data []byte) error {
	s.kept.Record = append(s.kept.Record, data...)
	return nil
}

func (s *store) End(peer.Result) error {
	s.kept = nil
	return nil
}
