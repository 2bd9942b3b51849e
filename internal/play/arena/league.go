package arena

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/rating"
)

// The limits of a league, which holds every result in memory.
const (
	MaxBots          = 256
	MaxLeagueMatches = 10_000_000
)

// faultsTold is how many of one bot's forfeits are spelled out.
const faultsTold = 3

// A League is what came of every bot's meeting every other.
type League struct {
	Standings []Standing // of those who have played, the best first
	Matches   int
	Seconds   float64
	Uncanny   []string // the bots that seem to know the cards
}

// A Standing is one bot's line. It begins as that of a club's board does.
type Standing struct {
	Name        string      `json:"name"`
	Bot         bool        `json:"bot"`
	Rating      int32       `json:"rating"`
	Error       int32       `json:"error"`
	Skill       int32       `json:"skill"`
	Matches     int32       `json:"matches"`
	Wins        int32       `json:"wins"`
	Provisional bool        `json:"provisional"`
	Rank        int         `json:"rank"`
	Format      game.Format `json:"format"`

	Forfeits int       `json:"forfeits"`
	Seed     uint64    `json:"seed"`
	Against  []Meeting `json:"against"` // each other bot, the best first
}

// A Meeting is a bot's matches against one other.
type Meeting struct {
	Name    string `json:"name"`
	Matches int    `json:"matches"`
	Wins    int    `json:"wins"`
}

// A scoreSheet gathers a league's results, by bot.
type scoreSheet struct {
	book     rating.Book
	wins     [][]int // against each
	forfeits []int
	benched  map[[2]int]bool // pairs
	fortunes []fortune
}

// RunLeague plays every pair of the config's bots. A bot that fails forfeits its match, and
// onFault is told of its first few. Even with an error it returns the league so far.
func RunLeague(ctx context.Context, config Config, onFault func(bot string, fault *Fault)) (*League, error) {
	began, n, l := time.Now(), len(config.Bots), &League{}
	s := scoreSheet{book: rating.Book{Uncapped: true}, forfeits: make([]int, n), benched: map[[2]int]bool{}, fortunes: make([]fortune, n)}
	for range n {
		s.wins = append(s.wins, make([]int, n))
	}
	err := config.play(ctx, new(bench), func(m *match) bool {
		l.Matches++
		if s.add(m); m.fault != nil && s.addForfeit(m) {
			onFault(config.Bots[m.bots[1-m.winner]].Name, &Fault{m.number, m.atOnce, m.fault})
		}
		return false
	})
	l.Standings, l.Seconds, l.Uncanny = s.standings(&config), time.Since(began).Seconds(), uncannyAmong(config.Bots, s.fortunes)
	return l, err
}

func (s *scoreSheet) add(m *match) {
	winner, loser, luck := m.bots[m.winner], m.bots[1-m.winner], m.luck*float64(1-2*m.winner)
	s.wins[winner][loser]++
	s.fortunes[winner].add(luck)
	s.fortunes[loser].add(-luck)
	s.book.Add(rating.Result{Winner: int32(winner), Loser: int32(loser), Edge: int32(math.Round(1000 * (0.5 - luck)))})
}

func (s *scoreSheet) addForfeit(m *match) (isNews bool) {
	bot := m.bots[1-m.winner]
	if s.forfeits[bot]++; !errors.Is(m.fault, errBenched) {
		return s.forfeits[bot] <= faultsTold
	}
	isNews, s.benched[m.bots] = !s.benched[m.bots], true
	return isNews
}

func (s *scoreSheet) standings(config *Config) (all []Standing) {
	rated := s.book.Standings(nil)
	var order []int
	for bot, r := range rated {
		if r.Matches > 0 {
			order = append(order, bot)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(rated[b].Rating, rated[a].Rating), cmp.Compare(rated[b].Wins, rated[a].Wins))
	})
	for place, bot := range order {
		r := rated[bot]
		line := Standing{
			Name: config.Bots[bot].Name, Bot: true, Rating: r.Rating, Error: r.Error, Skill: r.Skill, Matches: r.Matches, Wins: r.Wins,
			Rank: place + 1, Format: config.Settings.Format, Forfeits: s.forfeits[bot], Seed: config.Seed,
		}
		for _, other := range order {
			if won := s.wins[bot][other]; other != bot {
				line.Against = append(line.Against, Meeting{config.Bots[other].Name, won + s.wins[other][bot], won})
			}
		}
		all = append(all, line)
	}
	return all
}
