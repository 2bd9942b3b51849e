package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/ui/narrate"
	"github.com/logic-highlow/highlow/peer"
)

// Replay prints a match with its players' keys, its hidden cards and its verdict.
func (p Printer) Replay(r Recorded) error {
	if p.JSON {
		return p.printJSON(r)
	}
	if len(r.Steps) == 0 {
		return p.Lines(p.summary(r.Report))
	}
	return cmp.Or(p.Lines(p.heading(r.Outcome)...), p.narrate(r, true), p.Lines("", p.summary(r.Report)))
}

func (p Printer) heading(o peer.Outcome) (lines []string) {
	if o.Match != "" {
		lines = append(lines, p.say("report.match", "id", fmt.Sprintf("%.16s", o.Match)))
	}
	for seat, name := range distinctNames(o) {
		line := p.say("report.seat", "seat", seat, "name", name)
		if key := o.Players[seat].Key; key != nil {
			line += p.say("report.key", "key", fmt.Sprintf("%x", key))
		}
		lines = append(lines, line)
	}
	return lines
}

// Story prints a match as a spectator of both players would have seen it.
func (p Printer) Story(r Recorded) error {
	names := distinctNames(r.Outcome)
	return cmp.Or(p.Lines(names[0]+" plays "+names[1]+"."), p.narrate(r, false))
}

// narrate needs no escaping: a record with an unsafe name is corrupt.
func (p Printer) narrate(r Recorded, showHidden bool) error {
	transcript := narrate.NewTranscript(p.Out, p.narrator(r.Outcome))
	for _, step := range r.Steps {
		events := mergeEvents(step.Views)
		if err := transcript.Print(events...); err != nil {
			return err
		}
		if showHidden && slices.ContainsFunc(events, followsShuffle) {
			if err := p.Lines("    " + p.faceDown(step)); err != nil {
				return err
			}
		}
	}
	return transcript.Flush()
}

func followsShuffle(e game.Event) bool {
	return e.Kind == game.EventTurned || e.Kind == game.EventScrambled
}

// mergeEvents returns the public events, with both seats' looks in their places.
func mergeEvents(views [2]game.View) (events []game.Event) {
	second := views[1].Events
	for _, e := range views[0].Events {
		if e.Kind != game.EventSaw {
			for second[0].Kind == game.EventSaw {
				events, second = append(events, second[0]), second[1:]
			}
			second = second[1:]
		}
		events = append(events, e)
	}
	return events
}

func (p Printer) faceDown(step peer.Step) string {
	if step.Hidden == (game.Layout{}) {
		return p.say("report.noSeed")
	}
	view := step.Views[0]
	deck := step.Hidden[game.DeckSize-len(view.Deck) : game.DeckSize]
	return p.say("report.faceDown", "deck", cardList(deck), "void", cardList(step.Hidden[game.DeckSize:]))
}

// cardList shows a card that is not face down as a dash.
func cardList(cards []game.Card) string {
	words := make([]string, len(cards))
	for i, card := range cards {
		if words[i] = "-"; card != 0 {
			words[i] = fmt.Sprint(card)
		}
	}
	return strings.Join(words, " ")
}
