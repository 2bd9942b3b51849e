package playout

import (
	"testing"

	"github.com/logic-highlow/highlow/game"
)

func TestAPilotPlaysJustTheRestOfADecidedSet(t *testing.T) {
	var piloted int
	for seed := range uint64(60) {
		table, _ := game.NewTable(game.Settings{}, seed)
		var p Pilot
		promised := game.Nobody
		for table.Awaits(0) || table.Awaits(1) {
			v := table.View(0)
			for _, e := range v.Events {
				if e.Kind == game.EventSetWon && promised != game.Nobody && e.Seat != promised {
					t.Fatalf("seed %d: the set was promised to seat %d", seed, promised)
				} else if e.Kind == game.EventSetWon {
					promised = game.Nobody
				}
			}
			winner, action, again := Winner(&v), v.Default(), v
			c, moves := p.Follow(&v)
			if _, twice := p.Follow(&again); twice || moves && len(v.Legal) > 0 {
				t.Fatalf("seed %d: one choice could be made twice", seed)
			}
			if !moves {
				c, moves = p.Engage()
			}
			if moves != (winner != game.Nobody) || moves && c.Action != action {
				t.Fatalf("seed %d: with the winner %d it plays %v", seed, winner, c)
			}
			if moves {
				piloted, promised = piloted+1, winner
			}
			seat := game.Seat(0)
			if !table.Awaits(0) {
				theirs := table.View(1)
				seat, action = 1, theirs.Legal[len(theirs.Legal)-1]
			}
			if err := table.Apply(seat, action); err != nil {
				t.Fatal(err)
			}
		}
	}
	if piloted < 20 {
		t.Errorf("it made only %d moves", piloted)
	}
}
