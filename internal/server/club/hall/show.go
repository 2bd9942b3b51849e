package hall

import (
	"encoding/json"
	"fmt"
	"strconv"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/play/tournament"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/server/club/board"
	"github.com/logic-highlow/highlow/internal/server/club/store"
)

// shownFor is how long an answer is used again, and so how late it shows a change of name.
const shownFor = 2 * time.Second

// A Roster knows the players' names.
type Roster interface {
	Player(key string) *board.Player
	WithID(id int32) *board.Player
}

type shown struct {
	mu   sync.Mutex
	json json.RawMessage
	at   time.Time
}

func personOf(p *board.Player) clubapi.Person { return clubapi.Person{Key: p.Key, Name: p.Name} }

// Heading lists a tournament that is archived.
func Heading(row store.Tournament, r Roster) clubapi.Heading {
	return clubapi.Heading{
		ID: row.ID, Name: row.Name, Created: timeOf(row.Plan.Created), Organiser: personOf(r.WithID(row.Organiser)), State: tournament.Finished,
		System: row.Plan.System, Field: row.Plan.Field, Settings: row.Settings, Starts: timeOf(row.Plan.Starts), Entrants: row.Entrants,
	}
}

// Heading lists the tournament.
func (m *Moment) Heading(r Roster) clubapi.Heading {
	h := Heading(store.Tournament{ID: m.ID, Name: m.Name, Organiser: m.Organiser, Plan: m.Plan, Settings: m.Settings, Entrants: m.Entrants}, r)
	h.State = m.State
	return h
}

// Stamp changes with each event.
func (m *Moment) Stamp() string { return strconv.Itoa(m.Count) }

// Show returns the whole tournament.
func (m *Moment) Show(r Roster) clubapi.Tournament {
	t := clubapi.Tournament{
		Heading: m.Heading(r), Stamp: m.Stamp(), PlannedRounds: m.PlannedRounds, Final: m.Plan.Final, Break: m.Plan.Break, NoShow: m.Plan.NoShow,
		Paused: m.Paused, Ending: m.Ending, NextRound: timeOf(m.NextRound), LateEntry: m.LateEntry, Note: m.Note, TieBreaks: m.TieBreaks,
		Players: make([]clubapi.Player, len(m.Standings)), Rounds: make([][]clubapi.Table, len(m.Rounds)),
	}
	for i, s := range m.Standings {
		t.Players[i] = clubapi.Player{
			Person: personOf(r.Player(s.Player)), Bot: s.Bot, Points: s.Points, Rank: s.Rank, Rating: s.Rating, Seed: s.Seed,
			TieBreaks: s.TieBreaks, Status: s.Status, Results: s.Results,
		}
	}
	for i, round := range m.Rounds {
		for _, table := range round {
			t.Rounds[i] = append(t.Rounds[i], tableOf(table))
		}
	}
	return t
}

// JSON is [Moment.Show] for many who ask at once.
func (m *Moment) JSON(r Roster) json.RawMessage {
	m.shown.mu.Lock()
	defer m.shown.mu.Unlock()
	if time.Since(m.shown.at) >= shownFor {
		m.shown.json, _ = json.Marshal(m.Show(r)) // it has nothing that JSON lacks
		m.shown.at = time.Now()
	}
	return m.shown.json
}

func tableOf(t tournament.Table) clubapi.Table {
	return clubapi.Table{Number: t.Number, Players: append([]string{}, t.Players...), State: t.State, Match: t.Match, Winner: t.Winner, Reason: t.Reason}
}

// Seat returns a player's. No table's wait began before steady.
func (m *Moment) Seat(player string, r Roster, steady time.Time) clubapi.Seat {
	s := clubapi.Seat{
		Name: m.Name, State: m.State, Paused: m.Paused, NextRound: timeOf(m.NextRound), Round: len(m.Rounds), PlannedRounds: m.PlannedRounds,
	}
	place, entered := m.places[player]
	if entered {
		s.Status, s.Points = m.Standings[place].Status, m.Standings[place].Points
	} else if s.Status = tournament.None; m.hasRemoved(player) {
		s.Status = tournament.Removed
	}
	t, seated := m.TableOf(player)
	if seated {
		s.Table = tableOf(t)
	}
	// The stamp leaves out what changes with every other table's result, or from node to node.
	s.Stamp = digest.Sum("seat", fmt.Append(nil, s, t.Opened)).String()[:16]
	if entered {
		s.Rank = m.Standings[place].Rank
	}
	for _, key := range t.Players {
		if key != player {
			s.Table.Opponent = personOf(r.Player(key))
		}
	}
	if seated && t.State == tournament.Waiting {
		s.Room, s.Settings = Room(ruling.Table{Tournament: m.ID, Round: s.Round, Number: t.Number}), m.Settings
		s.Deadline = timeOf(max(t.Opened, steady.Unix()) + int64(m.Plan.NoShow))
	}
	return s
}
