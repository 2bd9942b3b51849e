package narrate

import (
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
)

// Of returns the narrator of a match as it stands in an update.
func Of(u *peer.Update, lang string) Narrator {
	return Narrator{
		Lang: lang, Names: [2]string{u.Players[0].Name, u.Players[1].Name}, Format: u.View.Settings.Format, Draft: u.View.Settings.Draft,
		view: &u.View, timedOut: u.Lapses >= peer.MaxLapses || u.Result != nil && u.Result.Cause == peer.CauseLapses,
	}
}

// Notice says what holds up the match, and until when, or else what its clock has just
// done. It is "" while all is well.
func (n Narrator) Notice(u *peer.Update) (text string, until time.Time) {
	opponent := n.name(u.View.Seat.Other())
	switch {
	case !u.OwnCountdown.IsZero() && u.Paused:
		return n.say("notice.cutOff"), u.OwnCountdown
	case !u.OwnCountdown.IsZero():
		return n.say("notice.hurry"), u.OwnCountdown
	case u.Paused:
		return n.say("notice.paused"), u.Countdown
	case !u.Countdown.IsZero() && u.Path == "":
		return n.say("notice.lost", "name", opponent), u.Countdown
	case !u.Countdown.IsZero():
		return n.say("notice.late", "name", opponent), u.Countdown
	case u.Lapses > 0 && u.Result == nil && u.View.Phase != game.PhaseOver:
		return n.say("notice.lapsed"), time.Time{}
	}
	return "", time.Time{}
}
