package engine

import (
	"time"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/internal/ui/narrate"
	"github.com/logic-highlow/highlow/peer"
)

// local is the path of a match that uses no network.
const local peer.Path = "local"

// A frame is one moment of a match, as the page shows it.
type frame struct {
	View         game.View     `json:"view"`
	Log          []text        `json:"log"`
	Players      [2]player     `json:"players"`
	Settings     settings      `json:"settings"`
	Match        string        `json:"match"`
	SafetyCode   string        `json:"safety_code"`
	Path         peer.Path     `json:"path"`
	Deadline     int64         `json:"deadline"`
	ShowBy       int64         `json:"show_by,omitzero"`
	Choice       int           `json:"choice,omitzero"`
	Notice       text          `json:"notice,omitzero"`
	Countdown    int64         `json:"countdown"`
	Ranking      []game.Item   `json:"ranking,omitzero"`
	Lapses       int           `json:"lapses"`
	Emotes       [2]peer.Emote `json:"emotes"`
	Rematch      [2]bool       `json:"rematch"`
	OpponentLeft bool          `json:"opponent_left"`
	InRoom       bool          `json:"in_room,omitzero"`
	Refused      string        `json:"refused,omitzero"`
	Result       *result       `json:"result,omitzero"`
	Ending       ending        `json:"ending,omitzero"`
	Reset        bool          `json:"reset,omitzero"`
	CanUndo      bool          `json:"can_undo,omitzero"`
	CanHint      bool          `json:"can_hint,omitzero"`
	Aside        aside         `json:"aside,omitzero"`
	Seed         string        `json:"seed,omitzero"`
	Puzzle       string        `json:"puzzle,omitzero"`
	Tip          text          `json:"tip,omitzero"`
	Hidden       *game.Layout  `json:"hidden,omitzero"`
	Club         peer.Club     `json:"club,omitzero"`
	ClubNote     text          `json:"club_note,omitzero"`
	Watchable    bool          `json:"watchable,omitzero"`

	// For a spectator:
	Watching bool           `json:"watching,omitzero"`
	Seen     *[2]game.Slots `json:"seen,omitzero"`
	Looks    []text         `json:"looks,omitzero"`
}

type player struct {
	Name  string `json:"name"`
	Bot   bool   `json:"bot"`
	Key   []byte `json:"key,omitzero"`
	Guest bool   `json:"guest,omitzero"`
}

// settings spell out the defaults that [peer.Settings] leave out of their JSON.
type settings struct {
	Format     game.Format `json:"format"`
	Draft      draft.Style `json:"draft"`
	Sets       int         `json:"sets"`
	Clock      peer.Clock  `json:"clock"`
	DraftClock peer.Clock  `json:"draft_clock"`
	ReadyClock peer.Clock  `json:"ready_clock"`
	Odds       bool        `json:"odds"`
}

type result struct {
	Winner game.Seat   `json:"winner"`
	Reason peer.Reason `json:"reason"`
	Sets   [2]int      `json:"sets"`
	Stages [2]int      `json:"stages,omitzero"`
	Cheat  text        `json:"cheat,omitzero"`
	Cause  peer.Cause  `json:"cause,omitzero"`
	Proven bool        `json:"proven,omitzero"`
	Ruling string      `json:"ruling,omitzero"`
	Club   peer.Club   `json:"club,omitzero"`
	Unsent peer.Unsent `json:"unsent,omitzero"`
}

// An ending is a [narrate.Result] in both languages. It is no part of a result,
// which the browser stores.
type ending struct {
	Headline text `json:"headline"`
	Reason   text `json:"reason"`
	LastSet  text `json:"last_set,omitzero"`
}

// An aside is a [narrate.Aside] in both languages.
type aside struct {
	Title  text               `json:"title,omitzero"`
	Text   text               `json:"text"`
	Mood   string             `json:"mood"`
	Offers []peer.CommandKind `json:"offers,omitzero"`
}

// localFrame is for a match that uses no network.
func localFrame(shown practice.Frame) frame {
	shown.Path = local
	return newFrame(shown)
}

func newFrame(shown practice.Frame) frame {
	u := shown.Update
	s := u.Settings.WithDefaults()
	f := frame{
		View: u.View, Log: make([]text, len(u.View.Events)), Players: playersOf(u.Players),
		Settings: settings{s.Format, s.Draft, s.Sets, s.Clock, s.DraftClock, s.ReadyClock, s.Odds},
		Match:    u.Match, SafetyCode: u.SafetyCode, Path: u.Path,
		Deadline: milliseconds(u.Deadline), ShowBy: milliseconds(u.ShowBy), Choice: u.Choice, Lapses: u.Lapses,
		Emotes: u.Emotes, Rematch: u.Rematch, OpponentLeft: u.OpponentLeft, Refused: u.Refused, Watchable: u.Watchable,
		Reset: shown.Anew, Seed: string(shown.Seed), CanUndo: shown.CanUndo, CanHint: shown.CanHint,
	}
	if shown.Task != nil {
		f.Puzzle = string(shown.Task.Puzzle)
	}
	if u.Sealed.Kind == game.Rank {
		f.Ranking = u.Sealed.Ranking[:]
	}
	en, ja := narrate.Of(&u, "en"), narrate.Of(&u, "ja")
	for i, event := range u.View.Events {
		f.Log[i] = text{en.Line(event), ja.Line(event)}
	}
	enAside, jaAside := en.Aside(&shown), ja.Aside(&shown)
	f.Aside = aside{text{enAside.Title, jaAside.Title}, text{enAside.Text, jaAside.Text}, enAside.Mood, enAside.Offers}
	f.Club, f.Players[0].Guest, f.Players[1].Guest = u.Club, u.Club.Guests[0], u.Club.Guests[1]
	if ended := u.Result != nil; ended || u.SafetyCode == "" {
		f.ClubNote = text{en.Stakes(u.Club, u.View.Seat, ended), ja.Stakes(u.Club, u.View.Seat, ended)}
	}
	var until time.Time
	f.Notice.EN, until = en.Notice(&u)
	f.Notice.JA, _ = ja.Notice(&u)
	f.Countdown = milliseconds(until)
	if r := u.Result; r != nil {
		f.Result, f.Ending = resultOf(*r), endingOf(en.Result(*r), ja.Result(*r))
	} else if u.View.Phase == game.PhaseOver {
		f.Ending = endingOf(en.Unanswered(u.View), ja.Unanswered(u.View))
	}
	return f
}

func endingOf(en, ja narrate.Result) ending {
	return ending{text{en.Headline, ja.Headline}, text{en.Reason, ja.Reason}, text{en.LastSet, ja.LastSet}}
}

func playersOf(ids [2]peer.Identity) (players [2]player) {
	for seat, id := range ids {
		players[seat] = player{Name: id.Name, Bot: id.Bot, Key: id.Key}
	}
	return players
}

func resultOf(o peer.Result) *result {
	r := &result{Winner: o.Winner, Reason: o.Reason, Sets: o.Sets, Stages: o.Stages, Cause: o.Cause, Proven: o.Proven, Ruling: string(o.Ruling), Club: o.Club, Unsent: o.Unsent}
	if v := o.Violation; v != nil {
		r.Cheat = translate(func(lang string) string { return narrate.Narrator{Lang: lang}.Cheat(v.Rule) })
	}
	return r
}

func milliseconds(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}
