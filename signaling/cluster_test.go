package signaling

import (
	"bytes"
	"cmp"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/signaling/internal/cluster"
)

func (v *visitor) heardSoFar() (messages []link.Message) {
	for synctest.Wait(); len(v.heard) > 0; synctest.Wait() {
		m, _ := link.Decode(<-v.heard)
		messages = append(messages, m)
	}
	return messages
}

// expectInTouch passes over comings and goings, which must end with both there.
func expectInTouch(t *testing.T, a, b *visitor) {
	t.Helper()
	for _, v := range []*visitor{a, b} {
		for i, m := range v.heardSoFar() {
			if want := [2]link.Type{link.TypeLeft, link.TypeBack}[i%2]; m.Type != want {
				t.Fatalf("heard %s, want %s", m.Encode(), want)
			}
		}
	}
	a.say("{'type':'signal','data':1}")
	b.say("{'type':'signal','data':2}")
	for _, v := range []*visitor{a, b} {
		if heard := v.heardSoFar(); len(heard) != 1 || heard[0].Type != link.TypeSignal {
			t.Fatalf("heard %+v, want a signal", heard)
		}
	}
}

// meetAt pairs players of nodes 0 and 1 at the matchmaker of a node.
func (d deployment) meetAt(owner int) (a, b *visitor, tickets [2]string) {
	join := d.roomAt(owner, "")
	a, b = d.nodes[0].visit(join), d.nodes[1].visit(join)
	a.expect(link.TypeWaiting)
	return a, b, [2]string{a.expect(link.TypePaired).Ticket, b.expect(link.TypePaired).Ticket}
}

func TestACrowdThatComesAtOnceIsPairedOnce(t *testing.T) {
	withEither(t, Config{}, func(t *testing.T, s deployment) {
		var crowd []*visitor
		for range 60 {
			crowd = append(crowd, s.visit())
		}
		for i, v := range crowd {
			room := ""
			if i < 30 { // two by two, opening one code at once
				room = fmt.Sprintf("%02dQD", i/2)
			}
			go func() { _ = v.conn.WriteJSON(link.Message{Type: link.TypeJoin, Room: room}) }()
		}
		seats := map[string]int{}
		for _, v := range crowd {
			heard := v.heardSoFar()
			last := heard[len(heard)-1]
			if last.Type != link.TypePaired || len(heard) != 2-*last.Seat {
				t.Fatalf("heard %+v", heard)
			}
			seats[last.Match] += 1 + *last.Seat
		}
		for match, sum := range seats {
			if sum != 3 || len(seats) != 30 {
				t.Fatalf("of %d matches, %s has other seats than 0 and 1", len(seats), match)
			}
		}
	})
}

func TestPlayOutlivesItsMatchmaker(t *testing.T) {
	for name, end := range map[string]func(deployment){
		"stopped": func(d deployment) { _ = d.nodes[2].Close() },
		"dead":    func(d deployment) { d.nats.silence(2); pause(cluster.Silence + cluster.Beat) },
	} {
		t.Run(name, func(t *testing.T) {
			withCluster(t, Config{}, func(t *testing.T, d deployment) {
				a, b, tickets := d.meetAt(2)
				join := strings.Replace(d.roomAt(2, ",'existing':false"), "QD", "XP", 1)
				opener := d.nodes[0].visit(join)
				opener.expect(link.TypeWaiting)
				end(d)
				expectInTouch(t, a, b)
				d.nodes[1].visit(strings.Replace(join, "false", "true", 1)).expect(link.TypePaired)
				opener.expect(link.TypePaired)
				d.nodes[1].visit(resumeWith(tickets[0])).expect(link.TypePaired)
				a.expectRefusal(link.CodeReplaced)
			})
		})
	}
}

