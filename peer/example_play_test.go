package peer_test

import (
	"context"
	"fmt"
	"log"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
)

// A cable is one end of the simplest Conn: a single Pipe, in memory.
type cable struct {
	seat    game.Seat
	in, out chan peer.ConnEvent
}

func (c cable) Pairing() peer.Pairing         { return peer.Pairing{Seat: c.seat} }
func (c cable) Events() <-chan peer.ConnEvent { return c.in }
func (c cable) Path() peer.Path               { return peer.Direct }
func (c cable) Close()                        { c.out <- peer.ConnEvent{Kind: peer.PipeLost} }
func (c cable) Send(frame []byte)             { c.out <- peer.ConnEvent{Kind: peer.FrameReceived, Frame: frame} }

// A match can be played over anything that carries frames. To play through a
// server, take the Conn from rtc.Dial instead.
func ExamplePlay() {
	// Send must not block, so each channel has room for a whole match.
	a, b := make(chan peer.ConnEvent, 4096), make(chan peer.ConnEvent, 4096)
	here, there := cable{0, a, b}, cable{1, b, a}
	a <- peer.ConnEvent{Kind: peer.PipeOpened, Pipe: here}
	b <- peer.ConnEvent{Kind: peer.PipeOpened, Pipe: there}

	cautious := game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) {
		return v.Default(), nil
	})
	go func() {
		if _, err := peer.Play(context.Background(), there, peer.Config{Name: "Ren", Player: cautious}); err != nil {
			log.Fatal(err)
		}
	}()
	result, err := peer.Play(context.Background(), here, peer.Config{Name: "Aoi", Player: cautious})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Players[0].Name, "against", result.Players[1].Name+":", result.Reason)
	// Output: Aoi against Ren: played
}
