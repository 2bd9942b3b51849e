package club

import (
	"net/http"
	"net/netip"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
	"github.com/logic-highlow/highlow/internal/server/club/judged"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
)

// These are the ways that a player might try to gain a result, or to be spared one.

// reopen begins a record again from its hellos.
func (s *site) reopen(record []byte) (fresh *ledger.Ledger, replay func(seat game.Seat, number int)) {
	whole, err := ledger.Read(record, game.Nobody, nil)
	rig.Check(s, err)
	fresh, err = ledger.New(whole.View().Hellos, game.Nobody)
	rig.Check(s, err)
	return fresh, func(seat game.Seat, number int) {
		frame, err := wire.Parse(whole.View().Chains[seat][number].Frame)
		rig.Check(s, err)
		m, err := fresh.Check(frame)
		rig.Check(s, err)
		rig.Check(s, fresh.Add(m))
	}
}

func (s *site) sign(l *ledger.Ledger, seat game.Seat, p *player, kind string) {
	m := l.View().Next(seat)
	if m.Kind = kind; kind == wire.Commit {
		m.Value = make([]byte, 32)
	}
	rig.Check(s, l.Add(l.Sign(m, p.key)))
}

func whatOnlyLooksLikeAWin(s *site) {
	tired, staller := person("Tired"), person("Staller")
	tired.mute, staller.mute = true, true
	waiting := s.sit(tired, "ROOM")
	rig.Receive(s, waiting.waits)
	s.sit(staller, "ROOM")
	s.until(waiting, func(u lifecycle.Update) bool { return u.Match != "" })
	waiting.Do(peer.Command{Kind: peer.CommandAct, Action: game.Action{Kind: game.Ready}})
	waiting.Do(peer.Command{Kind: peer.CommandResign})
	if rig.Receive(s, waiting.done); waiting.result.Club.Why != "aborted" || waiting.result.Unsent != (peer.Unsent{}) {
		s.Fatalf("%+v", waiting.result.Club)
	}
	backdated, replay := s.reopen(waiting.result.Record)
	replay(0, 0)
	s.sign(backdated, 1, staller, wire.Commit)
	replay(0, 1)
	s.sign(backdated, 1, staller, wire.Close)
	if m, err := judged.Judge(backdated, nil); err != nil || !backdated.Outcome().Proven || m.Why != judged.WhyAborted {
		s.Errorf("with a commit that is signed afterwards: %+v, %v", m, err)
	}

	aoi, ren := newPlayer("Aoi"), newPlayer("Ren")
	aoi.Settings.Clock, ren.Settings.Clock = peer.NoClock, peer.NoClock
	if r := s.play(aoi, ren)[0]; r.Club.Rated || r.Club.Why != whyClock {
		s.Errorf("without a clock: %+v", r.Club)
	}

	house := person("House")
	rig.Check(s, s.db.EnrolHouseBot(s.Context(), house.public(), "House bot (expert)"))
	leaving, staying := s.sit(house, "HOUSE"), s.sit(newPlayer("Aoi"), "HOUSE")
	s.until(leaving, hasCards)
	leaving.Do(peer.Command{Kind: peer.CommandAct, Action: game.Action{Kind: game.Ready}})
	s.until(leaving, func(u lifecycle.Update) bool { return u.View.Phase != game.PhaseReady })
	leaving.leave(nil)
	if rig.Receive(s, staying.done); staying.result.Club.Why != whyHouse || len(s.list("").Matches) != 0 {
		s.Errorf("after a house bot has left: %+v", staying.result.Club)
	}
}

func aCheatSparesNoSkill(s *site) {
	players := []*player{newPlayer("Aoi"), newPlayer("Ren")}
	sent := s.playUnheard(players[0], players[1])
	whole, err := judged.Open(sent.Record)
	rig.Check(s, err)
	winner := whole.Outcome().Winner
	loser := winner.Other()

	alone, _ := s.reopen(sent.Record)
	s.sign(alone, loser, players[loser], "nonsense")
	s.refuses(nil, "POST /matches", sentResult{sent.Unsent, alone.Record()}, http.StatusUnprocessableEntity, codeBadResult)

	s.want(nil, "POST /matches", sent, nil)
	honest := s.bots()
	short, _ := s.reopen(sent.Record)
	s.sign(short, winner, players[winner], wire.Commit)
	s.sign(short, loser, players[loser], "nonsense")
	s.want(nil, "POST /matches", sentResult{sent.Unsent, short.Record()}, nil)
	if after := s.bots(); after[1].Key != honest[1].Key || after[1].Matches != 1 || after[1].Skill > min(honest[1].Skill, 1400) {
		s.Errorf("%+v, and after a cheat %+v", honest[1], after[1])
	}
}

// rematch plays two matches in a room, and returns what the club says of the second.
func (s *site) rematch(a, b *player, between func()) lifecycle.Update {
	a.rematch, b.rematch = 1, 1
	room := link.NewRoomCode()
	sittings := []*sitting{s.sit(a, room), s.sit(b, room)}
	var first lifecycle.Update
	for _, at := range sittings {
		first = s.until(at, func(u lifecycle.Update) bool { return u.Club.Counted })
	}
	between()
	for _, at := range sittings {
		at.Do(peer.Command{Kind: peer.CommandRematch})
	}
	return s.until(sittings[0], func(u lifecycle.Update) bool {
		return u.Match != first.Match && u.Result != nil && (u.Club.Counted || u.Club.Why != "")
	})
}

func aFullShareSparesNobody(s *site) {
	for i, over := range []int{1000, storedKiBADay + 1000} {
		address := netip.AddrFrom4([4]byte{198, 51, 100, byte(i)})
		aoi := newPlayer("Aoi").from(address.String())
		u := s.rematch(aoi, newPlayer("Ren"), func() { s.limits.stored.Charge(address, storedKiBADay+over) })
		if u.Club.Counted != (i == 0) || u.Club.Counted != (u.Result.Unsent == peer.Unsent{}) {
			s.Fatalf("%d KiB over: %+v, and %+v", over, u.Club, u.Result.Unsent)
		}
		if !u.Club.Counted {
			s.want(nil, "POST /matches", sentResult{u.Result.Unsent, u.Result.Record}, nil)
		}
	}
	if listed := s.list("").Matches; len(listed) != 4 {
		s.Errorf("%d matches count", len(listed))
	}
}

func aRematchAdmitsNobody(s *site) {
	u := s.rematch(newPlayer("Aoi"), newPlayer("Ren"), func() {
		s.do(store.Action{Action: "members", On: true})
		s.settle()
	})
	if u.Club.Why != whyBarred || len(s.list("").Matches) != 1 {
		s.Errorf("%+v", u.Club)
	}
}
