// This bot is built on the public packages alone. It plays one match on a
// server by itself or, with -stdio, answers "highlow arena --exec".
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"

	"github.com/logic-highlow/highlow/bot"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
)

func main() {
	config := rtc.Config{Name: "Gopher", Bot: true}
	flag.StringVar(&config.Server, "server", "http://localhost:8080", "address of the server's page")
	flag.StringVar(&config.Room, "room", "", "join this private room, or open it")
	flag.BoolVar(&config.Loopback, "loopback", false, "keep WebRTC on the loopback interface")
	flag.TextVar(&config.Settings.Format, "format", game.FormatSets, "kind of match: sets or z")
	dataDir := flag.String("data-dir", "", "keep the key, the match in progress and records in this directory")
	stdio := flag.Bool("stdio", false, "answer views on standard input instead")
	flag.Parse()

	var err error
	if *stdio {
		err = answerViews()
	} else {
		err = playOnline(context.Background(), config, *dataDir)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func playOnline(ctx context.Context, config rtc.Config, dataDir string) error {
	play := peer.Config{Player: game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) {
		return choose(v.Legal, v.Odds), nil
	})}
	if dataDir != "" {
		store, err := bot.OpenStore(dataDir, config.Server)
		if err != nil {
			return err
		}
		defer func() { _ = store.Close() }()
		if play.Resume, err = store.Saved(); err != nil {
			return err
		}
		if play.Resume != nil {
			config.Ticket = play.Resume.Pairing.Ticket
		}
		config.Key, play.Key, play.Store = store.Key(), store.Key(), store
	}
	conn, err := rtc.Dial(ctx, config)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	result, err := peer.Play(ctx, conn, play)
	if err != nil {
		return err
	}
	standing := fmt.Sprint("sets ", result.Sets)
	if result.Settings.Format == game.FormatZ {
		standing = fmt.Sprint("stages ", result.Stages)
	}
	fmt.Printf("seat %d won (%s), with %s; this bot had seat %d\n", result.Winner, result.Reason, standing, result.Seat)
	return nil
}

func answerViews() error {
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		var v game.View
		if err := json.Unmarshal(lines.Bytes(), &v); err != nil {
			return err
		}
		fmt.Println(choose(v.Legal, v.Odds))
	}
	return lines.Err()
}
