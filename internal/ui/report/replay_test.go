package report

import (
	"slices"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
)

func TestBothSeatsLooksKeepTheirPlaces(t *testing.T) {
	saw := func(seat game.Seat) game.Event { return game.Event{Kind: game.EventSaw, Seat: seat} }
	looked := func(seat game.Seat) game.Event { return game.Event{Kind: game.EventLooked, Seat: seat} }
	got := mergeEvents([2]game.View{
		{Events: []game.Event{looked(1), saw(0), looked(0)}},
		{Events: []game.Event{saw(1), looked(1), looked(0)}},
	})
	if want := []game.Event{saw(1), looked(1), saw(0), looked(0)}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestFaceDownShowsWhatIsLeft(t *testing.T) {
	step := peer.Step{Hidden: game.Layout{5: 4, 6: 10, 7: 1, 9: 3}, Views: [2]game.View{{Deck: make([]game.Slot, 2)}}}
	if got := (Printer{}).faceDown(step); got != "(Face down: deck 4 10; Void 1 - 3.)" {
		t.Error(got)
	}
}
