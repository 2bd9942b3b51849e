package ruling

// ToSpectator is what a referee tells those who watch a match. A spectator may be told
// any of it twice, and by more than one referee.
type ToSpectator struct {
	Match   string   `json:"match,omitzero"`
	Pairing string   `json:"pairing,omitzero"` // with the first frames, which are the hellos
	Frames  [][]byte `json:"frames,omitempty"` // that both seats have, in the order of a record
	More    bool     `json:"more,omitzero"`    // the next message goes on with them

	Names  *[2]string `json:"names,omitzero"` // the club's, for a rated match
	Away   [2]bool    `json:"away,omitzero"`
	Ruling string     `json:"ruling,omitzero"`
	// Next is the match that the pairing's players have gone on to. It is all that is
	// told to somebody who names a pairing.
	Next string `json:"next,omitzero"`
}

// Encode returns the message as JSON.
func (m ToSpectator) Encode() []byte { return encode(m) }
