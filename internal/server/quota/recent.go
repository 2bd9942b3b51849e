package quota

import "time"

// Recent is a map in two generations, so that its entries expire without a timer. The
// zero value is empty. It is not safe for concurrent use.
type Recent[K comparable, V any] struct {
	recent, older map[K]V
	turned        time.Time
}

// Age forgets the older generation once the newer has that many entries, or has lasted
// that long. Call it before [Recent.Set].
func (r *Recent[K, V]) Age(entries int, life time.Duration) {
	if len(r.recent) >= entries || time.Since(r.turned) > life {
		r.recent, r.older, r.turned = map[K]V{}, r.recent, time.Now()
	}
}

// Get returns the latest value.
func (r *Recent[K, V]) Get(key K) (value V, ok bool) {
	if value, ok = r.recent[key]; !ok {
		value, ok = r.older[key]
	}
	return value, ok
}

// Set puts a value in the newer generation.
func (r *Recent[K, V]) Set(key K, value V) { r.recent[key] = value }

// Delete takes a key out of both.
func (r *Recent[K, V]) Delete(key K) {
	delete(r.recent, key)
	delete(r.older, key)
}
