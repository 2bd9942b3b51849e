package bot_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/logic-highlow/highlow/bot"
	"github.com/logic-highlow/highlow/game"
)

// A player of your own can be measured against a level without a network.
func ExampleNew() {
	mine := game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) { return v.Default(), nil })
	wins := 0
	for seed := range uint64(100) {
		casual, _ := bot.New(bot.Casual, seed)
		table, _ := game.NewTable(game.Settings{}, seed)
		if winner, _ := table.Play(context.Background(), [2]game.Player{mine, casual}); winner == 0 {
			wins++
		}
	}
	fmt.Println(wins, "of 100")
	// Output: 5 of 100
}

// A line as a program reads it: the last call of a set, whose winner it decides.
const line = `{"seat":0,"settings":{"sets":2},"phase":"play","turn":0,"winner":-1,"set_number":1,"deck_number":3,
	"set_opener":0,"deck_opener":1,"tie_winner":1,"score":[6,6],"pot":0,"base":3,"pivot":3,"discards":[10,9,8,7,6],
	"deck":[{}],"unknown":[1,2,4,5],"odds":{"high":0.5,"low":0.5},"items":[["xray"],[]],
	"legal":[{"kind":"high"},{"kind":"low"},{"kind":"use","item":"xray"}]}`

func ExampleAdvise() {
	var v game.View
	if err := json.Unmarshal([]byte(line), &v); err != nil {
		log.Fatal(err)
	}
	advice, err := bot.Advise(bot.Master, v)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v, by %.2f\n", advice.Best, advice.Values)
	// Output: use xray, by [0.50 0.50 1.00]
}

// A view that was read from JSON gives a state, on which the rules play on.
func Example_search() {
	var v game.View
	if err := json.Unmarshal([]byte(line), &v); err != nil || v.Validate() != nil {
		log.Fatal("no view")
	}
	for _, card := range v.Unknown {
		state, events := v.State(), game.Log{}
		var cards game.Layout
		cards[game.DeckSize-len(v.Deck)] = card
		_ = state.Apply(v.Seat, game.Action{Kind: game.High}, nil)
		_ = state.Answer(game.Answer{Cards: cards}, &events)
		fmt.Println(card, events[0].Kind)
	}
	// Output:
	// 1 bust
	// 2 bust
	// 4 hit
	// 5 hit
}
