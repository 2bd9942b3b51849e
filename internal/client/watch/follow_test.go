package watch

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/testing/memconn"
	"github.com/logic-highlow/highlow/peer"
)

// A server gives each socket to the next of its scripts, and the rest to the last.
type server struct {
	scripts []func(*line)
	asked   []string
	updates []Update
}

type line struct {
	server *server
	report func(link.Event)
	mute   bool // to pings
}

func (s *server) OpenSocket(_ string, report func(link.Event)) driver.Socket {
	report(link.SocketOpened{})
	return &line{server: s, report: report}
}

func (l *line) Close() {}

func (l *line) Write(text []byte) {
	switch s, m := l.server, must(link.Decode(text)); {
	case m.Type == link.TypeWatch:
		s.asked = append(s.asked, m.Match)
		s.scripts[min(len(s.asked), len(s.scripts))-1](l)
	case !l.mute:
		l.send(link.Message{Type: link.TypePong})
	}
}

func (l *line) send(m link.Message) { l.report(link.SocketMessage{Text: m.Encode()}) }

func saying(said ruling.ToSpectator, then ...func(*line)) func(*line) {
	return func(l *line) {
		l.send(link.Message{Type: link.TypeService, Data: said.Encode()})
		for _, next := range then {
			next(l)
		}
	}
}

func after(wait time.Duration, script func(*line)) func(*line) {
	return func(l *line) { time.AfterFunc(wait, func() { script(l) }) }
}

func hangingUp(l *line) { l.report(link.SocketClosed{}) }
func falling(l *line)   { l.mute = true }
func refusing(l *line)  { l.send(link.Message{Type: link.TypeError, Code: link.CodeNoMatch}) }

func follow(t *testing.T, config Config, scripts ...func(*line)) (s *server, took time.Duration, err error) {
	s = &server{scripts: scripts}
	config.Server, config.OnUpdate = "localhost", func(u Update) error {
		s.updates = append(s.updates, u)
		return nil
	}
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		err = Follow(t.Context(), s, config)
		took = time.Since(began)
	})
	return s, took, err
}

func (s *server) last() Update { return s.updates[len(s.updates)-1] }

func underWay(whole ruling.ToSpectator) ruling.ToSpectator {
	whole.Frames, whole.Ruling = whole.Frames[:4], ""
	return whole
}

func TestASpectatorOutlastsASilentSocketAndARestart(t *testing.T) {
	whole := forfeited(t)
	s, _, err := follow(t, Config{Match: whole.Match},
		saying(underWay(whole), falling), hangingUp, refusing, refusing, saying(underWay(whole), after(time.Hour, saying(whole))))
	if lost := slices.IndexFunc(s.updates, func(u Update) bool { return u.Lost }); err != nil || lost != 1 || s.last().Lost || s.last().Result == nil || len(s.asked) != 5 {
		t.Errorf("%v, after %d sockets; update %d of %d says that the match is lost", err, len(s.asked), lost, len(s.updates))
	}
}

func TestOnlyOneWhoHasSeenTheMatchWaitsForIt(t *testing.T) {
	whole := forfeited(t)
	for want, scripts := range map[time.Duration][]func(*line){
		0:                      {refusing},
		link.SpectatorPatience: {saying(underWay(whole), hangingUp), refusing},
	} {
		_, took, err := follow(t, Config{Match: whole.Match, Patience: time.Minute}, scripts...)
		if refusal, _ := errors.AsType[link.Refusal](err); refusal.Code != link.CodeNoMatch || took < want || took > want+10*time.Second {
			t.Errorf("%v after %v, want %v", err, took, want)
		}
	}
}

func TestAPairingLeadsToItsMatchAndThatToItsRematch(t *testing.T) {
	whole, pairing, rematch := forfeited(t), strings.Repeat("P", 26), strings.Repeat("a", 64)
	offer := ruling.ToSpectator{Next: rematch}
	s, took, err := follow(t, Config{Match: pairing, Linger: true}, saying(ruling.ToSpectator{Next: whole.Match}), saying(whole, after(time.Minute, saying(offer))))
	if err != nil || !slices.Equal(s.asked, []string{pairing, whole.Match}) || s.last().Next != rematch || took > 2*time.Minute {
		t.Errorf("%v after %v, having asked for %v", err, took, s.asked)
	}
	if _, _, err := follow(t, Config{Match: whole.Match}, saying(underWay(whole), hangingUp), saying(offer)); !errors.Is(err, errMissedEnd) {
		t.Errorf("a match that ended unseen gives %v", err)
	}
	there, back := saying(offer), saying(ruling.ToSpectator{Next: pairing})
	if _, _, err := follow(t, Config{Match: pairing}, there, back, there, back); !errors.Is(err, errCircle) {
		t.Errorf("a circle gives %v", err)
	}
}

type paired struct {
	peer.Conn
	signed string
}

func (p paired) Pairing() peer.Pairing {
	pairing := p.Conn.Pairing()
	pairing.Signed = p.signed
	return pairing
}

// played returns all that is said of a match that was played out.
func played(t *testing.T) (said ruling.ToSpectator, result peer.Result) {
	key := ruling.KeyOf([]byte("secret"))
	pairing := ruling.NewPairing("id", []byte("{}"), ruling.Terms{}, time.Now(), key)
	config := peer.Config{Name: "Aoi", Player: game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) { return v.Default(), nil })}
	synctest.Test(t, func(t *testing.T) {
		var opponent sync.WaitGroup
		here, there := memconn.Pair(peer.Settings{Settings: game.Settings{Sets: 1}})
		opponent.Go(func() { must(peer.Play(t.Context(), paired{there, pairing.Line}, config)) })
		result = must(peer.Play(t.Context(), paired{here, pairing.Line}, config))
		opponent.Wait()
	})
	l := must(ledger.Read(result.Record, game.Nobody, nil))
	return ruling.ToSpectator{Match: result.Match, Pairing: pairing.Line, Frames: l.Frames(), Ruling: pairing.Rule(l, 0, result.Winner, ledger.Played, time.Now(), key).Line}, result
}

func TestARulingWaitsAMomentForTheFramesThatProveIt(t *testing.T) {
	whole, want := played(t)
	early := whole
	early.Frames = whole.Frames[:len(whole.Frames)-2]
	s, _, err := follow(t, Config{Match: whole.Match}, saying(early, after(time.Second, saying(whole))))
	if r := s.last().Result; err != nil || !r.Proven || r.StateHash != want.StateHash {
		t.Errorf("%v, with %+v", err, r)
	}
	s, took, err := follow(t, Config{Match: whole.Match}, saying(early))
	if r := s.last().Result; err != nil || r.Proven || !r.Refereed || r.Winner != want.Winner || took > 2*settleTime {
		t.Errorf("%v after %v, with %+v", err, took, r)
	}
}
