package tui

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/logic-highlow/highlow/game"
)

// setsFormat is the standard match: pots, points and sets.
type setsFormat struct{ *story }

func (f setsFormat) terms() terms {
	goal := f.say("sets.oneSet")
	if sets := f.Settings.WithDefaults().Sets; sets > 1 {
		goal = f.say("sets.firstTo", "sets", sets)
	}
	return terms{
		goal: goal, rules: f.say("help.setsRules", "points", game.PointsPerSet),
		leader:  f.say("help.setsLeader", "name", f.name(f.View.TieWinner)),
		youOpen: f.say("sets.youOpen"), theyOpen: f.say("sets.theyOpen", "name", f.opponent()),
		itemLimitKey: "sets.itemLimit", pickHelp: f.say("sets.pickHelp"), decline: "FOLD",
	}
}

func (f setsFormat) readyTitle() string {
	return f.say("sets.readyTitle", "set", f.View.Sets[0]+f.View.Sets[1]+1)
}

func (f setsFormat) progress(deck int) string {
	if deck == 0 {
		return f.say("sets.set", "set", f.View.SetNumber)
	}
	return f.say("sets.progress", "set", f.View.SetNumber, "deck", deck, "decks", game.DecksPerSet)
}

func (f setsFormat) standing() string { return f.tally(f.View.Sets) }
func (f setsFormat) status() string   { return "" }

func (f setsFormat) position() (stake string, players []string) {
	return join(dot, fmt.Sprint(f.say("sets.pot"), " ", f.View.Pot), f.tally(f.View.Score)), nil
}

// marks show the sets won, the points that are safe, and those that the pot would add.
func (f setsFormat) marks(seat game.Seat, atTable bool) (track, bar string) {
	v := &f.View
	safe, staked := min(v.Score[seat], game.PointsPerSet), 0
	if v.Turn == seat {
		staked = min(v.Pot, game.PointsPerSet-safe)
	}
	bar = f.seatStyle(seat).Render(strings.Repeat("█", safe)) + gold.Render(strings.Repeat("▒", staked)) +
		faint.Render(strings.Repeat("·", game.PointsPerSet-safe-staked)) +
		strong.Render(fmt.Sprintf(" %2d", v.Score[seat])) + faint.Render(fmt.Sprintf("/%d", game.PointsPerSet))
	return diamonds(v.Sets[seat], f.Settings.WithDefaults().Sets), when(atTable, bar)
}

func (f setsFormat) stake() (label, number string) {
	return f.say("sets.pot"), strconv.Itoa(f.View.Pot)
}

func (f setsFormat) declineButton() string {
	switch v := &f.View; {
	case v.Pot == 0:
		return faint.Render("FOLD " + f.say("sets.noPot"))
	case !v.Allows(game.Action{Kind: game.Fold}):
		return faint.Render("FOLD " + f.say("table.locked"))
	}
	return button("F", good.Render("FOLD")+" "+f.say("sets.bank", "pot", f.View.Pot))
}

func (f setsFormat) flash() string {
	for _, e := range f.View.Events {
		switch {
		case e.Kind == game.EventBust && e.Item != 0:
			return good.Render(f.say("sets.blocked"))
		case e.Kind == game.EventBust:
			return bad.Render(f.name(e.Seat) + " " + f.say("sets.bust"))
		case e.Kind == game.EventBanked:
			return good.Render(f.name(e.Seat) + " " + f.say("sets.banked", "points", e.Points))
		}
	}
	return ""
}
