package quiz

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/logic-highlow/highlow/internal/rules/z"
)

// A Score is where a player stands.
type Score struct {
	Name    string   `json:"name"`
	Stage   int      `json:"stage"`
	Correct int      `json:"correct"`
	Wrong   int      `json:"wrong"`
	Status  z.Status `json:"status"`
	Text    string   `json:"text"`
	Rank    int      `json:"rank"`
}

// A Standing is a score with the way there, and the way ahead.
type Standing struct {
	Score
	Seat    int    `json:"seat"` // from 1
	Note    string `json:"note"`
	Belong  string `json:"belong"`
	ToClear int    `json:"to_clear"` // correct answers; 0 for a winner
	ToOut   int    `json:"to_out"`   // misses; 0 also for a winner, and where a miss costs a rest
	Clears  []int  `json:"clears"`   // the question on which each stage was cleared
}

// Standings returns every player, in ranking order.
func (b *Board) Standings() []Standing {
	places, order := make([]z.Standing, len(b.seats)), make([]int, len(b.seats))
	for i, s := range b.seats {
		places[i], order[i] = b.ladder.Standing(b.race, s.runner), i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(z.Compare(places[i], places[j]), i-j) })

	standings := make([]Standing, len(order))
	for above, i := range order {
		s, place, rank := b.seats[i], places[i], above+1
		if s.clears == nil {
			s.clears = []int{}
		}
		standings[above] = Standing{
			Score: Score{s.Name, place.Stage, place.Correct, place.Wrong, place.Status, textOf(place, rank), rank},
			Seat:  i + 1, Note: s.Note, Belong: s.Belong, Clears: s.clears,
			ToClear: place.Goal.Correct - place.Correct, ToOut: place.Goal.Misses - place.Wrong,
		}
	}
	return standings
}

func textOf(place z.Standing, rank int) string {
	switch place.Status {
	case z.Playing:
		return "Stage" + strconv.Itoa(place.Stage)
	case z.Won:
		return ordinal(rank)
	default:
		return "休"
	}
}

func ordinal(n int) string {
	suffix := "th"
	if last := n % 10; last >= 1 && last <= 3 && n%100/10 != 1 {
		suffix = [...]string{"st", "nd", "rd"}[last-1]
	}
	return strconv.Itoa(n) + suffix
}

// A Reset tells what a clear did to the other players.
type Reset struct {
	By    string   `json:"by"`
	Stage int      `json:"stage"` // that was cleared
	Won   bool     `json:"won"`
	Wiped []string `json:"wiped"` // who had counts, in seating order
	Back  []string `json:"back"`  // who was out or resting
}

// LastReset returns the reset that the last question caused, or nil.
func (b *Board) LastReset() *Reset {
	if len(b.log) == 0 || b.log[len(b.log)-1].turn != z.Cleared {
		return nil
	}
	e := b.log[len(b.log)-1]
	by := b.seats[e.seat]
	reset := &Reset{by.Name, len(by.clears), b.ladder.Standing(b.race, by.runner).Status == z.Won, []string{}, []string{}}
	for i, s := range b.seats {
		if i == int(e.seat) {
			continue
		}
		before := b.ladder.Standing(e.race, s.runner)
		if before.Correct+before.Wrong > 0 {
			reset.Wiped = append(reset.Wiped, s.Name)
		}
		if before.Status == z.Resting || before.Status == z.Out {
			reset.Back = append(reset.Back, s.Name)
		}
	}
	return reset
}

// Finished reports whether every player has won or is out, so that nobody will
// answer again.
func (b *Board) Finished() bool { return len(b.seats) > 0 && !b.anybodyIs(z.Playing, z.Resting) }

// Stalled reports whether the quiz has finished with players who are out.
func (b *Board) Stalled() bool { return b.Finished() && b.anybodyIs(z.Out) }

func (b *Board) anybodyIs(statuses ...z.Status) bool {
	return slices.ContainsFunc(b.seats, func(s seat) bool {
		return slices.Contains(statuses, b.ladder.Standing(b.race, s.runner).Status)
	})
}
