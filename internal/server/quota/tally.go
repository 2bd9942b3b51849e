package quota

import (
	"net/netip"
	"sync"
)

// A Tally counts what each address holds, under its owner's lock. It has no
// entry for an address that holds nothing.
type Tally map[netip.Prefix]int

// Of returns what ip holds.
func (t Tally) Of(ip netip.Addr) int { return t[Network(ip)] }

// Add changes what ip holds by n.
func (t Tally) Add(ip netip.Addr, n int) {
	key := Network(ip)
	if t[key] += n; t[key] == 0 {
		delete(t, key)
	}
}

// Slots are a [Tally] with a lock of its own. The zero value is empty.
type Slots struct {
	mu   sync.Mutex
	held Tally
}

// Take counts one more for ip, unless it has the most.
func (s *Slots) Take(ip netip.Addr, most int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.held.Of(ip) >= most {
		return false
	}
	if s.held == nil {
		s.held = Tally{}
	}
	s.held.Add(ip, 1)
	return true
}

// Release undoes a [Slots.Take] that succeeded.
func (s *Slots) Release(ip netip.Addr) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.held.Add(ip, -1)
}
