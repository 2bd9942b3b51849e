// Package deck is a deck of ten cards that two seats shuffle together, so that
// neither knows the order and neither can choose it.
//
// Cards are ristretto255 points. In a pass a seat multiplies every slot by a
// secret key and permutes them; two passes make a shuffle. A share is a slot
// with its sender's keys removed, which only the other seat can finish opening.
//
// A [Deck] is the public transcript, a [Hand] is one seat's secret side of it,
// and [Deck.Audit] recomputes the transcript from the revealed seeds.
package deck

// Size is the number of cards, and of slots.
const Size = 10

// A Layout gives each slot's card, 1 to 10, or 0 if it is not known.
type Layout [Size]byte

// An Origin names the message that carried a pass or shares.
type Origin struct{ Seat, Number int }

// A Fault is a pass, share or named card that cannot be honest.
type Fault struct {
	Origin
	Rule   string
	Detail string
}

// The rules that a Fault names.
const (
	BadPass   = "bad-pass"
	BadShare  = "bad-share"
	FalseCard = "false-card"
)

// A Deck is everything that both seats have sent about one deck.
type Deck struct {
	slots   [Size]point
	passes  int
	entries []entry
}

type entry struct {
	Origin
	isPass  bool
	shuffle int
	slots   []int
	before  []point // what those slots held
	sent    []point
	named   []byte // what the entry before opened to, says the sender
}

// New returns the ten cards face up and in order, ready for the first pass.
func New() *Deck { return &Deck{slots: faces()} }

// Shuffles returns the number of finished shuffles, the deal included.
func (d *Deck) Shuffles() int { return d.passes / 2 }

// AddPass takes a pass over slots, which must be all that are face down. Seats
// pass in turn. It checks only what needs no secret.
func (d *Deck) AddPass(from Origin, slots []int, points []byte) *Fault {
	sent, err := decodePoints(points, len(slots))
	if err != nil {
		return &Fault{from, BadPass, err.Error()}
	}
	d.entries = append(d.entries, entry{from, true, d.Shuffles(), slots, d.at(slots), sent, nil})
	for i, slot := range slots {
		d.slots[slot] = sent[i]
	}
	d.passes++
	return nil
}

// AddShares takes one seat's shares of slots. If they answer the other seat's
// shares of the same slots, named holds the cards that those opened to.
func (d *Deck) AddShares(from Origin, slots []int, points, named []byte) *Fault {
	sent, err := decodePoints(points, len(slots))
	if err != nil {
		return &Fault{from, BadShare, err.Error()}
	}
	if from.Seat == 1 && d.Shuffles() == 1 {
		reuse(sent, d.entries[0].sent)
	}
	d.entries = append(d.entries, entry{from, false, d.Shuffles() - 1, slots, d.at(slots), sent, named})
	return nil
}

// reuse replaces shares with the equal points of a pass, so that an audit's batch
// has one term for both. Until a reshuffle, seat 1's are all in seat 0's pass.
func reuse(shares, pass []point) {
	for i, share := range shares {
		if place := placeOf(share, pass); place != 0 {
			shares[i] = pass[place-1]
		}
	}
}

func (d *Deck) at(slots []int) []point { return pick(d.slots, slots) }

func pick[T any](all [Size]T, slots []int) []T {
	picked := make([]T, len(slots))
	for i, slot := range slots {
		picked[i] = all[slot]
	}
	return picked
}
