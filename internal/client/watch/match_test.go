package watch

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/record"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/peer"
)

const published = "../../../peer/testdata/"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func framesOf(t testing.TB, name string) [][]byte {
	return must(record.Split([]byte(golden.Read(t, published+name))))
}

// begun does without the pairing, which most published records never had.
func begun(frames [][]byte) *match {
	l := must(ledger.Begin(must(wire.ParseAll(frames[:2])), game.Nobody))
	m := &match{id: l.View().Match.String(), pairing: &ruling.Pairing{}}
	_ = m.open(l)
	return m
}

func (m *match) give(t testing.TB, frames ...[]byte) Update {
	t.Helper()
	if err := m.hear(ruling.ToSpectator{Match: m.id, Frames: frames}); err != nil {
		t.Fatal(err)
	}
	return m.update()
}

// forfeited returns all that is said of a match that ended so.
func forfeited(t testing.TB) ruling.ToSpectator {
	frames, lines := framesOf(t, "forfeit-v1.hlr"), strings.Split(golden.Read(t, published+"forfeit-v1.ruling"), "\n")
	return ruling.ToSpectator{Match: begun(frames).id, Pairing: lines[1], Frames: frames, Ruling: lines[2]}
}

func TestASpectatorEndsWhereAReplayDoes(t *testing.T) {
	var list []struct{ File, Verdict string }
	if err := json.Unmarshal([]byte(golden.Read(t, published+"records/verdicts.json")), &list); err != nil || len(list) == 0 {
		t.Fatal(len(list), err)
	}
	for _, each := range list {
		if each.Verdict == "corrupt" {
			continue
		}
		frames := framesOf(t, "records/"+each.File)
		want, steps, _ := peer.Replay(strings.NewReader(golden.Read(t, published+"records/"+each.File)))
		live, late := begun(frames), begun(frames)
		for i := range frames {
			live.give(t, frames[max(i-2, 0):i+1]...) // most come three times
		}
		late.give(t, frames...)
		for _, m := range []*match{live, late} {
			m.settle()
			u := m.give(t, frames...)
			if r := u.Result; (r != nil) != (want.Verdict != peer.Unfinished) || r != nil && (!r.Proven || r.Winner != want.Winner || r.StateHash != want.StateHash) {
				t.Errorf("%s ends in %+v", each.File, r)
			}
			if !slices.EqualFunc(u.Steps, steps, func(a Step, b peer.Step) bool { return a.Hidden == b.Hidden && a.View.State() == b.Views[0].State() }) {
				t.Errorf("%s has other steps than its replay", each.File)
			}
		}
		if !reflect.DeepEqual(live.story.steps, late.story.steps) {
			t.Errorf("%s looks different to one who came late", each.File)
		}
	}
}

func TestNothingHiddenIsShownBeforeItsAudit(t *testing.T) {
	for _, name := range []string{"record-v1.hlr", "record-v1-z.hlr"} {
		frames := framesOf(t, name)
		_, replay, _ := peer.Replay(strings.NewReader(golden.Read(t, published+name)))
		m, looks := begun(frames), 0
		var copied []Step // by one who takes only what is said to be new
		for _, frame := range frames {
			u := m.give(t, frame)
			copied = append(copied[:u.Revised], u.Steps[u.Revised:]...)
			for _, step := range slices.Backward(u.Steps) {
				if slices.ContainsFunc(step.View.Events, func(e game.Event) bool { return e.Kind == game.EventAudited }) {
					break
				}
				if step.Hidden != (game.Layout{}) || step.Looks != nil {
					t.Fatalf("%s: an open deck shows %v and %v", name, step.Hidden, step.Looks)
				}
			}
		}
		for i, step := range copied {
			v := step.View
			if len(v.Legal) > 0 || slices.ContainsFunc(slices.Concat(v.Deck, v.Void[:]), func(s game.Slot) bool { return s.Card != 0 && !s.FaceUp }) {
				t.Errorf("%s: the view of step %d is a player's", name, i)
			}
			private := slices.DeleteFunc(slices.Concat(replay[i].Views[0].Events, replay[i].Views[1].Events), func(e game.Event) bool { return e.Kind != game.EventSaw })
			if looks += len(private); step.Hidden != replay[i].Hidden || !slices.Equal(step.Looks, private) {
				t.Errorf("%s: step %d discloses %v and %v", name, i, step.Hidden, step.Looks)
			}
			for _, look := range private {
				if step.Seen[look.Seat]&look.Slots != look.Slots {
					t.Errorf("%s: step %d does not mark the look", name, i)
				}
			}
		}
		if looks == 0 {
			t.Errorf("%s has no look", name)
		}
	}
}

