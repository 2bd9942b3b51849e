package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/watch"
	"github.com/logic-highlow/highlow/internal/play/coach"
	"github.com/logic-highlow/highlow/internal/ui/narrate"
	"github.com/logic-highlow/highlow/peer"
)

// notableSwing is the least change in the chance to win, in percent, that is worth a line.
const notableSwing = 3

// A Commentary prints a match while it is watched.
type Commentary struct {
	Printer
	Notify func(line string) // tells what is no part of the match

	narrator   narrate.Narrator
	transcript *narrate.Transcript
	onlooker   coach.Onlooker
	percent    float64 // seat 0's chance, as last printed
	disclosed  int     // so many steps have had their secrets told
	away       [2]bool
	lost       bool
}

type stepLine struct {
	Match     string        `json:"match"`
	Step      int           `json:"step"`
	View      game.View     `json:"view"`
	Seen      [2]game.Slots `json:"seen"`
	Chance    *coach.Chance `json:"chance"`
	StateHash string        `json:"state_hash"`
	Disclosed []disclosure  `json:"disclosed,omitempty"`
}

// A disclosure is what an audit has shown of an earlier step.
type disclosure struct {
	Step   int          `json:"step"`
	Hidden game.Layout  `json:"hidden"`
	Looks  []game.Event `json:"looks,omitempty"`
}

type resultLine struct {
	Match     string           `json:"match"`
	Players   [2]peer.Identity `json:"players"`
	Winner    *game.Seat       `json:"winner"`
	Reason    peer.Reason      `json:"reason"`
	Proven    bool             `json:"proven"`
	Sets      [2]int           `json:"sets"`
	Stages    [2]int           `json:"stages,omitzero"`
	StateHash string           `json:"state_hash"`
	Disclosed []disclosure     `json:"disclosed,omitempty"`
}

// Update prints what is new.
func (c *Commentary) Update(u watch.Update) error {
	if c.transcript == nil {
		o := peer.Outcome{Match: u.Match, Players: u.Players, Settings: u.Settings}
		c.narrator, c.percent = c.Printer.narrator(o), 50
		if c.transcript = narrate.NewTranscript(c.Out, c.narrator); !c.JSON {
			if err := c.Lines(c.heading(o)...); err != nil {
				return err
			}
		}
	}
	c.onlooker.Rewind(u.From)
	c.disclosed = min(c.disclosed, u.From)
	for i := u.From; i < len(u.Steps); i++ {
		if err := c.step(u, i); err != nil {
			return err
		}
	}
	if c.notice(u); u.Result == nil {
		return nil
	}
	return c.result(u.Result, u.Steps)
}

func (c *Commentary) step(u watch.Update, i int) error {
	step := &u.Steps[i]
	line := stepLine{Match: u.Match, Step: i, View: step.View, Seen: step.Seen, StateHash: step.StateHash}
	if c.onlooker.See(step.View.State()) == nil { // the coach does not know all rules
		line.Chance = &c.onlooker.Chances[i]
	}
	if slices.ContainsFunc(step.View.Events, func(e game.Event) bool { return e.Kind == game.EventAudited }) {
		line.Disclosed = c.disclose(u.Steps[:i])
	}
	if c.JSON {
		return c.printJSON(line)
	}
	return cmp.Or(c.secrets(u.Steps, line.Disclosed), c.transcript.Print(step.View.Events...), c.swing(line))
}

func (c *Commentary) disclose(steps []watch.Step) (list []disclosure) {
	for ; c.disclosed < len(steps); c.disclosed++ {
		if step := &steps[c.disclosed]; step.Hidden != (game.Layout{}) {
			list = append(list, disclosure{c.disclosed, step.Hidden, step.Looks})
		}
	}
	return list
}

// secrets prints how a deck lay after each shuffle, and what each look showed.
func (c *Commentary) secrets(steps []watch.Step, list []disclosure) error {
	var lines []string
	for _, d := range list {
		if v := steps[d.Step].View; slices.ContainsFunc(v.Events, followsShuffle) {
			lines = append(lines, "    "+c.faceDown(peer.Step{Views: [2]game.View{v}, Hidden: d.Hidden}))
		}
		for _, look := range d.Looks {
			lines = append(lines, "    "+c.say("report.aside", "text", c.narrator.Line(look)))
		}
	}
	if lines == nil {
		return nil
	}
	return c.Lines(append([]string{"    " + c.say("report.audited")}, lines...)...)
}

func (c *Commentary) swing(line stepLine) error {
	if line.Chance == nil || line.View.Phase == game.PhaseOver {
		return nil
	}
	percent := math.Round(100 * line.Chance.Match)
	if math.Abs(percent-c.percent) < notableSwing {
		return nil
	}
	c.percent = percent
	names := c.narrator.Names
	return c.Lines("      " + c.say("report.chances", "first", fmt.Sprintf("%s %.0f%%", names[0], percent), "second", fmt.Sprintf("%s %.0f%%", names[1], 100-percent)))
}

func (c *Commentary) notice(u watch.Update) {
	switch {
	case u.Lost && !c.lost:
		c.Notify(c.say("report.feedLost"))
	case c.lost && !u.Lost:
		c.Notify(c.say("report.feedFound"))
	}
	for seat, away := range u.Away {
		switch name := c.narrator.Names[seat]; {
		case away && !c.away[seat]:
			c.Notify(c.say("report.away", "name", name))
		case c.away[seat] && !away && u.Result == nil:
			c.Notify(c.say("report.back", "name", name))
		}
	}
	c.lost, c.away = u.Lost, u.Away
}

func (c *Commentary) result(r *peer.Result, steps []watch.Step) error {
	disclosed := c.disclose(steps)
	if c.JSON {
		return c.printJSON(resultLine{r.Match, r.Players, orNull(r.Winner), r.Reason, r.Proven, r.Sets, r.Stages, r.StateHash, disclosed})
	}
	words, grounds := c.narrator.Result(*r), c.say("report.ruled")
	if r.Proven {
		grounds = c.say("report.proven")
	}
	return cmp.Or(c.transcript.Flush(), c.secrets(steps, disclosed), c.Lines("", cmp.Or(words.Summary, words.Reason), grounds))
}
