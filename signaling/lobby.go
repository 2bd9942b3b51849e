package signaling

import (
	"crypto/rand"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
)

// A mailbox leads to one client. Neither method blocks or calls the lobby.
type mailbox interface {
	send(message []byte)
	dismiss(why *refusal)
}

// A player is a client as the lobby sees it: nowhere, waiting or seated.
type player struct {
	mailbox
	host string // by which it reached us

	// Guarded by lobby.mu.
	request
	waiting bool
	offer   *offer
	match   *match
	seat    int
	renewal *time.Timer // of its TURN credentials
}

// A match holds the seats whose players are connected.
type match struct {
	id    string
	seats [2]*player
}

// A lobby decides who plays whom, and knows nothing of sockets. It posts
// messages while it holds its lock, so that both players hear one story.
type lobby struct {
	tickets    ticketOffice
	ice        iceOffice
	onLongWait func(room string)
	shelved    bool // it is a home in a cluster

	mu      sync.Mutex
	queues  map[string][]*player // by settings, oldest first
	rooms   map[string]*player   // the opener, waiting or playing
	offers  map[string]*player   // in the queue, by code
	matches map[string]*match
	online  int
	counts  Stats
}

var (
	leftMessage = link.Message{Type: link.TypeLeft}.Encode()
	backMessage = link.Message{Type: link.TypeBack}.Encode()
)

func newLobby(tickets ticketOffice, onLongWait func(room string)) *lobby {
	return &lobby{
		tickets:    tickets,
		onLongWait: onLongWait,
		offers:     map[string]*player{},
		queues:     map[string][]*player{},
		rooms:      map[string]*player{},
		matches:    map[string]*match{},
	}
}

// join takes p from wherever it is to the queue or a room.
func (l *lobby) join(p *player, r request) *refusal {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.remove(p)
	p.request = r
	if r.room == "" {
		l.joinQueue(p)
		return nil
	}
	if l.takeOffer(p) {
		return nil
	}
	return l.joinRoom(p)
}

func (l *lobby) joinQueue(p *player) {
	if i := slices.IndexFunc(l.queues[p.settings], func(q *player) bool { return p.sameClient(&q.request) }); i >= 0 {
		l.replace(l.queues[p.settings][i])
	}
	queue := l.queues[p.settings]
	if i := slices.IndexFunc(queue, func(q *player) bool { return p.suits(&q.request) }); i >= 0 {
		l.pair(queue[i], p)
		return
	}
	l.queues[p.settings] = append(queue, p)
	l.wait(p)
	l.offerLater(p)
}

func (l *lobby) joinRoom(p *player) *refusal {
	for _, q := range l.occupants(p.room) {
		if q != nil && p.sameClient(&q.request) {
			l.replace(q)
		}
	}
	switch opener := l.rooms[p.room]; {
	case opener == nil && p.existing:
		return errNoRoom
	case opener == nil:
		l.rooms[p.room] = p
		l.wait(p)
	case opener.waiting:
		l.pair(opener, p)
	default:
		return errRoomFull
	}
	return nil
}

func (l *lobby) occupants(room string) [2]*player {
	opener := l.rooms[room]
	if opener != nil && opener.match != nil {
		return opener.match.seats
	}
	return [2]*player{opener}
}

func (l *lobby) wait(p *player) {
	p.waiting = true
	l.counts.Waiting++
	l.online++
	p.send(link.Message{Type: link.TypeWaiting, Online: l.online}.Encode())
}

func (l *lobby) stopWaiting(p *player) {
	p.waiting = false
	l.counts.Waiting--
	l.online--
	if p.room != "" {
		return
	}
	l.withdrawOffer(p)
	queue := slices.DeleteFunc(l.queues[p.settings], func(q *player) bool { return q == p })
	if len(queue) == 0 {
		delete(l.queues, p.settings)
	} else {
		l.queues[p.settings] = queue
	}
}

// pair gives seat 0, and the choice of settings, to the player who waited.
func (l *lobby) pair(first, second *player) {
	l.stopWaiting(first)
	l.counts.Pairings++
	id, settings := rand.Text(), json.RawMessage(first.settings)
	if l.shelved {
		id = first.shelf() + id[shelfChars:]
	}
	l.seat(first, ticket{Match: id, Seat: 0, Opponent: second.name, Bot: second.bot, Settings: settings}, false)
	l.seat(second, ticket{Match: id, Seat: 1, Opponent: first.name, Bot: first.bot, Settings: settings}, false)
}

// resume takes p from wherever it is to the seat on a ticket.
func (l *lobby) resume(p *player, signed string) *refusal {
	t, ok := l.tickets.check(signed)
	if !ok {
		return errBadTicket
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.remove(p)
	var opponent *player
	if m := l.matches[t.Match]; m != nil {
		opponent = m.seats[1-t.Seat]
		if older := m.seats[t.Seat]; older != nil {
			l.replace(older)
		}
	}
	l.counts.Resumes++
	l.seat(p, t, opponent == nil)
	if opponent != nil {
		opponent.send(backMessage)
	}
	return nil
}

func (l *lobby) seat(p *player, t ticket, away bool) {
	m := l.matches[t.Match]
	if m == nil {
		m = &match{id: t.Match}
		l.matches[m.id] = m
	}
	m.seats[t.Seat], p.match, p.seat = p, m, t.Seat
	l.online++
	p.send(link.Message{
		Type:     link.TypePaired,
		Match:    t.Match,
		Seat:     &t.Seat,
		Opponent: t.Opponent,
		Bot:      t.Bot,
		Settings: t.Settings,
		Away:     away,
		Ticket:   l.tickets.issue(t),
		ICE:      l.ice.servers(p.host, t.Match, t.Seat),
	}.Encode())
	l.renewICE(p)
}

// pass gives p's opponent a message. With no opponent there it is dropped: p is
// about to hear why.
func (l *lobby) pass(p *player, kind link.Type, message []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if p.match == nil || p.match.seats[1-p.seat] == nil {
		return
	}
	if kind == link.TypeRelay {
		l.counts.RelayedFrames++
	} else {
		l.counts.Signals++
	}
	p.match.seats[1-p.seat].send(message)
}

// pong also keeps a waiting player's count fresh.
func (l *lobby) pong(p *player) {
	l.mu.Lock()
	defer l.mu.Unlock()
	p.send(link.Message{Type: link.TypePong, Online: l.online}.Encode())
}

func (l *lobby) leave(p *player) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.remove(p)
}

// replace removes a player whose client has come again on a newer socket.
func (l *lobby) replace(older *player) {
	l.remove(older)
	older.dismiss(errReplaced)
}

// remove leaves p nowhere. A room is freed as soon as either player goes, so
// that the quicker of two can open it again for their next match.
func (l *lobby) remove(p *player) {
	if in := l.occupants(p.room); in[0] == p || in[1] == p {
		delete(l.rooms, p.room)
	}
	if p.waiting {
		l.stopWaiting(p)
	}
	m := p.match
	if m == nil {
		return
	}
	if p.renewal != nil {
		p.renewal.Stop()
	}
	m.seats[p.seat], p.match, p.renewal = nil, nil, nil
	l.online--
	if opponent := m.seats[1-p.seat]; opponent != nil {
		opponent.send(leftMessage)
	} else {
		delete(l.matches, m.id)
	}
}

func (l *lobby) seated(match string, seat int) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	m := l.matches[match]
	return m != nil && m.seats[seat] != nil
}

func (l *lobby) stats() Stats {
	l.mu.Lock()
	defer l.mu.Unlock()
	stats := l.counts
	stats.Matches = len(l.matches)
	return stats
}
