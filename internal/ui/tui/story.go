package tui

import (
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/internal/ui/narrate"
	"github.com/logic-highlow/highlow/internal/ui/words"
	"github.com/logic-highlow/highlow/peer"
)

const (
	english  = "en"
	japanese = "ja"
)

// A story is all that the player has been told, for either kind of screen.
type story struct {
	lang string

	frame
	lobby    *lobby // nil while there is an opponent
	server   string
	bulletin *bulletin // in a tournament
	events   []game.Event
	record   string
	// answered is set from the player's action until the match shows it, so
	// that one choice is not made twice.
	answered bool

	review *review         // of the finished match, once it is asked for
	drill  *practice.Drill // while one is on show
	behind *story          // the match that it was opened from, if any

	unkept                    error // why a practice match has no record
	parted, suspended, closed bool
	err                       error
}

func newStory(lang string) story {
	if lang != japanese {
		lang = english
	}
	return story{lang: lang, lobby: &lobby{}}
}

func (s *story) learn(n news) {
	if s.learnInDrill(n) {
		return
	}
	switch n := n.(type) {
	case lobby:
		*s = story{lang: s.lang, lobby: &n, server: n.server, bulletin: s.bulletin}
	case bulletin:
		s.bulletin = &n
	case frame:
		s.advance(n)
	case filed:
		s.record, s.unkept = n.record, n.err
	case parted:
		s.parted, s.suspended = true, n.suspended
	case closed:
		s.closed, s.err = true, n.err
	}
}

func (s *story) advance(f frame) {
	if f.Anew {
		s.events, s.record, s.unkept, s.review = nil, "", nil, nil
	}
	if me := f.View.Seat; f.Anew || f.Refused != "" || f.View.State() != s.View.State() || f.View.Sealed[me] {
		s.answered = false
	}
	for seat, player := range f.Players {
		name := names.Clean(player.Name, link.Anonymous)
		if f.Club.Guests[seat] { // in front, where no clipping takes it off
			name = s.say("terminal.guest", "name", name)
		}
		f.Players[seat].Name = name
	}
	s.frame, s.lobby, s.events = f, nil, append(s.events, f.View.Events...)
}

func (s *story) me() game.Seat    { return s.View.Seat }
func (s *story) them() game.Seat  { return s.View.Seat.Other() }
func (s *story) opponent() string { return s.Players[s.them()].Name }
func (s *story) isPractice() bool { return s.Seed != "" }
func (s *story) hasMet() bool     { return s.Match != "" || s.isPractice() || s.isDrill() }
func (s *story) isPlaying() bool  { return s.hasMet() && s.Result == nil }
func (s *story) isAsked() bool    { return s.isPlaying() && len(s.View.Legal) > 0 && !s.answered }

func (s *story) say(key string, values ...any) string { return words.Say(s.lang, key, values...) }

// name returns "" for nobody.
func (s *story) name(seat game.Seat) string {
	if seat == game.Nobody {
		return ""
	}
	return s.Players[seat].Name
}

func (s *story) shortName(seat game.Seat) string { return clip(s.name(seat), nameWidth) }

func (s *story) canRematch() bool {
	if s.Result == nil || s.parted || s.OpponentLeft || s.Club.Tournament != "" || s.Rematch[s.me()] {
		return false
	}
	return s.Result.Reason == peer.ReasonPlayed || s.Result.Reason == peer.ReasonResigned
}

func (s *story) narrator() narrate.Narrator {
	return narrate.Of(&s.Update, s.lang)
}

// startClock is called once the latest frame is on show.
func (s *story) startClock(v *visit) {
	if shown, waiting := s.Shown(); waiting {
		v.send(shown)
	}
}

// since returns the events from the latest of a kind on.
func (s *story) since(kind game.EventKind) []game.Event {
	for i, e := range slices.Backward(s.events) {
		if e.Kind == kind {
			return s.events[i:]
		}
	}
	return nil
}

// uses returns the legal ways to run an item.
func (s *story) uses(item game.Item) []game.Action {
	return slices.DeleteFunc(slices.Clone(s.View.Legal), func(a game.Action) bool { return a.Kind != game.Use || a.Item != item })
}
