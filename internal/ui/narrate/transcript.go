package narrate

import (
	"fmt"
	"io"

	"github.com/logic-highlow/highlow/game"
)

// A Transcript writes a match as its events come: sets, or drafts, and decks as
// headings, moves indented beneath them, and the score or stages when they change.
type Transcript struct {
	w        io.Writer
	narrator Narrator
	err      error

	previous game.Event
	held     string // a call or a fold, to share a line with its result
	score    [2]int8
	sets     [2]int8
	stages   [2]int8
}

// NewTranscript returns a transcript of one match, which writes whole lines to w.
func NewTranscript(w io.Writer, n Narrator) *Transcript {
	return &Transcript{w: w, narrator: n, stages: [2]int8{1, 1}}
}

// Print writes the match's next events. It returns the first error that the
// writer ever gave, so checking the last call is enough.
func (t *Transcript) Print(events ...game.Event) error {
	for _, e := range events {
		t.print(e)
		t.previous = e
	}
	return t.err
}

// Flush writes a call that still waits for its card. Only a match that breaks
// off needs it.
func (t *Transcript) Flush() error {
	if t.held != "" {
		t.writeLine(inDeck, t.held)
		t.held = ""
	}
	return t.err
}

// The indents.
const (
	inMatch = ""
	inSet   = "  "
	inDeck  = "    "
	inItem  = "      "
)

func (t *Transcript) print(e game.Event) {
	line := t.narrator.Line(e)
	if line == "" {
		return
	}
	switch e.Kind {
	case game.EventSetBegan:
		t.score = [2]int8{}
		t.writeHeading(inMatch, "== "+line+" ==")
	case game.EventRoundBegan:
		t.narrator.Format = game.FormatZ
		t.writeHeading(inMatch, "== "+line+" ==")
	case game.EventOffered, game.EventClaimed, game.EventContested, game.EventFilled:
		t.writeLine(inSet, line)
	case game.EventDeckBegan:
		t.writeHeading(inSet, "-- "+line+" --")
	case game.EventActed:
		t.printAction(e.Action, line)
	case game.EventHit, game.EventCorrect, game.EventWrong:
		t.writeResult(line)
	case game.EventBust:
		t.writeResult(line + t.addPoints(e.Seat.Other(), e.Points))
	case game.EventBanked:
		t.writeResult(line + t.addPoints(e.Seat, e.Points))
	case game.EventCleared:
		t.stages[e.Seat] = e.Number
		t.writeLine(inItem, line+t.stageStanding())
	case game.EventRests, game.EventOut, game.EventWiped, game.EventReturned, game.EventRevived:
		t.writeLine(inItem, line)
	case game.EventLooked:
		// Whoever was told the cards needs no word that they were looked at.
		if t.previous.Kind != game.EventSaw {
			t.writeLine(inItem, line)
		}
	case game.EventSaw, game.EventExposed, game.EventSwapped, game.EventScrambled:
		t.writeLine(inItem, line)
	case game.EventSetWon:
		t.sets[e.Seat]++
		t.writeHeading(inSet, line)
	case game.EventResigned, game.EventRanked:
		t.writeHeading(inMatch, line)
	case game.EventMatchWon:
		t.writeHeading(inMatch, line+t.result())
	default:
		t.writeLine(inDeck, line)
	}
}

func (t *Transcript) printAction(a game.Action, line string) {
	switch a.Kind {
	case game.Rank:
		t.writeLine(inSet, line)
	case game.Use:
		t.writeLine(inDeck, t.narrator.say("transcript.item", "line", line, "text", a.Item.Text(t.narrator.Lang)))
	case game.Push:
		t.writeLine(inDeck, line)
	default:
		t.held = line
	}
}

// addPoints returns the new score as the end of a line, or "" if it stands.
func (t *Transcript) addPoints(seat game.Seat, points int8) string {
	if points == 0 {
		return ""
	}
	t.score[seat] += points
	return t.standing("", t.score)
}

func (t *Transcript) result() string {
	if t.narrator.Format == game.FormatZ {
		return t.stageStanding()
	}
	return t.standing(t.narrator.say("transcript.sets"), t.sets)
}

func (t *Transcript) stageStanding() string {
	return t.standing(t.narrator.say("transcript.stages"), t.stages)
}

func (t *Transcript) standing(label string, pair [2]int8) string {
	return fmt.Sprintf("  [%s%s %d - %d %s]", label, t.narrator.name(0), pair[0], pair[1], t.narrator.name(1))
}

func (t *Transcript) writeResult(line string) {
	if t.held != "" {
		line, t.held = t.narrator.then(t.held, line), ""
	}
	t.writeLine(inDeck, line)
}

func (t *Transcript) writeHeading(indent, line string) {
	if t.Flush() == nil {
		t.writeLine("\n"+indent, line)
	}
}

func (t *Transcript) writeLine(indent, line string) {
	if t.err == nil {
		_, t.err = io.WriteString(t.w, indent+line+"\n")
	}
}
