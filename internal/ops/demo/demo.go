// Package demo runs a server and two bots in one process. They meet and play as
// strangers would, over a real data channel, but only on loopback.
package demo

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"sync"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/internal/server/daemon"
	"github.com/logic-highlow/highlow/internal/ui/report"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
	"github.com/logic-highlow/highlow/signaling"
)

var botNames = [2]string{"Aoi", "Ren"}

// Config says what to play, and where to tell of it.
type Config struct {
	Matches  int
	Settings peer.Settings
	Records  datadir.Records
	Printer  report.Printer
}

// Run plays the matches, verifies both records of each, and prints them. When
// ctx ends the bots resign, and keep their records.
func Run(ctx context.Context, config Config) error {
	url, stop, err := startServer()
	if err != nil {
		return err
	}
	defer stop()
	bots, err := newBots(url, config)
	if err != nil {
		return err
	}
	teller := newTeller(config)
	for range config.Matches {
		seats, err := playMatch(ctx, bots)
		if ctx.Err() != nil {
			return hint.With(context.Cause(ctx), "the records so far are in %s", config.Records.Dir())
		}
		if err != nil {
			return err
		}
		if err := check(seats); err != nil {
			return hint.With(err, "this is a bug in highlow; please report it with both records")
		}
		if err := teller.tell(seats); err != nil {
			return err
		}
	}
	return teller.sumUp()
}

func startServer() (url string, stop func(), err error) {
	server, err := signaling.New(signaling.Config{})
	if err != nil {
		return "", nil, err
	}
	h, err := daemon.Listen("127.0.0.1:0", server, slog.New(slog.DiscardHandler))
	if err != nil {
		return "", nil, hint.With(err, "the demo needs the loopback interface")
	}
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() { _ = h.Serve(ctx) }) // the bots would report its loss
	return h.URL(), func() { cancel(); serving.Wait() }, nil
}

func newBots(url string, config Config) (bots [2]*client.Client, err error) {
	room := link.NewRoomCode()
	for i, name := range botNames {
		player, err := bot.New("casual", rand.Uint64())
		if err != nil {
			return bots, err
		}
		bots[i] = client.New(client.Config{
			Dial:    rtc.Config{Server: url, Name: name, Room: room, Settings: config.Settings, Bot: true, Loopback: true},
			Player:  player,
			Records: config.Records,
		})
	}
	return bots, nil
}

// playMatch returns both sides of a match, by seat.
func playMatch(ctx context.Context, bots [2]*client.Client) ([2]client.Match, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var sides [2]client.Match
	var playing sync.WaitGroup
	for i, c := range bots {
		playing.Go(func() {
			var err error
			if sides[i], err = c.Play(ctx); err != nil {
				fail(err)
			}
		})
	}
	playing.Wait()
	if sides[0].Seat != 0 {
		sides[0], sides[1] = sides[1], sides[0]
	}
	return sides, context.Cause(ctx)
}

// check reads both records back, and holds them and both results to one story.
func check(seats [2]client.Match) error {
	agrees := func(o peer.Outcome) bool { return o.Winner == seats[0].Winner && o.StateHash == seats[0].StateHash }
	var records [2]report.Verified
	var verifying sync.WaitGroup
	for seat, side := range seats {
		verifying.Go(func() { records[seat] = report.VerifyFile(side.File) })
	}
	verifying.Wait()
	for seat, side := range seats {
		switch verified := records[seat]; {
		case verified.Verdict != peer.Valid:
			return fmt.Errorf("%s is %s: %s", side.File, verified.Verdict, verified.Detail)
		case !agrees(side.Outcome) || !agrees(verified.Outcome):
			return fmt.Errorf("the peers disagree about the match in %s", side.File)
		}
	}
	return nil
}
