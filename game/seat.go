package game

// A Seat is one of the two players: 0 or 1.
type Seat int8

// Nobody stands where a seat is not, or not yet, known.
const Nobody Seat = -1

// Other returns the opponent's seat.
func (s Seat) Other() Seat { return 1 - s }

func (s Seat) valid() bool { return s == 0 || s == 1 }
