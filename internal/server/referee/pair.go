// Package referee ends matches that the players cannot end themselves. It signs each
// pairing. Once a seat calls it, it follows the match with a ledger, gives each seat
// the frames that it lacks, keeps time, and signs a ruling.
//
// A [Pair] makes every decision, without I/O. A [Referee] runs the pairs of a
// signaling server, within its limits. docs/referee.md is the specification.
package referee

import (
	"cmp"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/reserve"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
)

// shelveAfter is how long a match stays ready once both seats have gone. To open it
// again takes as long as to verify it, which a seat must not be able to ask for at will.
const shelveAfter = 30 * time.Second

// A Pair is the referee's business with the two seats of one pairing. After each
// call of a method, carry out the output of [Pair.Flush]. It is not safe for
// concurrent use.
type Pair struct {
	id      string
	key     ed25519.PrivateKey
	custody Custody
	seats   [2]seat

	leftAt time.Time // by either seat

	now time.Time
	out Output
}

// Custody says how far a referee can trust that no other has had its matches.
type Custody struct {
	Since time.Time // when this process started, or its cluster last changed
	Split bool      // a seat that is missing may be at a node that is cut off

	Club, ClubDown bool // there is one, so the pair has errands; and it can keep nothing now
}

// An Output is what a [Pair] wants done.
type Output struct {
	Messages [2][][]byte      // send to each seat, in order
	Rulings  []*ruling.Ruling // just signed
	Faults   [2]error         // in what each seat said, which count against no other
	Wake     time.Time        // call Tick then, if it is set
}

// A seat answers only for the match that it named last, since its opponent can make
// up others around its hello.
type seat struct {
	match      *match
	unsure     time.Time // since when it may have forfeited, by its own word
	soonBack   bool      // after that, so that its opponent has not yet tired of an outage
	stranded   bool      // when it left
	summonedAt time.Time
	leftAt     time.Time
	socket
}

// A socket is what the referee knows of a seat's present connection.
type socket struct {
	connected bool
	summoned  *match
	calling   bool // its record is on the way
	here      bool // all of it has come
	pipe      bool // it says that it reaches its opponent

	sent   [][]byte // frames that have yet to be judged
	sentAt time.Time
	has    map[int]bool // the record's frames that it sent, by their places
	synced int          // it has all before this place
	told   told
}

// NewPair returns the pair that the server knows by id. Neither seat is connected.
func NewPair(id string, key ed25519.PrivateKey, custody Custody, now time.Time) *Pair {
	return &Pair{id: id, key: key, custody: custody, now: now}
}

// Arrive says that a seat has a new connection.
func (p *Pair) Arrive(who game.Seat, now time.Time) {
	p.advanceTo(now)
	p.seats[who].socket, p.seats[who].summonedAt = socket{connected: true}, time.Time{}
	p.settle()
}

// Leave says that a seat has none.
func (p *Pair) Leave(who game.Seat, now time.Time) {
	p.advanceTo(now)
	p.takeUnechoed(who)
	for _, m := range p.matches() {
		p.noteHeld(who, m)
	}
	p.seats[who].stranded = p.seats[who].stranded || p.isStranded(who)
	p.seats[who].socket, p.seats[who].leftAt, p.leftAt = socket{}, p.now, p.now
	p.settle()
}

// Hear takes a seat's message.
func (p *Pair) Hear(who game.Seat, data []byte, now time.Time) {
	p.advanceTo(now)
	p.refuse(who, p.hear(who, data))
	p.settle()
}

var errBothLied = errors.New("both seats sent a frame with a false signature")

// refuse has a seat count as away until it calls again, if there is a fault.
func (p *Pair) refuse(who game.Seat, fault error) {
	if s := &p.seats[who]; fault != nil {
		p.out.Faults[who] = fault
		s.socket = socket{connected: s.connected, summoned: cmp.Or(p.seats[who.Other()].match, s.match)}
	}
}

// SetCustody says that the cluster has changed, or the club has come or gone.
func (p *Pair) SetCustody(custody Custody, now time.Time) {
	p.advanceTo(now)
	moved := custody.Since != p.custody.Since || custody.Split != p.custody.Split
	p.custody = custody
	for _, m := range p.matches() {
		if moved || m.pairing.Rated {
			m.reprieve()
		}
	}
	p.settle()
}

