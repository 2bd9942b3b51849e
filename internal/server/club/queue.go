package club

import (
	"crypto/ed25519"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/internal/server/quota"
	"github.com/logic-highlow/highlow/signaling"
)

// How long a player waits for a better opponent than one who is there. All but a repeat
// are below the five seconds after which a house bot comes.
const (
	nearRating  = 100 // points, which cost no wait
	pointsAWait = 100 // and each second widens that by so many
	mostForGap  = 4 * time.Second
	forUnrated  = 3 * time.Second // if only one of the two asks for a rated match
	forRepeat   = 5 * time.Second // for each time in a row that they have met
	mostRepeats = 4
	// mostIfQuiet holds while nobody else from the queue is playing, and so could come back to it.
	mostIfQuiet = 2 * time.Second

	rivalMemory = time.Hour
	maxRivals   = 1 << 16 // in each generation
)

// reluctance implements [signaling.Config.Reluctance]. It is never more than some
// seconds, so all who wait are one crowd.
func (c *Club) reluctance(a, b signaling.Player, playing int) time.Duration {
	if !a.Rated || !b.Rated {
		if a.Rated == b.Rated || playing == 0 {
			return 0
		}
		return forUnrated
	}
	settings, known := driver.ReadSettings(a.Settings)
	if !known {
		return 0
	}
	rated := c.board()
	gap := rated.Of(c.playerOf(a), settings.Format).Rating - rated.Of(c.playerOf(b), settings.Format).Rating
	wait := min(time.Duration(max(gap, -gap, nearRating)-nearRating)*time.Second/pointsAWait, mostForGap)
	switch repeats := c.rivals.inARow(a.Key, b.Key); {
	case playing > 0:
		return wait + time.Duration(min(repeats, mostRepeats))*forRepeat
	case repeats > 0: // they seem to have only each other
		return 0
	}
	return min(wait, mostIfQuiet)
}

// rivals remembers each key's last opponent.
type rivals struct {
	mu   sync.Mutex
	last quota.Recent[string, rival]
}

type rival struct {
	key    string
	inARow int
}

func (r *rivals) against(key, opponent ed25519.PublicKey) int {
	last, _ := r.last.Get(string(key))
	if last.key != string(opponent) {
		return 0
	}
	return last.inARow
}

func (r *rivals) note(a, b ed25519.PublicKey) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.last.Age(maxRivals, rivalMemory)
	r.last.Set(string(a), rival{string(b), r.against(a, b) + 1})
	r.last.Set(string(b), rival{string(a), r.against(b, a) + 1})
}

func (r *rivals) inARow(a, b ed25519.PublicKey) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return max(r.against(a, b), r.against(b, a))
}
