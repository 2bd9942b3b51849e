package referee

import (
	"net/netip"

	"github.com/logic-highlow/highlow/internal/server/quota"
)

const (
	// maxLaneBytes of one address's messages may wait: a class's records, all at once.
	maxLaneBytes = 16 << 20
	// While maxWaitingBytes wait in all, an address may have only spareLaneBytes.
	maxWaitingBytes = 256 << 20
	spareLaneBytes  = 512 << 10
	jobBytes        = 128 // beyond its message
)

// A job is something that a seat did, for its table.
type job struct {
	*visit
	kind jobKind
	data []byte
}

func (j job) size() int { return jobBytes + len(j.data) }

type jobKind uint8

const (
	looks jobKind = iota // it has arrived, or something else has changed
	hears
	leaves
	startsAgain // as some of its messages were dropped
)

// lanes hold the jobs of each address, which are done one at a time. So an address can
// use one core at most, and delays only its own.
type lanes struct {
	byNetwork   map[netip.Prefix]*lane
	bytes, most int
}

type lane struct {
	jobs  []job
	bytes int
}

func (ls *lanes) hasRoom(from netip.Addr, size int) bool {
	l := ls.byNetwork[quota.Network(from)]
	return l == nil || l.bytes+size <= ls.most && (ls.bytes < maxWaitingBytes || l.bytes+size <= spareLaneBytes)
}

func (r *Referee) enqueue(j job) {
	if r.closing.Err() != nil {
		return
	}
	network := quota.Network(j.Address)
	l := r.lanes.byNetwork[network]
	if l == nil {
		l = new(lane)
		r.lanes.byNetwork[network] = l
		r.working.Go(func() {
			for j, ok := r.dequeue(network); ok; j, ok = r.dequeue(network) {
				r.do(j)
			}
		})
	}
	l.jobs, l.bytes, r.lanes.bytes = append(l.jobs, j), l.bytes+j.size(), r.lanes.bytes+j.size()
}

func (r *Referee) dequeue(network netip.Prefix) (j job, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	l := r.lanes.byNetwork[network]
	if len(l.jobs) == 0 || r.closing.Err() != nil {
		delete(r.lanes.byNetwork, network)
		return j, false
	}
	j, l.jobs[0] = l.jobs[0], job{}
	l.jobs, l.bytes, r.lanes.bytes = l.jobs[1:], l.bytes-j.size(), r.lanes.bytes-j.size()
	return j, true
}
