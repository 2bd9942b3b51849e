package signaling

import (
	"sync"
)

// A serviceDesk calls a [Service] in the order of what happened under the node's lock,
// but outside it, so that the service can answer. A nil desk has no service.
type serviceDesk struct {
	Service
	node    *node
	working sync.WaitGroup

	audiences map[placeID]*Audience // under the node's lock

	mu      sync.Mutex
	calls   []func()
	running bool
}

func newServiceDesk(service *Service, n *node) *serviceDesk {
	if service == nil {
		return nil
	}
	return &serviceDesk{Service: *service, node: n, audiences: map[placeID]*Audience{}}
}

func (d *serviceDesk) serves(p *place) bool { return d != nil && p.service }

func (d *serviceDesk) arrive(p *place) {
	seat := &Seat{Match: p.match.id, Number: p.seat, Address: p.address, node: d.node, place: p}
	if p.served = seat; d.Arrive != nil {
		d.call(func() { d.Arrive(seat) })
	}
}

func (d *serviceDesk) hear(p *place, data []byte) {
	if seat := p.served; seat != nil && d.Hear != nil {
		d.call(func() { d.Hear(seat, data) })
	}
}

func (d *serviceDesk) leave(p *place) {
	if seat := p.served; seat != nil && d.Leave != nil {
		d.call(func() { d.Leave(seat) })
	}
}

func (d *serviceDesk) changed(split bool) {
	if d != nil && d.Changed != nil {
		d.call(func() { d.Changed(split) })
	}
}

func (d *serviceDesk) call(f func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.calls = append(d.calls, f); !d.running {
		d.running = true
		d.working.Go(d.work)
	}
}

func (d *serviceDesk) work() {
	for {
		d.mu.Lock()
		calls := d.calls
		d.calls, d.running = nil, calls != nil
		d.mu.Unlock()
		if calls == nil {
			return
		}
		for _, f := range calls {
			f()
		}
	}
}

// wait returns once every call has been made.
func (d *serviceDesk) wait() {
	if d != nil {
		d.working.Wait()
	}
}
