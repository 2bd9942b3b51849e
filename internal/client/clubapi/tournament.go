package clubapi

import (
	"time"

	"github.com/logic-highlow/highlow/internal/play/tournament"
	"github.com/logic-highlow/highlow/peer"
)

// These are the JSON of docs/tournament-api.md, which explains each field.

// A Person is a key with its name.
type Person struct {
	Key  string `json:"key"`
	Name string `json:"name"`
}

// An Order makes a tournament.
type Order struct {
	Name     string            `json:"name"`
	System   tournament.System `json:"system,omitzero"`
	Field    tournament.Field  `json:"field,omitzero"`
	Settings peer.Settings     `json:"settings"`
	Rounds   int               `json:"rounds,omitzero"`
	Final    int               `json:"final,omitzero"`
	Starts   time.Time         `json:"starts,omitzero"`
	Break    *int              `json:"break,omitzero"`
	NoShow   int               `json:"no_show,omitzero"`
}

// A Heading is a tournament as it is listed.
type Heading struct {
	ID        string            `json:"id"`
	Name      string            `json:"name"`
	Created   time.Time         `json:"created"`
	Organiser Person            `json:"organiser"`
	State     tournament.State  `json:"state"`
	System    tournament.System `json:"system"`
	Field     tournament.Field  `json:"field"`
	Settings  peer.Settings     `json:"settings"`
	Starts    time.Time         `json:"starts,omitzero"`
	Entrants  int               `json:"entrants"`
}

// A Tournament is all that is known of one.
type Tournament struct {
	Heading
	Stamp         string    `json:"stamp"`
	PlannedRounds int       `json:"planned_rounds"`
	Final         int       `json:"final,omitzero"`
	Break         int       `json:"break"`
	NoShow        int       `json:"no_show"`
	Paused        bool      `json:"paused,omitzero"`
	Ending        bool      `json:"ending,omitzero"`
	NextRound     time.Time `json:"next_round,omitzero"`
	LateEntry     bool      `json:"late_entry"`
	Note          string    `json:"note,omitzero"`
	TieBreaks     []string  `json:"tie_breaks"`
	Players       []Player  `json:"players"`
	Rounds        [][]Table `json:"rounds"`
}

// A Player is a line of the standings.
type Player struct {
	Person
	Bot       bool                 `json:"bot"`
	Points    int                  `json:"points"`
	Rank      int                  `json:"rank"`
	Rating    int                  `json:"rating"`
	Seed      int                  `json:"seed"`
	TieBreaks []int                `json:"tie_breaks"`
	Status    tournament.Status    `json:"status"`
	Results   []tournament.Outcome `json:"results"`
}

// A Table is one match of a round, or a bye.
type Table struct {
	Number   int                   `json:"table"`
	Players  []string              `json:"players"`
	State    tournament.TableState `json:"state"`
	Match    string                `json:"match,omitzero"`
	Winner   string                `json:"winner,omitzero"`
	Reason   tournament.Reason     `json:"reason,omitzero"`
	Opponent Person                `json:"opponent,omitzero"` // in a [Seat]
}

// An Entry asks for a seat.
type Entry struct {
	Name   string `json:"name"`
	Bot    bool   `json:"bot,omitzero"`
	Paused bool   `json:"paused,omitzero"`
}

// A Seat is one player's part of a tournament.
type Seat struct {
	Stamp         string            `json:"stamp"`
	Name          string            `json:"name"`
	State         tournament.State  `json:"state"`
	Paused        bool              `json:"paused,omitzero"`
	NextRound     time.Time         `json:"next_round,omitzero"`
	Round         int               `json:"round"`
	PlannedRounds int               `json:"planned_rounds"`
	Status        tournament.Status `json:"status"`
	Points        int               `json:"points"`
	Rank          int               `json:"rank,omitzero"`
	Table         Table             `json:"table,omitzero"`
	Room          string            `json:"room,omitzero"`
	Settings      peer.Settings     `json:"settings,omitzero"`
	Deadline      time.Time         `json:"deadline,omitzero"`
}

// An Action is the organiser's.
type Action struct {
	Action tournament.Kind `json:"action"`
	Key    string          `json:"key,omitzero"`
	Round  int             `json:"round,omitzero"`
	Table  int             `json:"table,omitzero"`
	Winner string          `json:"winner,omitzero"`
}

// Names returns each player's by its key. A name that several have gains the start of that.
func (t *Tournament) Names() map[string]string {
	names, uses := map[string]string{}, map[string]int{}
	for _, p := range t.Players {
		uses[p.Shown()]++
	}
	for _, p := range t.Players {
		if names[p.Key] = p.Shown(); uses[p.Shown()] > 1 {
			names[p.Key] += " (" + Person{Key: p.Key}.Shown() + ")"
		}
	}
	return names
}

// Shown returns the name or, if that has been removed, the start of the key.
func (p Person) Shown() string {
	if p.Name == "" {
		return p.Key[:min(len(p.Key), 8)]
	}
	return p.Name
}
