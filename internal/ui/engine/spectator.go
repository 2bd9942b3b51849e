package engine

import (
	"context"
	"encoding/json"
	"errors"
	"sync"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/watch"
	"github.com/logic-highlow/highlow/internal/play/coach"
	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/ui/narrate"
	"github.com/logic-highlow/highlow/peer"
)

// A spectator watches somebody else's match. It tells the page "news" of it, and "ended" when
// its socket is closed. The page asks for the "chances" once it has supplied the master's values.
type spectator struct {
	page     port
	platform *platform
	stop     context.CancelFunc
	names    [2]string // that the page's log was written with

	mu       sync.Mutex
	states   []game.State
	onlooker coach.Onlooker
	result   *peer.Result
}

// news is a [watch.Update] for the page.
type news struct {
	Frames  []frame `json:"frames"` // from Revised on
	From    int     `json:"from"`
	Revised int     `json:"revised"`

	Terms   ruling.Terms `json:"terms"`
	Sealed  [2]bool      `json:"sealed"`
	Away    [2]bool      `json:"away"`
	Lost    bool         `json:"lost"`
	Result  *result      `json:"result,omitzero"`
	Summary text         `json:"summary,omitzero"`
	Next    string       `json:"next,omitzero"`
}

func startSpectator(page port, request []byte) (*spectator, error) {
	var r struct {
		Server string `json:"server"`
		Match  string `json:"match"`
	}
	if err := json.Unmarshal(request, &r); err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &spectator{page: page, platform: newPlatform(page), stop: stop}
	go func() {
		err := watch.Follow(ctx, s.platform, watch.Config{Server: r.Server, Match: r.Match, Patience: firstPatience, Linger: true, OnUpdate: s.show})
		if err != nil && ctx.Err() == nil {
			page.post("failure", 0, failureOf(withWatchCode(err)), nil)
		}
		page.post("ended", 0, nil, nil)
	}()
	return s, nil
}

func withWatchCode(err error) error {
	switch _, refused := errors.AsType[link.Refusal](err); {
	case refused:
		return err
	case errors.Is(err, watch.ErrFalse):
		return withCode(codeFalseFrame, err)
	case errors.Is(err, watch.ErrNewer):
		return withCode(codeNewerMatch, err)
	}
	return withCode(codeNoServer, err)
}

func (s *spectator) show(u watch.Update) error {
	s.mu.Lock()
	s.states, s.result = s.states[:u.From], u.Result
	s.onlooker.Rewind(u.From)
	for i := range u.Steps[u.From:] {
		s.states = append(s.states, u.Steps[u.From+i].View.State())
	}
	s.mu.Unlock()

	if names := [2]string{u.Players[0].Name, u.Players[1].Name}; names != s.names {
		s.names, u.Revised = names, 0
	}
	n := news{Frames: []frame{}, From: u.From, Revised: u.Revised, Terms: u.Terms, Sealed: u.Sealed, Away: u.Away, Lost: u.Lost, Next: u.Next}
	seen := peer.Update{Match: u.Match, Players: u.Players, Settings: u.Settings, Club: peer.Club{Guests: [2]bool{u.Terms.Players[0].Guest, u.Terms.Players[1].Guest}}}
	for i := u.Revised; i < len(u.Steps); i++ {
		step := &u.Steps[i]
		seen.View = step.View
		f := newFrame(practice.Frame{Update: seen})
		f.Watching, f.Seen, f.Hidden, f.Aside, f.Ending = true, &step.Seen, &step.Hidden, aside{}, ending{}
		for _, look := range step.Looks {
			f.Looks = append(f.Looks, translate(func(lang string) string { return narrate.Of(&seen, lang).Line(look) }))
		}
		n.Frames = append(n.Frames, f)
	}
	if r := u.Result; r != nil {
		n.Result, n.Summary = resultOf(*r), translate(func(lang string) string { return narrate.Of(&seen, lang).Result(*r).Summary })
	}
	s.page.post("news", 0, n, nil)
	return nil
}

func (s *spectator) hear(m Message) {
	if m.Type != "chances" {
		s.platform.hear(m)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, state := range s.states[len(s.onlooker.Chances):] {
		if err := s.onlooker.See(state); err != nil {
			s.page.post("failure", m.ID, failureOf(err), nil)
			return
		}
	}
	s.page.post("reply", m.ID, s.onlooker.Chances, nil)
}

func (s *spectator) Do(peer.Command) {}

func (s *spectator) leave(bool) { s.stop() }

func (s *spectator) record() []byte { return nil }

func (s *spectator) judged() (judged, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.result == nil {
		return judged{}, errGone
	}
	return judge(s.result.Record, recordQuestion{Result: resultOf(*s.result)})
}
