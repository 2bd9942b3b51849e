package loadtest

import (
	"context"
	"crypto/ed25519"
	"errors"
	"math/rand/v2"
	"os"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
)

// fallbackTime is ample for a pipe to give up on WebRTC and use the WebSocket.
const fallbackTime = 10 * time.Second

var errUnfinished = errors.New("a match was not played to one end for both bots")

// play has two bots play a whole match, and keeps no record.
func (t *test) play(ctx context.Context, room string, stage *Stage) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	start := time.Now()
	var sides [2]side
	var playing sync.WaitGroup
	for i := range sides {
		playing.Go(func() {
			var err error
			if sides[i], err = t.playSide(ctx, room); err != nil {
				fail(err)
			}
		})
	}
	playing.Wait()
	if err := context.Cause(ctx); err != nil {
		return err
	}
	if sides[0].Winner == game.Nobody || sides[0].Reason != peer.ReasonPlayed || sides[0].StateHash != sides[1].StateHash {
		return errUnfinished
	}
	stage.time(stepConnect, max(sides[0].connect, sides[1].connect))
	stage.time(stepMatch, time.Since(start))
	stage.countPath(string(sides[0].Path))
	return nil
}

type side struct {
	peer.Result
	connect time.Duration
}

func (t *test) playSide(ctx context.Context, room string) (side, error) {
	player, err := bot.New("random", rand.Uint64())
	if err != nil {
		return side{}, err
	}
	dialing, cancel := context.WithTimeoutCause(ctx, t.Timeout+fallbackTime, os.ErrDeadlineExceeded)
	defer cancel()
	conn, err := rtc.Dial(dialing, rtc.Config{Server: t.Server, Name: playerName, Room: room, Bot: true, Loopback: t.Loopback, RelayOnly: t.RelayOnly})
	if err != nil {
		return side{}, err
	}
	defer func() { _ = conn.Close() }()
	_, key, _ := ed25519.GenerateKey(nil) // the system's randomness does not fail
	result, err := peer.Play(ctx, conn, peer.Config{Name: playerName, Key: key, Player: player})
	return side{result, conn.ConnectTime()}, err
}
