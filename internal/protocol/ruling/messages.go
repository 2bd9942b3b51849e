package ruling

import (
	"crypto/ed25519"
	"encoding/json"
	"time"
)

// maxBatch is how many bytes of frames go in one message, which then fits a
// socket's 16 KiB in base64, with a call or a ruling.
const maxBatch = 9000

// ToReferee is what a seat says.
type ToReferee struct {
	Call *Call `json:"call,omitzero"` // its frames are then the record, from the hellos on
	Batch
	Pipe bool `json:"pipe,omitzero"` // the seat has a working pipe to its opponent
}

// A Call asks the referee to follow a match.
type Call struct {
	Pairing string `json:"pairing"`
	Rematch int    `json:"rematch,omitzero"`
	Memo    string `json:"memo,omitzero"` // the last that a referee gave this seat
	// Unsure is set by a seat that has been out of reach for so long that it may have
	// forfeited. It is how long ago that became possible.
	Unsure Milliseconds `json:"unsure_ms,omitzero"`
}

// FromReferee is what a seat is told.
type FromReferee struct {
	Match   string `json:"match"`            // that it is about, in hex
	Summons bool   `json:"summons,omitzero"` // the seat is to call
	Batch
	Standing *Standing `json:"standing,omitzero"`
	Ruling   string    `json:"ruling,omitzero"`
	// Club is a peer.Club, in a rated match: first with the call's answer, and then with the ruling.
	Club json.RawMessage `json:"club,omitzero"`
}

// A Batch is frames in the order of a record.
type Batch struct {
	Frames [][]byte `json:"frames,omitempty"`
	More   bool     `json:"more,omitzero"` // the next message goes on with them
}

// Batches splits frames into at least one batch.
func Batches(frames [][]byte) []Batch {
	batches, size := []Batch{{}}, 0
	for _, frame := range frames {
		if size += len(frame); size > maxBatch {
			batches[len(batches)-1].More = true
			batches, size = append(batches, Batch{}), len(frame)
		}
		last := &batches[len(batches)-1]
		last.Frames = append(last.Frames, frame)
	}
	return batches
}

// A Standing is the referee's account of the time.
type Standing struct {
	Seats [2]SeatStanding `json:"seats"`
	// Paused says that no time runs, since a missing seat may be at a node that is cut
	// off, or the club could not keep a result.
	Paused bool `json:"paused,omitzero"`
	// Forgetful answers [Call.Unsure]: an earlier referee may have ruled, so this
	// seat cannot win by forfeit.
	Forgetful bool   `json:"forgetful,omitzero"`
	Memo      string `json:"memo,omitzero"`
}

// A SeatStanding is one seat's part of a [Standing].
type SeatStanding struct {
	Here    bool         `json:"here,omitzero"` // it is connected, and has called
	Reserve Milliseconds `json:"reserve_ms"`
	Left    Milliseconds `json:"left_ms,omitzero"` // until its time runs out, while it is late or away
}

// Milliseconds are a span of time in a message.
type Milliseconds int64

// InMilliseconds rounds a span up, so that a short one does not vanish.
func InMilliseconds(span time.Duration) Milliseconds {
	return Milliseconds((span + time.Millisecond - 1) / time.Millisecond)
}

// Duration takes any number that a stranger may send, and gives at most a year.
func (ms Milliseconds) Duration() time.Duration {
	const year = 365 * 24 * 3600 * 1000
	return time.Duration(min(max(ms, 0), year)) * time.Millisecond
}

// Encode returns the message as JSON.
func (m ToReferee) Encode() []byte { return encode(m) }

// Encode returns the message as JSON.
func (m FromReferee) Encode() []byte { return encode(m) }

// A Memo is a referee's signed note of the time used in a match. The seats hold it,
// so that a restart does not hand out the reserve again.
type Memo struct {
	Match string          `json:"match"`
	Wait  int             `json:"wait"` // the ledger's, in which the delays ran
	Used  [2]Milliseconds `json:"used_ms"`
	Delay [2]Milliseconds `json:"delay_ms"`
}

// Sign returns the memo as a line.
func (m Memo) Sign(key ed25519.PrivateKey) string {
	line, _ := sign("memo", m, key)
	return line
}

// ReadMemo checks that a memo is by the pairing's referee.
func (p *Pairing) ReadMemo(line string) (m Memo, err error) {
	_, err = open("memo", line, &m, &p.Key)
	return m, err
}
