package client

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
)

// sendTime is how long the results that are waiting may hold up a player.
const sendTime = 10 * time.Second

// finalCodes say that the club will never take a result. The page goes by the same.
var finalCodes = []link.Code{"bad_request", "bad_result"}

// A courier is shared by the matches of one key, so that only one sends results at a time.
type courier struct {
	sync.Mutex
	receipts sync.Map // by their records' paths, until they are asked for
}

// sendResults gives the server those that its referee never acknowledged. What fails is
// tried again the next time.
func (config Config) sendResults(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, sendTime)
	defer cancel()
	config.courier.Lock()
	defer config.courier.Unlock()
	waiting := config.Records.Unsent()
	club, err := clubapi.New(config.Dial.Server, nil, "")
	if len(waiting) == 0 || err != nil {
		return
	}
	// A server is known by its referee's key, whichever of its addresses or nodes this is.
	referee, _ := club.Referee(ctx) // or no pairing is its own
	for _, u := range waiting {
		if pairing, err := ruling.ReadPairing(u.Pairing); err != nil || !pairing.Key.Equal(referee) {
			continue
		}
		record, err := u.Record()
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // a record that is gone is refused, and so ends the wait
			config.Notify("a result cannot be sent to the club: " + err.Error())
			continue
		}
		receipt, err := club.SendResult(ctx, u.Unsent, record)
		switch refusal, _ := errors.AsType[link.Refusal](err); {
		case err == nil:
			u.Done([]byte(receipt.Ruling))
			config.courier.receipts.Store(u.Path, receipt)
		case slices.Contains(finalCodes, refusal.Code):
			u.Done(nil)
			config.Notify("the club does not take the result in " + u.Path)
		default:
			return
		}
	}
}
