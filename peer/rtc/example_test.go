package rtc_test

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
	"github.com/logic-highlow/highlow/signaling"
)

// Two bots meet on a server, and play one set over a data channel.
func Example() {
	server, err := signaling.New(signaling.Config{})
	if err != nil {
		log.Fatal(err)
	}
	site := httptest.NewServer(server)
	defer site.Close()
	defer func() { _ = server.Close() }()

	cautious := game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) {
		return v.Default(), nil
	})
	results := make(chan peer.Result)
	for _, name := range []string{"Aoi", "Ren"} {
		go func() {
			config := rtc.Config{Server: site.URL, Name: name, Bot: true, Loopback: true}
			config.Settings.Sets = 1
			conn, err := rtc.Dial(context.Background(), config)
			if err != nil {
				log.Fatal(err)
			}
			result, err := peer.Play(context.Background(), conn, peer.Config{Name: name, Player: cautious})
			if err != nil {
				log.Fatal(err)
			}
			_ = conn.Close()
			results <- result
		}()
	}
	one, other := <-results, <-results
	fmt.Println(one.Reason, "and agreed:", one.Winner == other.Winner)
	// Output: played and agreed: true
}

// Two players meet in a room, and one sends a frame and leaves. A real program
// hands the Conn to package peer instead of reading its events.
func ExampleDial() {
	server, err := signaling.New(signaling.Config{})
	if err != nil {
		log.Fatal(err)
	}
	site := httptest.NewServer(server)
	defer site.Close()
	defer func() { _ = server.Close() }()

	dial := func(name string) *rtc.Conn {
		conn, err := rtc.Dial(context.Background(), rtc.Config{Server: site.URL, Name: name, Room: "K7QD2MXP", Loopback: true})
		if err != nil {
			log.Fatal(err)
		}
		return conn
	}

	go func() {
		ren := dial("Ren")
		opened := <-ren.Events()
		opened.Pipe.Send([]byte("good luck"))
		_ = ren.Close()
	}()

	aoi := dial("Aoi")
	defer func() { _ = aoi.Close() }()
	for event := range aoi.Events() {
		switch event.Kind {
		case peer.PipeOpened:
			fmt.Println(event.Pipe.Path(), "pipe to", aoi.Opponent())
		case peer.FrameReceived:
			fmt.Printf("%s\n", event.Frame)
		case peer.OpponentLeft:
			fmt.Println(aoi.Opponent(), "left")
			return
		case peer.ConnFailed:
			log.Panic(event.Err)
		}
	}
	// Output:
	// direct pipe to Ren
	// good luck
	// Ren left
}
