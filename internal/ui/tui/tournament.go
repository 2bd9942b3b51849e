package tui

import (
	"context"
	"errors"
	"slices"

	"github.com/logic-highlow/highlow/internal/client"
	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/play/tournament"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/ui/fit"
	"github.com/logic-highlow/highlow/internal/ui/report"
	"github.com/logic-highlow/highlow/peer"
)

// shownStandings is how many of the best a player sees, beside their own line.
const shownStandings = 8

// Tournament returns the venue of that id. The config is as for [Online].
func Tournament(config client.Config, id string) Venue { return contest{config, id} }

type contest struct {
	config client.Config
	id     string
}

// A bulletin is news of the tournament, which outlasts each match.
type bulletin struct {
	seat      clubapi.Seat
	link      string
	standings clubapi.Tournament // with only the players to be shown
}

func (c contest) run(ctx context.Context, commands <-chan peer.Command, tell func(news)) error {
	entrant, err := client.NewEntrant(telling(c.config, tell), c.id)
	if err != nil {
		return err
	}
	var room string
	entrant.OnSeat = func(seat clubapi.Seat) {
		b := bulletin{seat: seat, link: entrant.Link()}
		if seat.Room != "" && seat.Room != room {
			room = seat.Room
			tell(lobby{})
		} else if seat.Table.State != tournament.Playing {
			b.standings, _ = entrant.Standings(ctx) // or none are shown
			b.standings.Players = aroundTheTop(b.standings.Players, identity.Show(entrant.Key()))
		}
		tell(b)
	}
	entrant.OnMatch = func(m client.Match) error {
		tell(parted{m.Suspended})
		return nil
	}
	go func() {
		for forward(ctx, commands, entrant.Do); ctx.Err() == nil; forward(ctx, commands, entrant.Do) {
			tell(lobby{})
		}
	}()
	if err := entrant.Run(ctx); ctx.Err() == nil || !errors.Is(err, context.Cause(ctx)) {
		return err
	}
	return nil
}

func aroundTheTop(players []clubapi.Player, own string) []clubapi.Player {
	return slices.DeleteFunc(players, func(p clubapi.Player) bool { return p.Rank > shownStandings && p.Key != own })
}

func (s *story) seatLine() string {
	if s.bulletin == nil {
		return ""
	}
	return printable(report.Printer{Lang: s.lang}.SeatLine(s.bulletin.seat))
}

func (s *story) roundLine() string {
	if s.bulletin == nil {
		return ""
	}
	seat := &s.bulletin.seat
	return printable(seat.Name) + dot + s.say("terminal.round", "round", seat.Round, "rounds", seat.PlannedRounds)
}

func (s *story) standingLines() []string {
	if s.bulletin == nil || len(s.bulletin.standings.Rounds) == 0 {
		return nil
	}
	return report.Printer{Lang: s.lang}.StandingLines(&s.bulletin.standings, s.bulletin.standings.Players, false)
}

// tournamentFarewell leaves a player with the final standings, or with a warning.
func (s *story) tournamentFarewell() []string {
	switch b := s.bulletin; {
	case b != nil && b.seat.State == tournament.Finished:
		return append(s.standingLines(), s.seatLine())
	case b != nil && s.err == nil:
		return report.Printer{Lang: s.lang}.StillEntered(b.seat, printable(b.link))
	}
	return nil
}

// isCalled reports whether news gives the player a table that they did not have.
func (s *story) isCalled(n news) bool {
	b, is := n.(bulletin)
	return is && b.seat.Room != "" && (s.bulletin == nil || s.bulletin.seat.Room != b.seat.Room)
}

func (m *model) tournamentPage(width int) []string {
	page := append(banner(mine, clip(printable(m.bulletin.seat.Name), width-12)), "")
	page = append(append(page, fit.Wrap(m.seatLine(), width)...), "")
	for _, line := range m.standingLines() {
		page = append(page, clip(line, width))
	}
	return page
}
