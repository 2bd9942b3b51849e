package tui

import (
	"context"
	"errors"

	"github.com/logic-highlow/highlow/internal/client"
	"github.com/logic-highlow/highlow/peer"
)

// Online returns the venue where a client finds opponents. The config needs a
// Profile, and no Player.
func Online(config client.Config) Venue { return online{config} }

type online struct{ config client.Config }

func (o online) host(ctx context.Context, commands <-chan peer.Command, tell func(news)) error {
	waitWith := func(players int) { tell(lobby{o.config.Dial.Server, o.config.Dial.Room, players}) }
	var shown string // the match
	screen := &client.Screen{
		OnWaiting: func(players int) { waitWith(max(players, 1)) },
		OnUpdate: func(u peer.Update) {
			// A resumed match arrives whole, and is not to be paced as if it were one move.
			tell(frame{Update: u, anew: u.Match != shown})
			shown = u.Match
		},
		OnRecord: func(file string) { tell(filed{file}) },
	}
	o.config.Screen = screen
	player := client.New(o.config)
	for ctx.Err() == nil {
		waitWith(0)
		meeting, part := context.WithCancel(ctx)
		forwarded := make(chan peer.Command, cap(commands)) // new, so that none outlives its opponent
		screen.Commands = forwarded
		go func() {
			defer part()
			forward(meeting, commands, forwarded)
		}()
		match, err := player.Play(meeting)
		tell(parted{match.Suspended()})
		if err != nil && (meeting.Err() == nil || !errors.Is(err, context.Cause(meeting))) {
			part()
			return err
		}
		<-meeting.Done()
	}
	return nil
}

// forward passes commands on until one asks for another opponent.
func forward(ctx context.Context, from <-chan peer.Command, to chan<- peer.Command) {
	for {
		select {
		case <-ctx.Done():
			return
		case c := <-from:
			if c.Kind == commandNewMatch {
				return
			}
			select {
			case to <- c:
			default: // no match is listening
			}
		}
	}
}
