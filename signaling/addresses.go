package signaling

import (
	"hash/maphash"
	"net/netip"
	"sync/atomic"

	"github.com/logic-highlow/highlow/internal/server/quota"
)

// addressLimits are the rates of each address. The zero value has none.
type addressLimits struct {
	sockets, hellos, guesses, frames *quota.Limiter

	// tried remembers the codes that each address has paid for, by their hashes.
	// A collision only makes it pay again.
	tried []atomic.Uint64
	seed  maphash.Seed
}

const triedCodes = 1 << 14

func newAddressLimits(config Config) addressLimits {
	if config.NoRateLimit {
		return addressLimits{}
	}
	scale := quota.Scale(config.MaxClientsPerAddress)
	return addressLimits{
		sockets: quota.NewLimiter(addressSocketRate.Times(scale)),
		hellos:  quota.NewLimiter(addressHelloRate.Times(scale)),
		guesses: quota.NewLimiter(addressGuessRate.Times(scale)),
		frames:  quota.NewLimiter(addressRelayRate.Times(scale)),
		tried:   make([]atomic.Uint64, triedCodes),
		seed:    maphash.MakeSeed(),
	}
}

// mayTry counts a code as a guess the first time that an address names it, since
// opening a room shows as well as joining it that nobody was there. Loopback is
// not spared: it may be a proxy that the host forgot to name.
func (a addressLimits) mayTry(ip netip.Addr, room string) bool {
	if a.tried == nil {
		return true
	}
	type attempt struct {
		from netip.Prefix
		room string
	}
	hash := maphash.Comparable(a.seed, attempt{quota.Network(ip), room})
	slot := &a.tried[hash%triedCodes]
	if slot.Load() != hash && !a.guesses.Allow(ip) {
		return false
	}
	slot.Store(hash)
	return true
}
