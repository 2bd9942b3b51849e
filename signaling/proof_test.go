package signaling

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
)

const ownHost = "inner:8080"

func newKey() (ed25519.PrivateKey, string) {
	public, key, _ := ed25519.GenerateKey(nil)
	return key, identity.Show(public)
}

func proofOf(key ed25519.PrivateKey, challenge, host string) string {
	return string(link.Message{Type: link.TypeProof, Host: host, Proof: identity.Socket.Prove(key, challenge, host)}.Encode())
}

func (s *site) claim(key string) (v *visitor, challenge string) {
	v = s.visit("{'type':'join','rated':true,'key':'" + key + "'}")
	return v, v.expect(link.TypeChallenge).Challenge
}

func TestAKeyCountsOnlyOnceItIsProved(t *testing.T) {
	pairs := make(chan Pair, 10)
	withEither(t, Config{ProveKeys: true, OnPair: func(p Pair) string { pairs <- p; return "" }}, func(t *testing.T, s deployment) {
		key, shown := newKey()
		other, otherShown := newKey()
		honest, challenge := s.claim(shown)
		overheard := proofOf(key, challenge, ownHost)
		for _, answer := range []func(challenge string) string{
			func(string) string { return overheard },
			func(challenge string) string { return proofOf(other, challenge, ownHost) },
			func(challenge string) string { return proofOf(key, challenge, "evil.test") },
			func(string) string { return "{'type':'proof'}" },
		} {
			v, challenge := s.claim(shown)
			v.say(answer(challenge))
			v.expectRefusal(link.CodeBadProof)
		}
		s.visit(overheard).expectRefusal(link.CodeBadProof)
		s.visit("{'type':'join','key':'AAAA'}").expectRefusal(link.CodeBadMessage)

		honest.say(overheard)
		honest.expect(link.TypeWaiting)
		twin, challenge := s.claim(shown)
		twin.say(proofOf(key, challenge, ownHost))
		twin.expect(link.TypeWaiting) // one key never meets itself
		s.visit("{'type':'join'}").expect(link.TypePaired)
		if p := (<-pairs).Players; identity.Show(p[0].Key) != shown || !p[0].Rated || p[1].Key != nil {
			t.Errorf("%+v", p)
		}
		twin.say("{'type':'join','key':'" + otherShown + "'}")
		twin.expectRefusal(link.CodeBadProof)

		silent, _ := s.claim(shown)
		silent.expectRefusal(link.CodeNoHello)
	})
}

func TestAServerThatProvesNoKeysBelievesNone(t *testing.T) {
	withSite(t, Config{Admit: func(p Player) error { return fmt.Errorf("%d", len(p.Key)) }}, func(t *testing.T, s *site) {
		if _, shown := newKey(); s.answer("{'type':'join','key':'"+shown+"'}").Detail != "0" {
			t.Fail()
		}
	})
}

func TestATicketCarriesItsKey(t *testing.T) {
	withEither(t, Config{ProveKeys: true}, func(_ *testing.T, s deployment) {
		key, shown := newKey()
		troll, challenge := s.claim(shown)
		troll.say(proofOf(key, challenge, ownHost))
		troll.expect(link.TypeWaiting)
		opponent := s.visit("{'type':'join'}")
		opponent.expect(link.TypePaired)
		ticket := troll.expect(link.TypePaired).Ticket
		troll.hangUp()
		opponent.expect(link.TypeLeft)
		back := s.visit(resumeWith(ticket))
		back.expect(link.TypePaired)
		opponent.expect(link.TypeBack)
		for _, node := range s.nodes {
			node.Expel(func(ed25519.PublicKey) error { return errors.New("out") })
		}
		back.expectRefusal(link.CodeRefused)
		opponent.expect(link.TypeLeft)
		opponent.expectNothing()
	})
}

func TestReluctanceWearsOff(t *testing.T) {
	var playing int
	reluctance := func(a, b Player, others int) time.Duration {
		x, _ := strconv.Atoi(a.Name)
		y, _ := strconv.Atoi(b.Name)
		playing = others
		return time.Duration(max(x-y, y-x)) * time.Second
	}
	withEither(t, Config{Reluctance: reluctance}, func(t *testing.T, s deployment) {
		join := func(level int) *visitor { return s.visit(fmt.Sprintf("{'type':'join','name':'%d'}", level)) }
		low, high := join(0), join(10)
		low.expect(link.TypeWaiting)
		high.expect(link.TypeWaiting)
		pause(8 * time.Second)
		if near := join(7).expect(link.TypePaired); near.Opponent != "10" { // though either would do by now
			t.Errorf("it met %s", near.Opponent)
		}
		far, began := join(20), time.Now()
		far.expect(link.TypeWaiting)
		if far.expect(link.TypePaired); time.Since(began) != 12*time.Second || playing != 2 {
			t.Errorf("the last two met after %v, beside %d", time.Since(began), playing)
		}
	})
}
