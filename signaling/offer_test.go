package signaling

import (
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
)

func TestLongWaitOffersThePlayerToABot(t *testing.T) {
	var codes chan string
	config := Config{OnLongWait: func(room string) { codes <- room }}
	withEither(t, config, func(t *testing.T, s deployment) {
		codes = make(chan string, 10)
		for _, passedOver := range []string{`{'type':'join','humans_only':true}`, `{'type':'join','room':'ABCD'}`} {
			s.visit(passedOver).expect(link.TypeWaiting)
		}
		player := s.visit(`{'type':'join','settings':{'sets':1}}`)
		player.expect(link.TypeWaiting)

		time.Sleep(2*longWait + time.Second)
		if len(codes) != 2 {
			t.Fatalf("%d offers after two waits", len(codes))
		}
		join := `{'type':'join','existing':true,'room':'` + <-codes + `'}`
		if m := s.visit(join).expect(link.TypePaired); string(m.Settings) != `{"sets":1}` {
			t.Errorf("the bot is to play %s", m.Settings)
		}
		if !player.expect(link.TypePaired).Bot {
			t.Error("the opponent is not labelled a bot")
		}
		s.visit(join).expectRefusal(link.CodeNoRoom)
		if time.Sleep(longWait); len(codes) != 1 {
			t.Error("a seated player was offered again")
		}
	})
}

func TestAPlayerWhoAsksForTheHouseIsOfferedAtOnceAndMeetsNobodyElse(t *testing.T) {
	var codes chan string
	withEither(t, Config{OnLongWait: func(room string) { codes <- room }}, func(t *testing.T, s deployment) {
		codes = make(chan string, 10)
		s.visit(`{'type':'join','humans_only':true}`).expect(link.TypeWaiting)
		player := s.visit(`{'type':'join','house':true}`)
		player.expect(link.TypeWaiting)
		if time.Sleep(shortWait / 2); len(codes) != 1 {
			t.Fatalf("%d offers", len(codes))
		}
		s.visit(`{'type':'join','existing':true,'room':'` + <-codes + `'}`).expect(link.TypePaired)
		player.expect(link.TypePaired)
	})
	withEither(t, Config{}, func(_ *testing.T, s deployment) {
		s.visit(`{'type':'join','house':true}`).expectRefusal(link.CodeNoHouse)
	})
}
