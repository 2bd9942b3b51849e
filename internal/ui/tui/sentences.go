package tui

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/ui/narrate"
	"github.com/logic-highlow/highlow/peer"
)

const dot = " · "

// invitation returns the link that opens the room in a browser.
func (l *lobby) invitation() string { return linkTo(l.server, l.room) }

func linkTo(server, fragment string) string {
	page, _ := link.CutLogin(server)
	if !strings.Contains(page, "://") {
		page = "http://" + page
	}
	return strings.TrimSuffix(page, "/") + "/#" + fragment
}

// lobbyLine says what a player without an opponent is waiting for.
func (s *story) lobbyLine() string {
	switch l := s.lobby; {
	case l == nil || l.Online == 0:
		return s.say("activity.connecting")
	case l.ServerLost:
		return s.say("waiting.serverLost")
	case l.Opener != "":
		return s.say("waiting.notBack", "name", l.Opener)
	}
	return s.say("waiting.searching")
}

func (s *story) settingsLine() string {
	odds := cmp.Or(when(s.Settings.Odds, "ready.oddsShown"), "ready.oddsHidden")
	return join(dot, s.format().terms().goal, s.say("ready.draft."+s.Settings.Draft.String()), s.say(odds))
}

func (s *story) clocksLine() string {
	settings := s.Settings.WithDefaults()
	if max(settings.Clock, settings.DraftClock, settings.ReadyClock) == peer.NoClock {
		return s.say("ready.noClock")
	}
	term := func(name string, clock peer.Clock) string {
		length := cmp.Or(when(clock == peer.NoClock, s.say("friend.off")), s.say("friend.seconds", "seconds", int(clock)))
		return s.say("friend.clock."+name) + " " + length
	}
	return join(dot, term("clock", settings.Clock), term("draft_clock", settings.DraftClock), term("ready_clock", settings.ReadyClock))
}

func (s *story) connectionLine() string {
	if s.isDrill() {
		return printable(s.aside().Title)
	}
	if s.isPractice() {
		return s.say("home.mode.practice") + dot + s.say("table.seed") + " " + printable(string(s.Seed))
	}
	path := s.say("table.path." + cmp.Or(string(s.Path), "offline"))
	return join(dot, path, when(s.SafetyCode != "", s.say("table.safety")+" "+s.SafetyCode))
}

func (s *story) noticeLine(now time.Time) string {
	text, until := s.narrator().Notice(&s.Update)
	return join(dot, text, when(!until.IsZero(), timeLeft(until, now)))
}

func (s *story) effectsLine() string {
	v := &s.View
	var effects []string
	for _, e := range v.Effects {
		effect := e.Item.Name()
		if e.Seat != game.Nobody {
			effect += " → " + s.Players[e.Seat].Name
		}
		if e.Kind == game.EffectShift {
			effect += ": " + s.say("table.countsAs", "value", v.Pivot)
		}
		effects = append(effects, effect)
	}
	return join(dot, effects...)
}

// odds returns a call's chance, if the settings allow it to be shown.
func (s *story) odds(chance float64) string {
	return when(s.Settings.Odds, fmt.Sprintf("%.0f%%", 100*chance))
}

func (s *story) result() (headline, reason string) {
	r := s.narrator().Result(*s.Result)
	if v := s.Result.Violation; v != nil {
		r.Reason += " " + s.narrator().Cheat(v.Rule)
	}
	return r.Headline, r.Reason
}

// clubLines say what is at stake, before the first ready check is over, and how it came out.
func (s *story) clubLines() (lines []string) {
	c, ended := s.Club, s.Result != nil
	mine, theirs := c.Cards[s.me()], c.Cards[s.them()]
	switch {
	case c.Counted:
		lines = append(lines, s.say("terminal.newRating", "rating", narrate.NewRating(mine)))
	case ended:
	case s.SafetyCode != "":
		return nil
	case c.Rated:
		ratings := s.say("terminal.ratings", "mine", narrate.Rating(mine), "name", theirs.Name, "theirs", narrate.Rating(theirs), "wins", mine.Wins, "losses", theirs.Wins)
		lines = append(lines, s.roundLine(), s.say("terminal.rated"), when(mine.Rating != 0, ratings))
	case s.Watchable:
		lines = append(lines, s.say("terminal.watched"), linkTo(s.server, "/watch/"+s.Match))
	}
	return slices.DeleteFunc(append(lines, s.narrator().Stakes(c, s.me(), ended)), func(line string) bool { return line == "" })
}

func (s *story) tally(counts [2]int) string {
	return fmt.Sprintf("%s %d - %d %s", s.Players[s.me()].Name, counts[s.me()], counts[s.them()], s.opponent())
}

func (s *story) resultLine() string {
	headline, reason := s.result()
	return join(dot, headline, reason, s.format().standing())
}

func (s *story) rematchLine() string {
	switch {
	case s.Result == nil:
		return ""
	case s.bulletin != nil:
		return s.seatLine()
	case s.parted || s.OpponentLeft:
		return s.say("ending.theyLeft", "name", s.opponent())
	case s.Rematch[s.me()]:
		return s.say("ending.offered")
	case s.Rematch[s.them()]:
		return s.say("ending.theyOffer", "name", s.opponent())
	}
	return ""
}

// farewell returns what is worth keeping in the terminal after the program ends.
func (s *story) farewell() (lines []string) {
	switch {
	case s.Result != nil:
		lines = append(lines, s.resultLine())
	case s.suspended:
		lines = append(lines, s.say("terminal.suspended"))
	case s.View.Phase == game.PhaseOver: // the opponent has not answered a resignation
		lines = append(lines, s.narrator().Unanswered(s.View).Reason)
	}
	if line := s.recordLine(); line != "" {
		lines = append(lines, line)
	}
	return slices.Concat(lines, s.tournamentFarewell(), s.failure())
}

func (s *story) recordLine() string {
	if s.unkept != nil {
		return s.say("terminal.notKept", "why", s.unkept)
	}
	return when(s.record != "", s.say("terminal.record", "file", s.record))
}

// failure explains what the players can mend themselves. The command goes on to
// print the error, but only in English.
func (s *story) failure() []string {
	if !errors.Is(s.err, peer.ErrIncompatible) {
		return nil
	}
	return []string{s.say("failure.incompatible.what"), s.say("failure.incompatible.next")}
}

// face writes a slot's card: bare if it is face up, in brackets if only known.
func face(slot game.Slot, hidden string) string {
	switch number := strconv.Itoa(int(slot.Card)); {
	case slot.Card == 0:
		return hidden
	case slot.FaceUp:
		return number
	default:
		return "(" + number + ")"
	}
}

func timeLeft(until, now time.Time) string {
	seconds := int(max(0, until.Sub(now)+time.Second-1) / time.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
