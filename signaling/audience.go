package signaling

import (
	"encoding/json"

	"github.com/logic-highlow/highlow/signaling/internal/cluster"
)

// An Audience is all the spectators of one match at one node. Each of them is given all
// that it has been sent, from the start, by the service of any node. Once it has left,
// Send does nothing.
type Audience struct {
	Match string // as the spectators named it
	Local bool   // they are at the service's own node

	node *node
	id   placeID
}

// Send gives the spectators a message of JSON, of a little under 16 KiB at most. It never
// blocks, and is safe for concurrent use.
func (a *Audience) Send(data json.RawMessage) error {
	text, err := serviceMessage(data)
	if err != nil {
		return err
	}
	a.node.Lock()
	defer a.node.Unlock()
	if a.node.service.audiences[a.id] == a {
		a.node.send(a.id.gateway, note{Kind: noteFeed, Place: a.id.number, Text: text})
	}
	return nil
}

func (d *serviceDesk) hasSpectators() bool { return d != nil && d.Watch != nil }

// watch is asked again whenever the cluster changes.
func (d *serviceDesk) watch(id placeID, match string) {
	if !d.hasSpectators() || d.audiences[id] != nil {
		return
	}
	a := &Audience{Match: match, Local: id.gateway == d.node.mesh.Self, node: d.node, id: id}
	d.audiences[id] = a
	d.call(func() { d.Watch(a) })
}

func (d *serviceDesk) unwatch(id placeID) {
	if d == nil || d.audiences[id] == nil {
		return
	}
	a := d.audiences[id]
	if delete(d.audiences, id); d.Unwatch != nil {
		d.call(func() { d.Unwatch(a) })
	}
}

func (d *serviceDesk) evictAudiences(lost func(cluster.Node) bool) {
	if d == nil {
		return
	}
	for id := range d.audiences {
		if lost(id.gateway) {
			d.unwatch(id)
		}
	}
}
