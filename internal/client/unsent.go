package client

import (
	"context"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/client/link/socket"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/peer"
)

// sendTime is how long the results that are waiting may hold up a player.
const sendTime = 10 * time.Second

// finalStatuses say that the club will never take a result.
var finalStatuses = []int{http.StatusBadRequest, http.StatusForbidden, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity}

// A receipt is a club's answer to a result.
type receipt struct {
	Ruling string
	Club   peer.Club
}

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
	route, err := socket.NewRoute(config.Dial.Server)
	if len(waiting) == 0 || err != nil {
		return
	}
	// A server is known by its referee's key, whichever of its addresses or nodes this is.
	var referee struct{ Key ed25519.PublicKey }
	route, _ = route.With(config.Dial.Header).Follow(func(r socket.Route) (*http.Response, error) {
		response, body, err := r.Fetch(ctx, "v1/referee", nil)
		_ = json.Unmarshal(body, &referee) // or no pairing is its own
		return response, err
	})
	for _, u := range waiting {
		if pairing, err := ruling.ReadPairing(u.Pairing); err != nil || !pairing.Key.Equal(referee.Key) {
			continue
		}
		switch answer, err := sendResult(ctx, route, u); {
		case err == nil:
			config.courier.receipts.Store(u.Path, answer)
		case !errors.Is(err, errNeverTaken):
			return
		default:
			config.Notify("the club does not take the result in " + u.Path)
		}
	}
}

var errNeverTaken = errors.New("never taken")

func sendResult(ctx context.Context, route socket.Route, u datadir.Unsent) (answer receipt, _ error) {
	record, err := u.Record()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return answer, err
	}
	sent, _ := json.Marshal(map[string]any{"pairing": u.Pairing, "rematch": u.Rematch, "record": record}) // JSON has all of those
	response, body, err := route.Fetch(ctx, "v1/club/matches", sent)
	var refusal struct{ Code string }
	switch {
	case err == nil && json.Unmarshal(body, &answer) == nil && answer.Ruling != "" && len(answer.Ruling) <= ruling.MaxFile:
		u.Done([]byte(answer.Ruling))
		return answer, nil
	case response != nil && json.Unmarshal(body, &refusal) == nil && refusal.Code != "" && // and not a proxy's
		slices.Contains(finalStatuses, response.StatusCode):
		u.Done(nil)
		return answer, errNeverTaken
	}
	return answer, errors.Join(errors.New("the club did not take the result"), err)
}
