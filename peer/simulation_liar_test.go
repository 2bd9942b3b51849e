package peer

import (
	"bytes"
	"encoding/json"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// A liar is a seat whose session is honest, but whose messages are not passed on as they are.
type liar struct {
	seat    game.Seat // or game.Nobody
	lie     lie       // that it tells now
	pending int       // changes of lie still to come
	at      time.Time // of the next
}

type lie string

const (
	cutRecord    lie = "lies with a cut record"
	forgedRecord lie = "lies with a forged record"
	madeUpMatch  lie = "lies with a made-up match"
	otherPairing lie = "lies with another match's pairing"
	refereeOnly  lie = "sends frames only to the referee"
	opponentOnly lie = "sends frames only to the opponent"
	falsePipe    lie = "lies about its pipe"
)

func allLies() []lie {
	return []lie{cutRecord, forgedRecord, madeUpMatch, otherPairing, refereeOnly, opponentOnly, falsePipe}
}

// changeLie also has the liar call, whether or not it has cause to.
func (w *world) changeLie() {
	l, s := &w.liar, w.sides[w.liar.seat]
	if l.lie, l.at = oneOf(w, allLies()...), (time.Time{}); l.pending > 0 {
		l.pending, l.at = l.pending-1, w.within(3*time.Minute)
	}
	w.note(l.seat, string(l.lie))
	s.referee.wanted, s.referee.line = true, line{online: s.referee.online}
	s.Tick(w.now)
	w.carryOut(l.seat)
}

func (w *world) withholds(from game.Seat, frame []byte) bool {
	parsed, err := wire.Parse(frame)
	return from == w.liar.seat && w.liar.lie == refereeOnly && err == nil && parsed.Type == wire.TypeMessage
}

// twist returns what a seat tells the referee in place of message.
func (w *world) twist(from game.Seat, message []byte) []byte {
	var said ruling.ToReferee
	if from != w.liar.seat || json.Unmarshal(message, &said) != nil {
		return message
	}
	hellos := 0
	if said.Call != nil {
		hellos = 2
	}
	switch w.liar.lie {
	case cutRecord:
		said.Frames, said.More, said.Pipe = said.Frames[:hellos+w.rng.IntN(len(said.Frames)-hellos+1)*hellos/2], false, false
	case forgedRecord:
		if len(said.Frames) > 0 {
			frame := &said.Frames[w.rng.IntN(len(said.Frames))]
			*frame = bytes.Clone(*frame)
			(*frame)[w.rng.IntN(len(*frame))] ^= 1 << w.rng.IntN(8)
		}
	case madeUpMatch:
		if said.Frames, said.More = said.Frames[:hellos], false; said.Call != nil {
			said.Frames[from] = w.secondHello(from)
		}
	case otherPairing:
		if said.Call != nil {
			c := &w.cluster
			said.Call.Pairing = ruling.NewPairing(oneOf(w, pairingID, "m2"), c.pairing.Settings, ruling.Terms{}, w.now.Add(time.Hour), c.key).Line
		}
	case opponentOnly:
		said.Frames, said.More = said.Frames[:hellos], false
	case falsePipe:
		said.Pipe = !said.Pipe
	case refereeOnly:
	}
	return said.Encode()
}

func (w *world) secondHello(seat game.Seat) []byte {
	s := w.sides[seat]
	saved := s.saved
	saved.Secret = w.random(32)
	hello, err := newHello(saved, s.key, s.referee.mark())
	if err != nil {
		w.t.Fatal(err)
	}
	return hello.Frame.Bytes()
}
