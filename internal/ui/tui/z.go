package tui

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/logic-highlow/highlow/game"
)

// zFormat is the Z match: a climb through five stages.
type zFormat struct{ *story }

func (f zFormat) terms() terms {
	return terms{
		goal: f.say("z.goal"), rules: f.say("help.zRules", "stages", game.WinningStage),
		leader:  f.say("help.zLeader", "name", f.name(f.View.Race.Leader)),
		youOpen: f.say("z.youStart"), theyOpen: f.say("z.theyStart", "name", f.shortName(f.them())),
		itemLimitKey: "z.itemLimit", pickHelp: f.say("z.pickHelp"), decline: "PUSH",
	}
}

func (f zFormat) readyTitle() string {
	if f.View.DeckNumber == 0 {
		return f.say("z.readyFirst")
	}
	return f.say("z.readyAgain")
}

func (f zFormat) progress(deck int) string {
	if deck == 0 {
		return f.say("terminal.zDraft", "draft", f.View.SetNumber)
	}
	return f.say("terminal.zDeck", "deck", deck, "decks", game.DecksPerRace)
}

func (f zFormat) standing() string {
	players := &f.View.Race.Players
	return f.say("terminal.stages", "stages", f.tally([2]int{players[0].Stage, players[1].Stage}))
}

// status says who has first refusal, and why somebody else may be deciding.
func (f zFormat) status() string {
	holder := f.View.Race.FirstRefusal
	switch {
	case holder == game.Nobody:
		return ""
	case f.View.Race.Pushed:
		return f.say("terminal.pushedBy", "name", f.shortName(holder))
	}
	return join(dot, f.say("terminal.firstRefusal", "name", f.shortName(holder)), f.sidelined(holder))
}

// sidelined says why a seat may not answer, if it may not.
func (f zFormat) sidelined(seat game.Seat) string {
	status := f.View.Race.Players[seat].Status
	return when(status == game.StatusResting || status == game.StatusOut, f.say("z.status."+string(status)))
}

func (f zFormat) position() (stake string, players []string) {
	for _, seat := range []game.Seat{f.me(), f.them()} {
		p, misses := f.View.Race.Players[seat], f.say("z.missRests")
		if p.OutAt > 0 {
			misses = f.say("z.wrongOf", "wrong", p.Wrong, "limit", p.OutAt)
		}
		players = append(players, f.name(seat)+": "+join(dot, f.say("z.stageAt", "stage", p.Stage),
			f.say("z.rightOf", "correct", p.Correct, "goal", p.ClearAt), misses, f.sidelined(seat)))
	}
	return f.status(), players
}

// marks show the stages reached, and the way to clearing and to going out. They need no colour.
func (f zFormat) marks(seat game.Seat, _ bool) (track, bar string) {
	p := f.View.Race.Players[seat]
	track, stage := diamonds(p.Stage, game.WinningStage), f.say("z.stageAt", "stage", p.Stage)
	if p.Status == game.StatusWon {
		return track, gold.Render(stage)
	}
	way := func(mark string, count, goal int) string {
		return strings.Repeat(mark, count) + faint.Render(strings.Repeat("·", goal-count)) + fmt.Sprintf(" %d/%d", count, goal)
	}
	misses := faint.Render(f.say("terminal.missRests"))
	if p.OutAt > 0 {
		misses = f.say("z.toOut") + " " + way(bad.Render("x"), p.Wrong, p.OutAt)
	}
	sidelined := f.sidelined(seat)
	return track, join("  ", when(sidelined != "", bad.Render(sidelined)), strong.Render(stage),
		f.say("z.toClear")+" "+way(good.Render("o"), p.Correct, p.ClearAt), misses)
}

// stake numbers the open question, or else the last.
func (f zFormat) stake() (label, number string) {
	race := f.View.Race
	question := race.Asked + 1
	if race.FirstRefusal == game.Nobody {
		question = max(race.Asked, 1)
	}
	return f.say("z.question"), strconv.Itoa(question)
}

func (f zFormat) declineButton() string {
	if f.View.Allows(game.Action{Kind: game.Push}) {
		return button("P", good.Render("PUSH")+" "+f.say("z.theyCall"))
	}
	return faint.Render("PUSH " + f.say("table.locked"))
}

var zFlashes = map[game.EventKind]string{
	game.EventCorrect: "z.right", game.EventWrong: "z.wrong", game.EventRests: "z.rests", game.EventOut: "z.status.out",
	game.EventCleared: "terminal.cleared", game.EventRevived: "terminal.revived", game.EventThrough: "z.through",
}

// flash takes the last of a question's events, which is the weightiest.
func (f zFormat) flash() (flash string) {
	for _, e := range f.View.Events {
		key, weighty := zFlashes[e.Kind]
		switch {
		case !weighty:
		case e.Seat == game.Nobody:
			flash = gold.Render(f.say(key))
		case e.Kind == game.EventCorrect, e.Kind == game.EventCleared:
			flash = good.Render(f.shortName(e.Seat) + " " + f.say(key))
		default:
			flash = bad.Render(f.shortName(e.Seat) + " " + f.say(key))
		}
	}
	return flash
}
