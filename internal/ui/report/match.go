package report

import (
	"fmt"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client"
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
}

// Match prints one line for a decided match.
func (p Printer) Match(m client.Match) error {
	if p.JSON {
		return p.printJSON(matchLine{
			Match: m.Match, Seat: m.Seat, Winner: m.Winner, Reason: m.Reason, Sets: m.Sets, Stages: m.Stages,
			Moves: m.Moves, Path: m.Path, ConnectMS: m.ConnectTime.Milliseconds(), Resumes: m.Resumes,
			StateHash: m.StateHash, Record: m.File,
		})
	}
	return p.Lines(fmt.Sprintf("%s (%d moves, %s): %s", ending(m.Outcome), m.Moves, m.Path, m.File))
}

// ending says how a match with a winner was won.
func ending(o peer.Outcome) string {
	names := distinctNames(o)
	winner, loser := names[o.Winner], names[o.Winner.Other()]
	switch o.Reason {
	case peer.ReasonResigned:
		return fmt.Sprintf("%s beat %s, who resigned", winner, loser)
	case peer.ReasonAbandoned:
		return fmt.Sprintf("%s beat %s, who left", winner, loser)
	case peer.ReasonCheat:
		return fmt.Sprintf("%s beat %s, who cheated", winner, loser)
	default:
		return winner + " beat " + loser + margin(o)
	}
}

func margin(o peer.Outcome) string {
	if o.Settings.Format != game.FormatZ {
		return fmt.Sprintf(" %d-%d", o.Sets[o.Winner], o.Sets[o.Winner.Other()])
	}
	stages := fmt.Sprintf(", stage %d to %d", o.Stages[o.Winner], o.Stages[o.Winner.Other()])
	if o.Stages[o.Winner] < game.WinningStage {
		return stages + ", by ranking"
	}
	return stages
}

func distinctNames(o peer.Outcome) [2]string {
	names := [2]string{o.Players[0].Name, o.Players[1].Name}
	if names[0] == names[1] {
		return [2]string{names[0] + " #0", names[1] + " #1"}
	}
	return names
}
