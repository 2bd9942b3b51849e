package peer

// A Store keeps the match in progress, so that it survives a crash or a reload.
// Each method returns only once its work is durable: a peer that forgot a
// message it had sent could sign another in its place, which is cheating.
//
// Only one peer at a time may use a store, and only its owner may read it.
type Store interface {
	// Begin keeps m, its record included, in place of any match kept before.
	Begin(m Saved) error
	// Append adds data to the end of the kept match's record.
	Append(data []byte) error
	// End drops the kept match, which cannot go on.
	End(r Result) error
}

// savedVersion is the version of [Saved] and of its JSON.
const savedVersion = 1

// Saved is all that one seat needs, beside its key, to go on with a match. It
// is secret: it opens every card that the seat has been sent a share of.
type Saved struct {
	Version int     `json:"version"`
	Pairing Pairing `json:"pairing"`
	Name    string  `json:"name"`
	Bot     bool    `json:"bot"`
	Secret  []byte  `json:"secret"`           // 32 fresh random bytes
	Record  []byte  `json:"record,omitempty"` // so far; it may end in a torn write
}
