package peer_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/memconn"
	"github.com/logic-highlow/highlow/peer"
)

// Two bots play a match, and anyone can check its record. A real program gets
// its Conn from rtc.Dial.
func Example() {
	cautious := game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) {
		return v.Default(), nil
	})
	here, there := memconn.Pair(peer.Settings{})

	go func() {
		if _, err := peer.Play(context.Background(), there, peer.Config{Name: "Ren", Player: cautious}); err != nil {
			log.Fatal(err)
		}
	}()
	result, err := peer.Play(context.Background(), here, peer.Config{Name: "Aoi", Player: cautious})
	if err != nil {
		log.Fatal(err)
	}

	report, err := peer.Verify(bytes.NewReader(result.Record))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Players[0].Name, "against", report.Players[1].Name)
	fmt.Println(report.Verdict, report.Reason, report.Winner == result.Winner)
	// Output:
	// Aoi against Ren
	// valid played true
}