func TestADeadNodesPlayerHasLeft(t *testing.T) {
	withCluster(t, Config{}, func(t *testing.T, d deployment) {
		a, _, tickets := d.meetAt(2)
		d.nats.silence(1)
		pause(cluster.Silence + cluster.Beat)
		a.expect(link.TypeLeft)
		if nodes := d.nodes[0].Stats().Nodes; nodes != 2 {
			t.Errorf("%d nodes", nodes)
		}
		b := d.nodes[0].visit(resumeWith(tickets[1]))
		b.expect(link.TypePaired)
		a.expect(link.TypeBack)
		expectInTouch(t, a, b)
	})
}

func TestAJoinerWaitsForItsRoomToMove(t *testing.T) {
	withCluster(t, Config{}, func(_ *testing.T, d deployment) {
		open, join := d.roomAt(2, ""), d.roomAt(2, ",'existing':true")
		d.cutNATS()
		d.nodes[0].visit(open).expect(link.TypeWaiting)
		joiner := d.nodes[1].visit(join)
		joiner.expectNothing()
		d.mendNATS()
		joiner.expect(link.TypePaired)
	})
}

func TestARoomThatWasCancelledElsewhereDoesNotComeBack(t *testing.T) {
	withCluster(t, Config{}, func(_ *testing.T, d deployment) {
		open, join := d.roomAt(2, ",'keep':true"), d.roomAt(2, ",'keep':true,'existing':true")
		opener := d.nodes[0].visit(open)
		opener.expect(link.TypeWaiting)
		d.cutNATS()
		d.mendNATS()
		opener.say("{'type':'release'}")
		opener.hangUp()
		d.cutNATS()
		guest := d.nodes[0].visit(join)
		time.Sleep(time.Minute)
		guest.expectRefusal(link.CodeNoRoom)
	})
}

func TestWithoutNATSANodePairsItsOwn(t *testing.T) {
	withCluster(t, Config{}, func(t *testing.T, d deployment) {
		a, b, _ := d.meetAt(2)
		d.cutNATS()
		if s := d.nodes[0].Stats(); s.NATSConnected || s.Nodes != 1 {
			t.Errorf("cut off, it has %+v", s)
		}
		c, e, _ := d.nodes[0].pair()
		lonely := []*visitor{d.nodes[1].visit("{'type':'join'}"), d.nodes[2].visit("{'type':'join'}")}
		for _, v := range lonely {
			v.expect(link.TypeWaiting)
			v.expectNothing()
		}
		d.mendNATS()
		if lonely[0].expect(link.TypePaired).Match != lonely[1].expect(link.TypePaired).Match {
			t.Error("they are in different matches")
		}
		expectInTouch(t, a, b)
		expectInTouch(t, c, e)
		expectInTouch(t, lonely[0], lonely[1])
		if s := d.nodes[0].Stats(); !s.NATSConnected || s.Nodes != 3 {
			t.Errorf("afterwards it has %+v", s)
		}
	})
}

// A shard can move twice while a pairing is on its way. Then only one of the two
// hears of it, and must not be left to wait for the other.
func TestAPairingThatIsOvertakenIsCalledOff(t *testing.T) {
	for range 10 {
		withCluster(t, Config{}, func(t *testing.T, d deployment) {
			d.cutNATS()
			a, b := d.nodes[1].visit("{'type':'join'}"), d.nodes[2].visit("{'type':'join'}")
			d.nats.setUp(true, 0)
			pause(cluster.Beat)
			var matches [2]string // in which each thinks that it has an opponent
			for i, v := range []*visitor{a, b} {
				var match string
				for _, m := range v.heardSoFar() {
					if match = cmp.Or(m.Match, match); m.Type == link.TypeLeft {
						matches[i] = ""
					} else {
						matches[i] = match
					}
				}
			}
			if matches[0] != matches[1] {
				t.Errorf("they are in the matches %q", matches)
			}
		})
	}
}

