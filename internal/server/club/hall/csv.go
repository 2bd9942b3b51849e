package hall

import (
	"strconv"

	"github.com/logic-highlow/highlow/internal/base/spreadsheet"
	"github.com/logic-highlow/highlow/internal/client/clubapi"
)

// Sheets make each CSV file of a tournament, by its name.
var Sheets = map[string]func(*clubapi.Tournament) string{"standings.csv": standingsSheet, "matches.csv": matchesSheet}

func standingsSheet(t *clubapi.Tournament) string {
	var w spreadsheet.Writer
	header := append([]string{"rank", "name", "points"}, t.TieBreaks...)
	for round := range t.Rounds {
		header = append(header, "round_"+strconv.Itoa(round+1))
	}
	w.Row(append(header, "status", "rating", "bot", "key")...)
	for _, p := range t.Players {
		cells := []string{strconv.Itoa(p.Rank), p.Name, strconv.Itoa(p.Points)}
		for _, figure := range p.TieBreaks {
			cells = append(cells, strconv.Itoa(figure))
		}
		for _, result := range p.Results {
			cells = append(cells, string(result))
		}
		w.Row(append(cells, string(p.Status), strconv.Itoa(p.Rating), strconv.FormatBool(p.Bot), p.Key)...)
	}
	return w.String()
}

func matchesSheet(t *clubapi.Tournament) string {
	var w spreadsheet.Writer
	w.Row("round", "table", "player", "opponent", "winner", "reason", "match", "player_key", "opponent_key", "winner_key")
	names := t.Names()
	for round, tables := range t.Rounds {
		for _, table := range tables {
			var keys [2]string
			if copy(keys[:], table.Players) > 0 {
				w.Row(strconv.Itoa(round+1), strconv.Itoa(table.Number), names[keys[0]], names[keys[1]], names[table.Winner],
					string(table.Reason), table.Match, keys[0], keys[1], table.Winner)
			}
		}
	}
	return w.String()
}
