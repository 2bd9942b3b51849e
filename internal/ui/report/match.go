package report

import (
	"cmp"
	"fmt"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client"
	"github.com/logic-highlow/highlow/internal/ui/narrate"
	"github.com/logic-highlow/highlow/peer"
)

type matchLine struct {
	Match     string      `json:"match"`
	Seat      game.Seat   `json:"seat"`
	Winner    game.Seat   `json:"winner"`
	Reason    peer.Reason `json:"reason"`
	Sets      [2]int      `json:"sets"`
	Stages    [2]int      `json:"stages,omitzero"`
	Moves     int         `json:"moves"`
	Path      peer.Path   `json:"path"`
	ConnectMS int64       `json:"connect_ms"`
	Resumes   int         `json:"resumes"`
	StateHash string      `json:"state_hash"`
	Record    string      `json:"record"`
	Refereed  bool        `json:"refereed,omitzero"`
	Cause     peer.Cause  `json:"cause,omitzero"`

	Players [2]peer.Identity `json:"players"`
	Club    peer.Club        `json:"club,omitzero"`
}

// Match prints one line for a decided match.
func (p Printer) Match(m client.Match) error {
	if p.JSON {
		return p.printJSON(matchLine{
			Match: m.Match, Seat: m.Seat, Winner: m.Winner, Reason: m.Reason, Sets: m.Sets, Stages: m.Stages,
			Moves: m.Moves, Path: m.Path, ConnectMS: m.ConnectTime.Milliseconds(), Resumes: m.Resumes,
			StateHash: m.StateHash, Record: m.File, Refereed: m.Refereed, Cause: m.Cause, Players: m.Players, Club: m.Club,
		})
	}
	for seat, card := range m.Club.Cards { // the names on the board, for a key may have left its own out
		m.Players[seat].Name = cmp.Or(card.Name, m.Players[seat].Name)
	}
	rated := ""
	if m.Club.Counted {
		rated = fmt.Sprintf(", %s is now rated %s", distinctNames(m.Outcome)[m.Seat], narrate.NewRating(m.Club.Cards[m.Seat]))
	} else if m.Club.Why != "" {
		rated = fmt.Sprintf(", not rated: %.20s", m.Club.Why)
	}
	return p.Lines(fmt.Sprintf("%s (%d moves, %s%s): %s", ending(m.Result), m.Moves, m.Path, rated, cmp.Or(m.File, "no record was filed")))
}

// ending says how a match with a winner was won.
func ending(r peer.Result) string {
	return narrate.Narrator{Names: distinctNames(r.Outcome)}.Result(r).Summary
}

func (p Printer) narrator(o peer.Outcome) narrate.Narrator {
	return narrate.Narrator{Lang: p.Lang, Names: distinctNames(o), Format: o.Settings.Format, Draft: o.Settings.Draft}
}

func distinctNames(o peer.Outcome) [2]string {
	names := [2]string{o.Players[0].Name, o.Players[1].Name}
	if names[0] == names[1] {
		return [2]string{names[0] + " #0", names[1] + " #1"}
	}
	return names
}
