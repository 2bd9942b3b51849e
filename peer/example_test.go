package peer_test

import (
	"fmt"
	"log"
	"os"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
)

// Anyone can check a record, with no key and no server.
func ExampleVerify() {
	file, err := os.Open("testdata/record-v1.hlr")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = file.Close() }()

	report, err := peer.Verify(file)
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(report.Verdict)
	if report.Verdict == peer.Valid {
		fmt.Println(report.Players[report.Winner].Name, "won, with sets", report.Sets)
	}
	// Output:
	// valid
	// Aoi won, with sets [2 1]
}

// A replay shows the cards that the players could not see.
func ExampleReplay() {
	file, err := os.Open("testdata/record-v1.hlr")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = file.Close() }()

	_, steps, err := peer.Replay(file)
	if err != nil {
		log.Panic(err)
	}
	for _, step := range steps {
		if view := step.Views[0]; view.Phase == game.PhasePlay {
			fmt.Println("the first base was", view.Base, "and the next card", step.Hidden[1])
			break
		}
	}
	// Output: the first base was 6 and the next card 7
}
