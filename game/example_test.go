package game_test

import (
	"context"
	"fmt"
	"log"

	"github.com/logic-highlow/highlow/game"
)

// A bot is a function from a view to one of its legal actions.
func Example() {
	cautious := game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) {
		return v.Default(), nil
	})
	greedy := game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) {
		if v.Phase == game.PhasePlay {
			return v.Odds.Likelier(), nil
		}
		return v.Legal[0], nil
	})

	table, err := game.NewTable(game.Settings{}, 7)
	if err != nil {
		log.Fatal(err)
	}
	winner, err := table.Play(context.Background(), [2]game.Player{cautious, greedy})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("winner:", winner, "sets:", table.View(0).Sets)
	// Output: winner: 0 sets: [2 0]
}

// The rules never draw a card themselves: they say what they need.
func ExampleState_Need() {
	state, err := game.New(game.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(state.Phase(), state.Need().Kind == game.NeedSealed)

	ready := game.Action{Kind: game.Ready}
	if err := state.Answer(game.Answer{Actions: [2]game.Action{ready, ready}}, nil); err != nil {
		log.Fatal(err)
	}
	fmt.Println(state.Phase(), state.Need().Kind == game.NeedChance)
	// Output:
	// ready true
	// offer true
}

// Actions are read and written as the words that a bot in any language uses.
func ExampleParseAction() {
	action, err := game.ParseAction("use swap void2")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(action == game.Action{Kind: game.Use, Item: game.Swap, Target: game.Void2})
	// Output: true
}