func TestAForfeitIsTheRefereesWord(t *testing.T) {
	said := forfeited(t)
	said.Names, said.Away = &[2]string{"Aoi\x1b", ""}, [2]bool{false, true}
	m := &match{id: said.Match}
	if err := m.hear(said); err != nil {
		t.Fatal(err)
	}
	u := m.update()
	if r := u.Result; r.Winner != 0 || r.Reason != peer.ReasonAbandoned || r.Proven || !r.Refereed || u.Away[1] {
		t.Errorf("the result is %+v", r)
	}
	if a, b := u.Players[0].Name, u.Players[1].Name; a != "Aoi" || len(b) != shortKey {
		t.Errorf("the players are %q and %q", a, b)
	}
}

func TestProofOutranksARuling(t *testing.T) {
	frames := framesOf(t, "record-v1.hlr")
	want, _ := peer.Verify(strings.NewReader(golden.Read(t, published+"record-v1.hlr")))
	m := begun(frames)
	m.ruling = &ruling.Ruling{Winner: want.Winner.Other(), Reason: ruling.Forfeit, Under: m.pairing}
	if r := m.give(t, frames[:20]...).Result; r.Winner == want.Winner || r.Proven {
		t.Errorf("the ruling comes to %+v", r)
	}
	if r := m.give(t, frames...).Result; r.Winner != want.Winner || !r.Proven {
		t.Errorf("the record comes to %+v", r)
	}
}

func TestWhatIsNotTheMatchIsRefused(t *testing.T) {
	other, key := framesOf(t, "record-v1.hlr"), ruling.KeyOf([]byte("another server"))
	type said = ruling.ToSpectator
	for want, spoil := range map[string]func(*said){
		"without a pairing":   func(s *said) { s.Pairing = "" },
		"without both hellos": func(s *said) { s.Frames = s.Frames[:1] },
		"pairing has a false": func(s *said) { s.Pairing = strings.Replace(s.Pairing, `"sets":1`, `"sets":2`, 1) },
		"do not belong":       func(s *said) { s.Pairing = ruling.NewPairing("x", []byte("{}"), ruling.Terms{}, time.Now(), key).Line },
		"another match":       func(s *said) { s.Frames = other },
		"unreadable":          func(s *said) { s.Frames[3] = []byte("?") },
		"too long":            func(s *said) { s.Frames[3] = make([]byte, wire.MaxFrame+1) },
		"message has a false": func(s *said) { s.Frames[3] = other[3] },
		"history that is not": func(s *said) { s.Frames = slices.Delete(s.Frames, 2, 4) },
		"ruling has a false":  func(s *said) { s.Ruling = strings.Replace(s.Ruling, `"winner":0`, `"winner":1`, 1) },
		"hello has a false":   func(s *said) { s.Frames[0] = append(bytes.Clone(s.Frames[0][:len(s.Frames[0])-2]), 1, 1) },
	} {
		s := forfeited(t)
		m := &match{id: s.Match}
		spoil(&s)
		if err := m.hear(s); !errors.Is(err, ErrFalse) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestALinkOrAnIDNamesAMatch(t *testing.T) {
	id := strings.Repeat("3f9a", 16)
	for text, page := range map[string]string{
		" " + strings.ToUpper(id):                              "",
		"https://a.example/hl/?from=chat#/watch/" + id + "。見て": "https://a.example/hl/",
		"http://a.example/#/club/match/" + id:                  "http://a.example/",
	} {
		if match, got, err := ParseLink(text); match != id || got != page || err != nil {
			t.Errorf("%q gives %q, %q, %v", text, match, got, err)
		}
	}
	for _, text := range []string{"", id[:16], id + "0", "http://aoi:secret@a.example/#K7QD2MXP", "http://a.example/#/watch/"} {
		if _, _, err := ParseLink(text); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func BenchmarkCatchingUp(b *testing.B) {
	frames := framesOf(b, "record-v1.hlr")
	for b.Loop() {
		begun(frames).give(b, frames...)
	}
	b.ReportMetric(float64(len(frames)), "frames")
}
