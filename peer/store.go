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

// A ClockStore also keeps the match's clocks, and gives them back in [Saved.Clocks].
// Without that, a resumed match starts its clock again, and cannot tell how long it was away.
type ClockStore interface {
	Store
	// KeepClocks replaces the clocks kept before. It is called often, so it should
	// be quick, and need not be durable.
	KeepClocks(clocks []byte)
}

// The versions of [Saved] and of its JSON. A match has the second only with a signed
// pairing, which the first release would overlook.
const (
	savedVersion       = 1
	savedVersionSigned = 2
)

// Saved is all that one seat needs, beside its key, to go on with a match. It
// is secret: it opens every card that the seat has been sent a share of.
type Saved struct {
	Version int     `json:"version"`
	Pairing Pairing `json:"pairing"`
	Name    string  `json:"name"`
	Bot     bool    `json:"bot"`
	Secret  []byte  `json:"secret"`           // 32 fresh random bytes
	Record  []byte  `json:"record,omitempty"` // so far; it may end in a torn write
	Rematch int     `json:"rematch,omitzero"` // how many matches of the signed pairing came before
	Clocks  []byte  `json:"-"`                // the last that a [ClockStore] was given, if any
}