func TestTheNewerSocketWinsWhenNATSIsBack(t *testing.T) {
	for owner := range 3 {
		withCluster(t, Config{}, func(t *testing.T, d deployment) {
			older, opponent, tickets := d.meetAt(owner)
			join := strings.Replace(d.roomAt(owner, ",'client':'me'"), "QD", "XP", 1)
			d.cutNATS()
			ghost := d.nodes[0].visit(join)
			pause(time.Second)
			newer, waiter := d.nodes[2].visit(resumeWith(tickets[0])), d.nodes[2].visit(join)
			newer.expect(link.TypePaired)
			waiter.expect(link.TypeWaiting)
			d.mendNATS()
			for _, v := range []*visitor{older, ghost} {
				for text := range v.heard {
					if m, _ := link.Decode(text); m.Type == link.TypePaired || m.Type == link.TypeError && m.Code != link.CodeReplaced {
						t.Errorf("the older heard %s", text)
					}
				}
			}
			newer.expect(link.TypeBack)
			expectInTouch(t, newer, opponent)
			waiter.expectNothing()
		})
	}
}

func TestLossBreaksAPipeButSkipsNoFrame(t *testing.T) {
	withCluster(t, Config{}, func(t *testing.T, d deployment) {
		a, b, _ := d.meetAt(2)
		for i := range d.nodes {
			random := rand.New(rand.NewPCG(1, uint64(i)))
			d.nats.meddle(i, func() int { return min(random.IntN(50), 1+random.IntN(2)) })
		}
		var last, frames, breaks uint32
		for n := range uint32(1000) {
			a.say(fmt.Sprintf("{'type':'relay','pipe':%d,'frame':'aGk='}", n+1))
			pause(20 * time.Millisecond)
			for _, m := range b.heardSoFar() {
				switch {
				case m.Type == link.TypeLeft:
					last, breaks = 0, breaks+1
				case m.Type == link.TypeBack:
				case m.Type != link.TypeRelay || last != 0 && m.Pipe != last+1:
					t.Fatalf("after frame %d heard %s", last, m.Encode())
				default:
					last, frames = m.Pipe, frames+1
				}
			}
		}
		if breaks == 0 || frames < 100 {
			t.Errorf("%d frames and %d breaks", frames, breaks)
		}
		for i := range d.nodes {
			d.nats.meddle(i, nil)
		}
		pause(2 * cluster.Beat)
		a.heardSoFar()
		b.heardSoFar()
		expectInTouch(t, a, b)
	})
}

func TestWaitingCostsNoTraffic(t *testing.T) {
	withCluster(t, Config{NoRateLimit: true, OnLongWait: func(string) {}}, func(t *testing.T, d deployment) {
		traffic := func() int64 {
			pause(cluster.Beat / 2)
			before := d.nats.published.Load()
			pause(10 * cluster.Beat)
			return d.nats.published.Load() - before
		}
		empty := traffic()
		for i := range 100 {
			d.visit(fmt.Sprintf("{'type':'join','settings':{'n':%d}}", i)).expect(link.TypeWaiting)
		}
		if full := traffic(); empty == 0 || full != empty {
			t.Errorf("%d messages with nobody waiting, and %d with many", empty, full)
		}
	})
}

type sharedLog struct {
	sync.Mutex
	bytes.Buffer
}

func (l *sharedLog) Write(line []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.Buffer.Write(line)
}

func TestAnotherSecretIsAnotherCluster(t *testing.T) {
	withCluster(t, Config{}, func(t *testing.T, d deployment) {
		var log sharedLog
		stranger := d.addNode(t, Config{Secret: bytes.Repeat([]byte("x"), minSecretBytes), Logger: slog.New(slog.NewTextHandler(&log, nil))})
		pause(cluster.Silence)
		stranger.visit("{'type':'join'}").expect(link.TypeWaiting)
		d.visit("{'type':'join'}").expect(link.TypeWaiting)
		log.Lock()
		defer log.Unlock()
		if stranger.Stats().Nodes != 1 || d.nodes[0].Stats().Nodes != 3 || strings.Count(log.String(), "another secret") != 1 {
			t.Errorf("it has %+v, and logged:\n%s", stranger.Stats(), log.String())
		}
	})
}

func TestAClusterNeedsASecret(t *testing.T) {
	if _, err := New(Config{NATS: "nats://127.0.0.1:1"}); err == nil || !strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v", err)
	}
}
