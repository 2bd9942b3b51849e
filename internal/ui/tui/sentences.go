package tui

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
)

const dot = " · "

// invitation returns the link that opens the room in a browser.
func (l *lobby) invitation() string {
	page := l.server
	if !strings.Contains(page, "://") {
		page = "http://" + page
	}
	return strings.TrimSuffix(page, "/") + "/#" + l.room
}

func (s *story) settingsLine() string {
	settings := s.Settings.WithDefaults()
	sets, style, clock := s.say(sayFirstTo, settings.Sets), s.say(sayRanked), s.say(sayPerMove, settings.Clock)
	if s.isRace() {
		sets = s.say(sayZMatch)
	} else if settings.Sets == 1 {
		sets = s.say(sayOneSet)
	}
	if settings.Draft == draft.Alternating {
		style = s.say(sayAlternating)
	}
	if settings.Clock == peer.NoClock {
		clock = s.say(sayNoClock)
	}
	return join(dot, sets, style, clock, when(settings.Odds, s.say(sayOddsShown)))
}

func (s *story) connectionLine() string {
	if s.isPractice() {
		return s.say(sayPractice, printable(s.seed))
	}
	return join(dot, s.say(pathWords[s.Path]), when(s.SafetyCode != "", s.say(saySafety, s.SafetyCode)))
}

func (s *story) countdownLine(now time.Time) string {
	switch {
	case s.Countdown.IsZero():
		return ""
	case s.Path == "":
		return s.say(sayLost, s.opponent(), timeLeft(s.Countdown, now))
	}
	return s.say(sayLate, s.opponent(), timeLeft(s.Countdown, now))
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
			effect += ": " + s.say(sayCountsAs, v.Pivot)
		}
		effects = append(effects, effect)
	}
	return join(dot, effects...)
}

// odds returns a call's chance, if the settings allow it to be shown.
func (s *story) odds(chance float64) string {
	return when(s.Settings.Odds, fmt.Sprintf("%.0f%%", 100*chance))
}

func (s *story) verdict() (title, reason string) {
	r, name := s.Result, s.opponent()
	won := r.Winner == s.me()
	switch {
	case r.Winner == game.Nobody:
		return s.say(sayNoResult), s.say(sayUnfinished)
	case won && r.Reason == peer.ReasonResigned:
		return s.say(sayVictory), s.say(sayTheyResigned, name)
	case won && r.Reason == peer.ReasonAbandoned:
		return s.say(sayVictory), s.say(sayAbandoned, name)
	case won && r.Violation != nil:
		return s.say(sayVictory), s.say(sayTheyCheated, name) + " " + s.narrator().Cheat(r.Violation.Rule)
	case won:
		return s.say(sayVictory), s.say(sayWon)
	case r.Reason == peer.ReasonResigned:
		return s.say(sayDefeat), s.say(sayResigned)
	case r.Reason == peer.ReasonCheat:
		return s.say(sayDefeat), s.say(sayCheated)
	}
	return s.say(sayDefeat), s.say(sayTheyWon, name)
}

func (s *story) tally(counts [2]int) string {
	return fmt.Sprintf("%s %d - %d %s", s.Players[s.me()].Name, counts[s.me()], counts[s.them()], s.opponent())
}

func (s *story) resultLine() string {
	title, reason := s.verdict()
	return join(dot, title, reason, s.standing())
}

func (s *story) rematchLine() string {
	switch {
	case s.Result == nil:
		return ""
	case s.parted || s.OpponentLeft:
		return s.say(sayTheyLeft, s.opponent())
	case s.Rematch[s.me()]:
		return s.say(sayOffered)
	case s.Rematch[s.them()]:
		return s.say(sayTheyOffer, s.opponent())
	}
	return ""
}

// farewell returns what is worth keeping in the terminal after the program ends.
func (s *story) farewell() (lines []string) {
	if s.Result != nil {
		lines = append(lines, s.resultLine())
	} else if s.suspended {
		lines = append(lines, s.say(saySuspended))
	}
	if s.record != "" {
		lines = append(lines, s.say(sayRecord, s.record))
	}
	return lines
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
