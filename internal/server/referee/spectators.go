package referee

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/signaling"
)

const (
	// showGap is the least time between two messages to a match's spectators.
	showGap = 100 * time.Millisecond
	// maxRedirects is how many of a pairing's earlier matches lead to its present one.
	maxRedirects  = 64
	recallTimeout = 3 * time.Second
)

// A stage gives each audience the show that it asked for. Its lock is taken last.
type stage struct {
	mu        sync.Mutex
	shows     map[string]Show     // by match; one with only Next is a redirect
	named     map[string][]string // what each pairing has in shows, oldest first
	audiences map[string][]*audience
	due       map[string]bool // matches with news for an audience
	timer     *time.Timer     // while any is due
}

// An audience remembers what it has been told.
type audience struct {
	*signaling.Audience
	told Show
}

func newStage() *stage {
	return &stage{shows: map[string]Show{}, named: map[string][]string{}, audiences: map[string][]*audience{}, due: map[string]bool{}}
}

// put replaces a pairing's shows.
func (st *stage) put(pairing string, shows []Show) {
	st.mu.Lock()
	defer st.mu.Unlock()
	named := st.named[pairing]
	for _, s := range shows {
		if !slices.Contains(named, s.Match) {
			named = append(named, s.Match)
		}
		st.set(s.Match, s)
	}
	next := ""
	if len(shows) == 1 && len(shows[0].Frames) > 0 {
		next = shows[0].Match
		st.set(pairing, Show{Next: next})
	}
	st.named[pairing] = slices.DeleteFunc(named, func(match string) bool {
		if slices.ContainsFunc(shows, func(s Show) bool { return s.Match == match }) {
			return false
		}
		last := st.shows[match]
		last.Next = cmp.Or(next, last.Next)
		st.shows[match] = last
		st.tell(match)
		// A club has a rated match for good. An unrated one's link leads on to the rematch.
		if len(shows) == 0 || last.Pairing != nil && last.Pairing.Rated || len(named) > maxRedirects && match == named[0] {
			delete(st.shows, match)
			return true
		}
		st.shows[match] = Show{Next: last.Next}
		return false
	})
	if len(shows) == 0 {
		delete(st.named, pairing)
		delete(st.shows, pairing)
	}
}

func (st *stage) set(match string, s Show) {
	if st.shows[match] = s; st.audiences[match] == nil {
		return
	}
	if st.due[match] = true; st.timer == nil {
		st.timer = time.AfterFunc(showGap, st.tellDue)
	}
}

func (st *stage) tellDue() {
	st.mu.Lock()
	defer st.mu.Unlock()
	for match := range st.due {
		st.tell(match)
	}
	clear(st.due)
	st.timer = nil
}

func (st *stage) tell(match string) {
	for _, a := range st.audiences[match] {
		a.tell(st.shows[match])
	}
}

func (a *audience) tell(s Show) {
	told, message := &a.told, ruling.ToSpectator{Match: s.Match, Away: s.Away}
	if len(s.Frames) == 0 {
		if s.Next != told.Next && s.Next != "" {
			told.Next = s.Next
			a.send(ruling.ToSpectator{Next: s.Next})
		}
		return
	}
	// A referee that has started again may hold the same frames in another order.
	if n := len(told.Frames); n > len(s.Frames) || !slices.EqualFunc(told.Frames, s.Frames[:n], slices.Equal) {
		*told = Show{}
	}
	if len(s.Frames) == len(told.Frames) && s.Names == told.Names && s.Away == told.Away && s.Ruling == told.Ruling && s.Next == told.Next {
		return
	}
	if told.Frames == nil {
		message.Pairing = s.Pairing.Line
	}
	if s.Names != told.Names {
		message.Names = s.Names
	}
	for _, batch := range ruling.Batches(s.Frames[len(told.Frames):]) {
		if message.Frames, message.More = batch.Frames, batch.More; !batch.More {
			message.Ruling, message.Next = s.Ruling, s.Next
		}
		a.send(message)
		message.Pairing, message.Names = "", nil
	}
	*told = s
}

func (a *audience) send(message ruling.ToSpectator) {
	if a.Send(message.Encode()) != nil {
		panic("referee: a message does not fit a socket")
	}
}

func (r *Referee) watch(from *signaling.Audience) {
	st, a := r.stage, &audience{Audience: from}
	st.mu.Lock()
	st.audiences[a.Match] = append(st.audiences[a.Match], a)
	a.tell(st.shows[a.Match])
	mayBeOver := a.told.Ruling == "" && a.told.Next == ""
	st.mu.Unlock()

	r.mu.Lock()
	defer r.mu.Unlock()
	if mayBeOver && a.Local && r.club != nil && r.closing.Err() == nil {
		r.working.Go(func() { r.recall(a) })
	}
}

// recall shows a match that is over, from the club's record.
func (r *Referee) recall(a *audience) {
	ctx, cancel := context.WithTimeout(r.closing, recallTimeout)
	defer cancel()
	if s, err := r.club.Recall(ctx, a.Match); err == nil {
		r.stage.mu.Lock()
		defer r.stage.mu.Unlock()
		a.tell(s)
	}
}

func (st *stage) unwatch(from *signaling.Audience) {
	st.mu.Lock()
	defer st.mu.Unlock()
	left := slices.DeleteFunc(st.audiences[from.Match], func(a *audience) bool { return a.Audience == from })
	if st.audiences[from.Match] = left; len(left) == 0 {
		delete(st.audiences, from.Match)
	}
}

// Live returns the rated matches that this referee has a player of, and has yet to rule on.
func (r *Referee) Live() (live []Show) {
	r.stage.mu.Lock()
	defer r.stage.mu.Unlock()
	for _, s := range r.stage.shows {
		if s.Pairing != nil && s.Pairing.Rated && s.Ruling == "" && s.Away != [2]bool{true, true} {
			live = append(live, s)
		}
	}
	return live
}
