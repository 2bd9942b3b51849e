package tui

import (
	"context"
	"errors"

	"github.com/logic-highlow/highlow/internal/client"
	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/peer"
)

// Online returns the venue where a client finds opponents. The config needs a
// Profile, and no Player.
func Online(config client.Config) Venue { return online{config} }

type online struct{ config client.Config }

func (o online) run(ctx context.Context, commands <-chan peer.Command, tell func(news)) error {
	waitWith := func(w link.Waiting) { tell(lobby{o.config.Dial.Server, o.config.Dial.Room, w}) }
	o.config.OnWaiting = func(w link.Waiting) {
		w.Online = max(w.Online, 1)
		waitWith(w)
	}
	player := client.New(telling(o.config, tell))
	for ctx.Err() == nil {
		waitWith(link.Waiting{})
		meeting, part := context.WithCancel(ctx)
		go func() {
			defer part()
			forward(meeting, commands, player.Do)
		}()
		match, err := player.Play(meeting)
		tell(parted{match.Suspended})
		if err != nil && (meeting.Err() == nil || !errors.Is(err, context.Cause(meeting))) {
			part()
			return err
		}
		<-meeting.Done()
	}
	return nil
}

// telling returns a config whose matches are told.
func telling(config client.Config, tell func(news)) client.Config {
	var shown string // the match
	config.OnRecord = func(file string) { tell(filed{record: file}) }
	config.OnUpdate = func(u lifecycle.Update) {
		// A resumed match arrives whole, and is not to be paced as if it were one move.
		tell(frame{Update: u.Update, Anew: u.Match != shown})
		shown = u.Match
	}
	return config
}

// forward passes commands on until one asks for another opponent.
func forward(ctx context.Context, commands <-chan peer.Command, do func(peer.Command)) {
	for {
		select {
		case <-ctx.Done():
			return
		case c := <-commands:
			if c.Kind == commandNewMatch {
				return
			}
			do(c)
		}
	}
}
