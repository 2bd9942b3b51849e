package referee

import (
	"context"
	"crypto/ed25519"
	"encoding/json"
	"net/netip"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/wait"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/signaling"
)

const (
	// Both seats wait for a look, even in a match that is not rated.
	lookTimeout = time.Second
	keepTimeout = time.Minute
	errandPause = time.Second // after one has failed
)

// A Club keeps a referee's rulings, and rates some of them. Its methods are called
// concurrently. An error means that its database is down.
type Club interface {
	// Terms must be quick.
	Terms(signaling.Pair) ruling.Terms
	// Look returns what is kept of a match, which may be no ruling.
	Look(context.Context, Case) (Entry, error)
	// Keep stores a case's ruling, unless it has one that this does not outrank. It
	// returns the one that stands.
	Keep(context.Context, Case) (Entry, error)
	// Blame is told of a player who has left a rated match before it began.
	Blame(context.Context, Case, ed25519.PublicKey) error
	// Recall returns a match that is over and public. It fails for any other.
	Recall(ctx context.Context, match string) (Show, error)
}

// A Case is one match, as a club is told of it.
type Case struct {
	Pairing *ruling.Pairing
	Match   string
	Hellos  [2]*ledger.Hello
	Callers [2]netip.Addr // of the seats that have called

	// For [Club.Keep].
	Ruling *ruling.Ruling
	Record []byte
	// Late is whose time ran out, if it is to blame, or game.Nobody. Disowned says that
	// it plays another match instead, so that this one is its opponent's invention.
	Late     game.Seat
	Disowned bool
}

// An Entry is what a club has of a match.
type Entry struct {
	Ruling string          // its line, or ""
	Record []byte          // that the ruling rests on, unless it is the case's own
	Club   json.RawMessage // for the seats of a rated match: a peer.Club
	Names  [2]string       // with that
}

// KeepIn gives the referee a club. Call it before the server starts.
func (r *Referee) KeepIn(club Club) { r.club, r.custody.Club = club, true }

// SetClubDown says whether the club could keep a result now.
func (r *Referee) SetClubDown(down bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.custody.ClubDown == down {
		return
	}
	r.custody.ClubDown = down
	for _, t := range r.tables {
		if t.called {
			r.tick(t)
		}
	}
}

// runErrands does those of a table one at a time, so no seat can pile them up. The
// caller holds the table's lock.
func (r *Referee) runErrands(t *table) {
	if t.onErrand {
		return
	}
	pair, e := t.pair, t.pair.Errand()
	if t.onErrand = e != nil; e == nil {
		return
	}
	e.Callers = [2]netip.Addr{t.callers[0].Addr(), t.callers[1].Addr()}
	r.working.Go(func() {
		entry, err := r.ask(e)
		if err != nil && e.Ruling != nil {
			_ = wait.For(r.closing, errandPause)
		}
		r.judge(t, func(now time.Time) {
			if t.onErrand = false; t.pair == pair {
				pair.Report(e, entry, err, now)
			}
		})
	})
}

func (r *Referee) ask(e *Errand) (Entry, error) {
	timeout, ask := lookTimeout, r.club.Look
	if e.Ruling != nil {
		timeout, ask = keepTimeout, r.club.Keep
	}
	ctx, cancel := context.WithTimeout(r.closing, timeout)
	defer cancel()
	if e.Leaver != nil {
		return Entry{}, r.club.Blame(ctx, e.Case, e.Leaver)
	}
	return ask(ctx, e.Case)
}