// Tick tells the time. Calling it early or often does no harm.
func (p *Pair) Tick(now time.Time) {
	p.advanceTo(now)
	p.settle()
}

// Flush returns what is to be done, once.
func (p *Pair) Flush() Output {
	out := p.out
	p.out = Output{Wake: out.Wake}
	return out
}

// Size returns about how many bytes the pair's matches take: none until a seat calls.
func (p *Pair) Size() (bytes int) {
	for _, m := range p.matches() {
		bytes += m.size()
	}
	return bytes
}

func (p *Pair) matches() []*match {
	switch a, b := p.seats[0].match, p.seats[1].match; {
	case a == nil && b == nil:
		return nil
	case a == nil:
		return []*match{b}
	case b == nil || a == b:
		return []*match{a}
	default:
		return []*match{a, b}
	}
}

func (p *Pair) isHere(who game.Seat, m *match) bool {
	return p.seats[who].here && p.seats[who].match == m
}

func (p *Pair) hear(who game.Seat, data []byte) error {
	var said ruling.ToReferee
	if json.Unmarshal(data, &said) != nil {
		return errors.New("a message is not one that a seat sends")
	}
	s := &p.seats[who]
	if said.Call != nil {
		if err := p.takeCall(who, said); err != nil {
			return err
		}
		said.Frames = said.Frames[hellos:]
	} else if !s.calling && !s.here {
		return nil // it was meant for an earlier referee
	}
	if len(s.sent) == 0 {
		s.sentAt = p.now
	}
	s.sent = append(s.sent, said.Frames...)
	if s.pipe = said.Pipe; !said.More {
		s.calling, s.here = false, true
	}
	return nil
}

// matchOf returns the match that a call is on.
func (p *Pair) matchOf(said ruling.ToReferee) (*match, error) {
	for _, known := range p.matches() {
		if known.isNamedBy(said) {
			return known, nil
		}
	}
	pairing, err := ruling.ReadPairing(said.Call.Pairing)
	switch {
	case err != nil:
		return nil, err
	case !pairing.Key.Equal(p.key.Public()) || pairing.ID != p.id:
		return nil, errors.New("the pairing is not this seat's")
	}
	m, err := newMatch(pairing, said.Call.Rematch, said.Frames)
	if err != nil {
		return nil, err
	}
	for _, known := range p.matches() {
		if known.id == m.id {
			return known, nil
		}
	}
	m.looking = p.custody.Club && (pairing.Rated || !p.custody.ClubDown)
	return m, nil
}

func (p *Pair) takeCall(who game.Seat, said ruling.ToReferee) error {
	m, err := p.matchOf(said)
	if err != nil {
		return err
	}
	m.open()
	if memo, err := m.pairing.ReadMemo(said.Call.Memo); err == nil && memo.Match == m.id {
		m.recall(memo)
	}
	s := &p.seats[who]
	*s = seat{match: m, summonedAt: s.summonedAt, socket: socket{connected: s.connected, summoned: s.summoned, calling: true, has: map[int]bool{}, synced: hellos}}
	if unsure := said.Call.Unsure.Duration(); unsure > 0 {
		s.unsure, s.soonBack = p.now.Add(-unsure), unsure < reserve.Outage-reserve.Total
	}
	return nil
}

// settle does all that follows from the last input.
func (p *Pair) settle() {
	p.out.Wake = time.Time{}
	p.takeFrames()
	deserted := !p.seats[0].connected && !p.seats[1].connected
	for _, m := range p.matches() {
		if m.ledger != nil && !m.looking && (m.vouched < vouchedBatch && !deserted || p.sound(m)) {
			p.judge(m)
			p.weighLeaving(m, deserted)
		}
	}
	for who := range game.Seat(2) {
		p.answer(who)
		for _, m := range p.matches() {
			p.noteHeld(who, m)
		}
	}
	switch wait := p.leftAt.Add(shelveAfter).Sub(p.now); {
	case !deserted || p.Size() == 0:
	case wait > 0:
		p.wakeIn(wait)
	default:
		for _, m := range p.matches() {
			m.shelve()
		}
	}
}

func (p *Pair) wakeIn(span time.Duration) {
	if at := p.now.Add(span); p.out.Wake.IsZero() || at.Before(p.out.Wake) {
		p.out.Wake = at
	}
}
