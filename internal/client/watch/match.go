// Package watch is a spectator, for the terminal and the browser alike. Start with [Follow].
//
// It believes nothing that it can check: the players' frames go through a ledger of its own.
// Only a forfeit, who is away and the club's names are the server's word.
package watch

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/record"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
	"github.com/logic-highlow/highlow/peer"
)

// The errors of what a server sends, for [errors.Is].
var (
	ErrFalse = errors.New("the server sent what is not this match")
	ErrNewer = record.ErrNewer
)

const (
	// maxRematches bounds the search for the one that a pair of hellos belongs to.
	maxRematches = 10_000
	// shortKey is how much of a key stands for a name that the club has removed.
	shortKey = 8
)

// A match is what a spectator has been told of one, checked. It does no I/O.
type match struct {
	id      string
	pairing *ruling.Pairing
	ledger  *ledger.Ledger // nil until the hellos have come
	heading peer.Outcome   // what they say
	held    map[string]bool
	ruling  *ruling.Ruling
	settled bool // no more frames are awaited
	partial bool // more of what was sent at once is to come
	away    [2]bool
	next    string

	story story
}

// hear takes a message. After an error, the match is of no use.
func (m *match) hear(said ruling.ToSpectator) error {
	switch err := m.take(said); {
	case err == nil:
		return nil
	case errors.Is(err, ErrNewer):
		return hint.With(fmt.Errorf("the match was %w", err), "upgrade highlow to watch it")
	default:
		return hint.With(fmt.Errorf("%w: %w", ErrFalse, err), "what was shown before is sound; tell the server's host")
	}
}

func (m *match) take(said ruling.ToSpectator) (err error) {
	if link.IsWatchName(said.Next) && said.Next != m.id {
		m.next = said.Next
	}
	if m.ledger == nil && said.Pairing != "" {
		err = m.begin(said.Pairing, said.Frames)
	}
	switch {
	case err != nil, said.Match == "":
		return err
	case m.ledger == nil:
		return errors.New("it begins without a pairing")
	}
	if m.away, m.partial = said.Away, said.More; said.Names != nil {
		for seat, name := range said.Names {
			player := &m.heading.Players[seat]
			player.Name = names.Clean(name, identity.Show(player.Key)[:shortKey])
		}
	}
	if err := m.add(said.Frames); err != nil || said.Ruling == "" {
		return err
	}
	m.ruling, err = m.pairing.ReadRuling(said.Ruling, m.ledger)
	return err
}

func (m *match) begin(pairing string, frames [][]byte) (err error) {
	const hellos = 2
	if len(frames) < hellos {
		return errors.New("it begins without both hellos")
	}
	parsed, unreadable := wire.ParseAll(frames[:hellos])
	if m.pairing, err = ruling.ReadPairing(pairing); err != nil || unreadable != nil {
		return cmp.Or(err, unreadable)
	}
	l, err := ledger.Begin(parsed, game.Nobody)
	switch {
	case err != nil:
		return err
	case l.View().Match.String() != m.id:
		return errors.New("the hellos are another match's")
	case !binds(m.pairing, l.View().Hellos):
		return errors.New("the hellos do not belong to the pairing")
	}
	return m.open(l)
}

func (m *match) open(l *ledger.Ledger) error {
	report, err := peer.Verify(bytes.NewReader(l.Record()))
	m.ledger, m.heading, m.held = l, report.Outcome, map[string]bool{}
	for _, hello := range l.Frames() {
		m.held[string(hello)] = true
	}
	return err
}

func binds(p *ruling.Pairing, hellos [2]*ledger.Hello) bool {
	for rematch := range maxRematches {
		if p.Binds(hellos, rematch) {
			return true
		}
	}
	return false
}

// add passes over the frames that it has, and all that follow the proof of a cheat. So it
// never holds more than one match's record.
func (m *match) add(frames [][]byte) error {
	var fresh [][]byte
	for _, frame := range frames {
		if len(frame) > wire.MaxFrame {
			return errors.New("a frame is too long")
		}
		if !m.held[string(frame)] {
			fresh = append(fresh, frame)
		}
	}
	parsed, err := wire.ParseAll(fresh)
	if err != nil || len(parsed) == 0 {
		return err
	}
	messages, err := m.ledger.CheckAll(parsed, len(m.ledger.Frames()))
	for i, message := range messages {
		if m.ledger.Outcome().Reason == ledger.Cheat || m.ledger.View().Chains[message.Seat].Holds(message) {
			continue
		}
		if err := m.ledger.Add(message); err != nil {
			return err
		}
		m.held[string(fresh[i])] = true
	}
	return err
}

// settling reports whether the match has ended, though its last frames may be on their way:
// a referee rules as soon as it can, and shows a frame only once both players have it.
func (m *match) settling() bool {
	return m.ledger != nil && !m.settled && !m.ledger.View().Finished && (m.ledger.Outcome().Proven || m.ruling != nil && m.ruling.Proven)
}

// settle stops waiting for them.
func (m *match) settle() {
	m.settled = true
	m.ledger.Audit()
}

// result returns nil while the match goes on. Proof outranks the ruling.
func (m *match) result() *peer.Result {
	o := m.ledger.Outcome()
	r := &peer.Result{Outcome: m.heading, Record: m.ledger.Record()}
	switch {
	case m.settling():
		return nil
	case o.Proven:
		r.Winner, r.Reason, r.Violation, r.Proven = o.Winner, peer.Reason(o.Reason), (*peer.Violation)(o.Violation), true
	case m.ruling == nil:
		return nil
	default:
		r.Winner, r.Reason, r.Refereed, r.Ruling = m.ruling.Winner, reasonOf(m.ruling.Reason), true, m.ruling.File()
	}
	if terms := m.pairing.Terms; terms.Rated && terms.Table.Tournament == "" && r.Reason == peer.ReasonResigned && !m.ledger.View().Begun() {
		r.Club = peer.Club{Rated: true, Why: string(ruling.Aborted)}
	}
	last := o.Last()
	r.Sets, r.Stages, r.StateHash = last.State.Sets(), last.State.Stages(), last.Hash.String()
	return r
}

func reasonOf(ruled ruling.Reason) peer.Reason {
	switch ruled {
	case ruling.Forfeit:
		return peer.ReasonAbandoned
	case ruling.Aborted:
		return peer.ReasonUnfinished
	default:
		return peer.Reason(ruled)
	}
}

// update returns the match as it stands, and says what is new since the last time.
func (m *match) update() Update {
	v, o := m.ledger.View(), m.ledger.Outcome()
	u := Update{
		Match: m.id, Players: m.heading.Players, Settings: m.heading.Settings, Terms: m.pairing.Terms,
		Result: m.result(), Next: m.next,
	}
	if o.Reason == ledger.Played && u.Result == nil {
		o.Moments = v.Moments // the loser's seed will bring the last moment, with its cards
	}
	u.From, u.Revised = m.story.follow(o.Moments)
	if u.Steps = m.story.steps; u.Result == nil {
		u.Away = m.away
		for seat := range game.Seat(2) {
			u.Sealed[seat] = m.ledger.Account(seat).Sealed != nil
		}
	}
	return u
}
