package club

import (
	"crypto/ed25519"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/play/rating"
	"github.com/logic-highlow/highlow/internal/server/club/board"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/signaling"
)

func TestTheQueuePrefersANearRatingAndANewOpponent(t *testing.T) {
	var c Club
	changes := &store.Changes{Whole: true, Revision: 1}
	var who []signaling.Player
	for i, name := range []string{"strong", "weak", "new", "newer"} {
		p := newPlayer(name)
		changes.Players = append(changes.Players, &board.Player{ID: int32(i + 1), Key: p.public()})
		who = append(who, signaling.Player{Key: p.key.Public().(ed25519.PublicKey), Rated: true, Settings: []byte("{}")})
	}
	for id := range int32(30) {
		changes.Results = append(changes.Results, board.Result{ID: id + 1, Result: rating.Result{Winner: 1, Loser: 2}})
	}
	c.roster.apply(changes)
	c.rater.hand(changes)
	c.rater.rate()
	strong, weak, fresh, fresher, unrated := who[0], who[1], who[2], who[3], signaling.Player{}

	near, far := c.reluctance(strong, fresh, 2), c.reluctance(strong, weak, 2)
	if c.reluctance(fresh, fresher, 2) != 0 || near <= 0 || far <= near || far > mostForGap || c.reluctance(strong, weak, 0) != mostIfQuiet {
		t.Errorf("it waits %v for a near rating, and %v for a far one", near, far)
	}
	if c.reluctance(fresh, unrated, 2) != forUnrated || c.reluctance(fresh, unrated, 0) != 0 || c.reluctance(unrated, unrated, 2) != 0 {
		t.Error("those who are not rated are not one crowd with the others")
	}
	for _, want := range []time.Duration{5, 10, 15, 20, 20} {
		if c.rivals.note(fresh.Key, fresher.Key); c.reluctance(fresher, fresh, 2) != want*time.Second || c.reluctance(fresher, fresh, 0) != 0 {
			t.Errorf("a repeat waits %v, want %d s", c.reluctance(fresher, fresh, 2), want)
		}
	}
	c.rivals.note(fresh.Key, strong.Key)
	if c.rivals.note(fresher.Key, weak.Key); c.reluctance(fresh, fresher, 2) != 0 {
		t.Error("two who have since met others still wait")
	}
}
