package soak

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"

	"github.com/gorilla/websocket"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/socket"
	"github.com/logic-highlow/highlow/internal/client/watch"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
)

const (
	leaveUnready abort = "leave before it begins"
	vanish       abort = "vanish"
)

// What a spectator does.
const (
	stays      = "spectator stays"
	leaves     = "spectator leaves"
	neverReads = "spectator never reads"
)

// A rated match is one plan, all from its seed. It is in a room, where a club makes
// nobody wait for having left earlier ones.
type rated struct {
	site       *clubSite
	room       string
	seed       uint64
	names      [2]string
	keys       [2]ed25519.PrivateKey
	direct     bool
	abort      abort // by the first of those players
	update     int   // at which it comes, once the match has begun: too soon for a winner
	spectators []string
}

func planRated(seed uint64, number int, site *clubSite, members []ed25519.PrivateKey) rated {
	random := rand.New(rand.NewPCG(seed, uint64(number)))
	m := rated{site: site, room: fmt.Sprintf("SOAK%d", number), seed: random.Uint64(), direct: random.IntN(4) == 0, update: 1 + random.IntN(4)}
	for i, member := range random.Perm(len(members))[:2] {
		m.names[i], m.keys[i] = fmt.Sprint("Member ", member), members[member]
	}
	m.abort = []abort{none, none, none, leaveUnready, resign, vanish}[random.IntN(6)]
	for _, kind := range []string{stays, leaves, neverReads} {
		if random.IntN(3) == 0 && m.abort != leaveUnready {
			m.spectators = append(m.spectators, kind)
		}
	}
	return m
}

// counts is false after a vanishing unless the opponent waits it out, as the referee
// rules for nobody when both have gone.
func (m rated) counts() bool {
	return m.abort == none || m.abort == resign || m.abort == vanish && rig.SitsOutCountdowns()
}

// play returns the match's id.
func (m rated) play(ctx context.Context, yield func()) (string, error) {
	ctx, stop := context.WithTimeout(ctx, 2*patience) // one is for a countdown
	defer stop()
	var playing, watching sync.WaitGroup
	var result peer.Result
	errs := make([]error, 2+len(m.spectators))
	over, open := make(chan struct{}), sync.Once{}
	playing.Go(func() {
		defer close(over)
		result, errs[1] = m.side(ctx, 1, none, func(u peer.Update) {
			if u.Club.Cards[0].Name == "" { // the referee has yet to hear of it
				return
			}
			open.Do(func() {
				for i, kind := range m.spectators {
					watching.Go(func() { errs[2+i] = m.watch(ctx, u.Match, kind, over) })
				}
			})
		})
	})
	_, errs[0] = m.side(ctx, 0, m.abort, func(peer.Update) {})
	if m.abort == vanish {
		if yield(); !m.counts() {
			stop()
		}
	}
	playing.Wait()
	watching.Wait()
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return "", fmt.Errorf("hung: %v", errs)
	case m.abort == vanish && !m.counts():
		return "", nil
	case m.abort != none && result.Winner != result.Seat, result.Reason == peer.ReasonCheat:
		return "", fmt.Errorf("seat %d has the result %s for %d: %v", result.Seat, result.Reason, result.Winner, errs)
	case result.Unsent != peer.Unsent{}: // the referee was slow, so a client sends it itself
		errs = append(errs, m.site.ask(ctx, "POST", "/matches", struct {
			peer.Unsent
			Record []byte `json:"record"`
		}{result.Unsent, result.Record}))
	}
	return result.Match, errors.Join(errs...)
}

func (m rated) side(ctx context.Context, who int, abort abort, see func(peer.Update)) (peer.Result, error) {
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	conn, err := rtc.Dial(ctx, rtc.Config{
		Server: m.site.url, Name: m.names[who], Key: m.keys[who], Room: m.room, Rated: true, Loopback: true, RelayOnly: !m.direct,
		Settings: peer.Settings{Settings: game.Settings{Sets: 1}},
	})
	if err != nil {
		return peer.Result{}, err
	}
	defer func() { _ = conn.Close() }()
	commands, updates := make(chan peer.Command, 1), 0
	config := peer.Config{Name: m.names[who], Key: m.keys[who], Commands: commands}
	if abort != leaveUnready { // a bot is ready at once
		if config.Player, err = bot.New("random", m.seed+uint64(who)); err != nil {
			return peer.Result{}, err
		}
	}
	config.OnUpdate = func(u peer.Update) {
		if see(u); u.Match == "" || u.SafetyCode == "" && abort != leaveUnready {
			return
		}
		switch updates++; {
		case abort == leaveUnready && updates == 1, abort == resign && updates == m.update:
			commands <- peer.Command{Kind: peer.CommandResign}
		case abort == vanish && updates == m.update:
			leave()
		}
	}
	result, err := peer.Play(ctx, conn, config)
	if abort == vanish {
		conn.Suspend()
		return result, nil
	}
	return result, err
}

var errSeenEnough = errors.New("the spectator leaves")

func (m rated) watch(ctx context.Context, match, kind string, over <-chan struct{}) error {
	if kind == neverReads {
		address, _ := link.SocketURL(m.site.url) // the players have used it
		conn, _, err := websocket.DefaultDialer.DialContext(ctx, address, nil)
		if err != nil {
			return err
		}
		err = conn.WriteMessage(websocket.TextMessage, link.Message{Type: link.TypeWatch, Match: match}.Encode())
		<-over
		return cmp.Or(err, conn.Close())
	}
	var sockets socket.Opener
	defer sockets.Wait()
	err := watch.Follow(ctx, &sockets, watch.Config{Server: m.site.url, Match: match, OnUpdate: func(watch.Update) error {
		if kind == leaves {
			return errSeenEnough
		}
		return nil
	}})
	if errors.Is(err, errSeenEnough) {
		return nil
	}
	return err
}
