package housebot

import (
	"context"
	"fmt"
	"log/slog"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/internal/testing/nextrules"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
	"github.com/logic-highlow/highlow/signaling"
)

func TestALonePlayerGetsALabelledBotAndARematch(t *testing.T) {
	bots, err := New(2, "expert", slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	server, err := signaling.New(signaling.Config{OnOffer: bots.Offer, Relay: &signaling.RelayConfig{Listen: "127.0.0.1:0"}})
	if err != nil {
		t.Fatal(err)
	}
	site := httptest.NewServer(server)
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { bots.Run(ctx, site.URL) })
	t.Cleanup(func() {
		stop()
		running.Wait()
		_ = server.Close()
		site.Close()
	})

	conn, err := rtc.Dial(ctx, rtc.Config{Server: site.URL, Loopback: true, Settings: peer.Settings{Settings: game.Settings{Sets: 1}}})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()

	player, _ := bot.New("random", 1)
	commands, results := make(chan peer.Command, 1), map[string]peer.Reason{}
	result, err := peer.Play(ctx, conn, peer.Config{Player: player, Commands: commands, Rematches: true, OnUpdate: func(u peer.Update) {
		if u.Path != "" && u.Path != peer.WebSocket {
			t.Errorf("the path is %s", u.Path)
		}
		if u.Result == nil || results[u.Match] != "" {
			return
		}
		if results[u.Match] = u.Result.Reason; len(results) == 1 {
			commands <- peer.Command{Kind: peer.CommandRematch}
		} else {
			stop()
		}
	}})
	if opponent := result.Players[1]; err != nil || len(results) != 2 || result.Reason != peer.ReasonPlayed || !opponent.Bot || opponent.Name != name {
		t.Errorf("%v against %+v: %v", results, opponent, err)
	}
	if pairings := server.Stats().Pairings; pairings != 1 {
		t.Errorf("%d pairings: the free bot should have met nobody", pairings)
	}
}

func TestHouseBotsStayOutOfQueuesThatTheyCannotPlay(t *testing.T) {
	for settings, want := range map[string]bool{
		`{}`: true, `{"format":"z","clock":10}`: true, `{"rules":1,"class":"3B"}`: true,
		fmt.Sprintf(`{"rules":%d}`, nextrules.Version): false, `{"rules":99}`: false, `{"protocol":2}`: false, `{"format":"duel"}`: false,
	} {
		if plays([]byte(settings)) != want {
			t.Errorf("%s: want %t", settings, want)
		}
	}
}
