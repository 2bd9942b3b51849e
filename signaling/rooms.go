package signaling

import (
	"net/netip"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/server/quota"
)

// A keptRoom outlives its opener's socket, which a phone closes as soon as its user
// turns to another app to send the invitation. It also outlives a pairing, since the
// server may not yet know that the socket is dead.
type keptRoom struct {
	name    string // the opener's
	address netip.Addr
	opener  *place // nil once it has gone
	guest   *place // who waits for the opener

	stopTimer func()
}

// keptRooms are by code. Beyond their limits, a room lasts only while its opener is there.
type keptRooms struct {
	rooms            map[string]*keptRoom
	byNetwork        quota.Tally
	most, perAddress int
}

func (k *keptRooms) haveRoomFor(address netip.Addr) bool {
	return len(k.rooms) < k.most && (quota.Local(address) || k.byNetwork.Of(address) < k.perAddress)
}

func (mm *matchmaker) joinRoom(p *place) *refusal {
	switch offered, opener, kept := mm.offers[p.room], mm.rooms[p.room], mm.kept.rooms[p.room]; {
	case offered != nil:
		bot := *p.request
		bot.bot, bot.room, p.request = true, "", &bot
		mm.pairStrangers(offered, p)
	case opener != nil && opener.match == nil:
		mm.pair(opener, p)
	case opener != nil && (opener.spectators || opener.rated):
		return errRoomFull.watchable(opener.match.id)
	case opener != nil:
		return errRoomFull
	case !p.existing:
		mm.openRoom(p)
	case kept == nil || !p.keep:
		return errNoRoom
	case kept.guest != nil:
		return errRoomFull
	default:
		kept.guest = p
		mm.tell(p, &link.Message{Type: link.TypeWaiting, Opponent: kept.name, Away: true})
	}
	return nil
}

// openRoom takes any opener for the one who has come back: whoever knows a code may open it.
func (mm *matchmaker) openRoom(p *place) {
	guest := mm.unkeep(p.room)
	if mm.rooms[p.room] = p; p.keep && mm.kept.haveRoomFor(p.address) {
		mm.kept.rooms[p.room] = &keptRoom{name: p.name, address: p.address, opener: p}
		mm.kept.byNetwork.Add(p.address, 1)
	}
	if guest != nil {
		mm.pair(p, guest)
	} else {
		mm.tell(p, waitingMessage)
	}
}

func (mm *matchmaker) occupants(room string) [2]*place {
	opener, kept := mm.rooms[room], mm.kept.rooms[room]
	switch {
	case opener != nil && opener.match != nil:
		return opener.match.seats
	case kept != nil:
		return [2]*place{opener, kept.guest}
	}
	return [2]*place{opener}
}

// leaveRoom frees a room as soon as either player goes, so that the quicker of two
// can open it again for their next match.
func (mm *matchmaker) leaveRoom(p *place) {
	if in := mm.occupants(p.room); in[0] == p || in[1] == p {
		delete(mm.rooms, p.room)
	}
	switch kept := mm.kept.rooms[p.room]; {
	case kept == nil:
	case kept.guest == p:
		kept.guest = nil
	case kept.opener == p:
		room := p.room
		kept.opener, kept.stopTimer = nil, mm.after(link.RoomKeptFor, func() { mm.endKeeping(room) })
	}
}

// release is the opener's word that its room has served, or is cancelled.
func (mm *matchmaker) release(p *place) {
	if kept := mm.kept.rooms[p.room]; kept != nil && kept.opener == p {
		mm.endKeeping(p.room)
	}
}

func (mm *matchmaker) endKeeping(room string) {
	if guest := mm.unkeep(room); guest != nil {
		mm.remove(guest)
		mm.refuse(guest, errNoRoom)
	}
}

func (mm *matchmaker) unkeep(room string) (guest *place) {
	kept := mm.kept.rooms[room]
	if kept == nil {
		return nil
	}
	cancel(&kept.stopTimer)
	delete(mm.kept.rooms, room)
	mm.kept.byNetwork.Add(kept.address, -1)
	return kept.guest
}

// dropMovedRooms ends the rooms that are now another node's, which alone would hear of their release.
func (mm *matchmaker) dropMovedRooms(owns func(shard) bool) {
	for room := range mm.kept.rooms {
		if !owns(shardOfName(room)) {
			mm.endKeeping(room)
		}
	}
}

// forgetRooms leaves no timer behind a server that has closed.
func (mm *matchmaker) forgetRooms() {
	for room := range mm.kept.rooms {
		mm.unkeep(room)
	}
}

// ReviewRooms shows review each of this node's players who waits alone in a room, and since
// when. An error dismisses that player, who is told it as by [Config.Admit]. Review must be
// quick, and must not call the server.
func (s *Server) ReviewRooms(review func(p Player, since time.Time) error) {
	s.dismissWhere(func(p *player) error {
		if !p.waiting || p.request.room == "" {
			return nil
		}
		return review(p.request.player(), p.request.since)
	})
}
