package arena

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/logic-highlow/highlow/game"
)

func league(t *testing.T, config Config) (l *League, told []string) {
	l, err := RunLeague(t.Context(), config, func(bot string, fault *Fault) { told = append(told, bot+" "+fault.Error()) })
	if err != nil {
		t.Fatal(err)
	}
	l.Seconds = 0
	return l, told
}

func TestALeagueRanksItsBots(t *testing.T) {
	config := Config{Bots: []Bot{Level("beginner"), Level("random"), Level("casual")}, Matches: 150, LuckFree: true}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone, _ := league(t, config)
	runtime.GOMAXPROCS(5)
	if shared, _ := league(t, config); !reflect.DeepEqual(alone, shared) {
		t.Errorf("one worker: %+v\nfive: %+v", alone, shared)
	}
	for i, s := range alone.Standings {
		if s.Name != []string{"casual", "beginner", "random"}[i] || s.Rank != i+1 || s.Matches != 300 ||
			int(s.Wins) != s.Against[0].Wins+s.Against[1].Wins || s.Against[1].Matches != 150 || i > 0 && s.Skill >= alone.Standings[i-1].Skill {
			t.Errorf("%+v", s)
		}
	}
	config.Matches, config.LuckFree = 3000, false
	if long, _ := league(t, config); long.Standings[0].Error > alone.Standings[0].Error/2 {
		t.Errorf("twenty times the matches leave an error of %d, from %d", long.Standings[0].Error, alone.Standings[0].Error)
	}
}

func TestNoTwoPairsShareADeal(t *testing.T) {
	for _, paired := range []bool{false, true} {
		config := Config{Bots: make([]Bot, 5), Matches: 4, Paired: paired}
		pairs, seats := map[uint64][2]int{}, map[[2]int]game.Seat{}
		for i, f := range slices.Collect(config.fixtures()) {
			if pair, known := pairs[f.deal]; f.number != i+1 || known != (paired && i%2 == 1) || known && pair != f.bots {
				t.Fatalf("match %d is %+v", i+1, f)
			}
			pairs[f.deal], seats[f.bots] = f.bots, seats[f.bots]+f.seatOfA
			alone := config
			if alone.Only = f.number; !slices.Equal(slices.Collect(alone.fixtures()), []fixture{f}) {
				t.Fatalf("match %d is another when it is played alone", f.number)
			}
		}
		if len(seats) != 10 || seats[[2]int{1, 3}] != 2 {
			t.Errorf("the second seat, by pair: %v", seats)
		}
	}
}

// A fragile source is a program that fails for good in each nth match that any copy begins.
type fragile struct {
	every       int64
	fault       error
	begun, open *atomic.Int64
	broken      bool
}

func (f *fragile) Player(uint64) (game.Player, error) {
	f.broken = f.broken || f.begun.Add(1)%f.every == 0
	return game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) {
		if f.broken {
			return game.Action{}, f.fault
		}
		return v.Default(), nil
	}), nil
}

func (f *fragile) Close() error {
	f.open.Add(-1)
	return nil
}

func TestABotThatFailsForfeitsAndTheRestGoOn(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var begun, open atomic.Int64
	frail := Bot{"frail", func() (Source, error) {
		open.Add(1)
		return &fragile{every: 2, fault: errors.New("crash"), begun: &begun, open: &open}, nil
	}}
	l, told := league(t, Config{Bots: []Bot{Level("casual"), frail, Level("beginner")}, Matches: 50})
	if last := l.Standings[2]; l.Matches != 150 || last.Name != "frail" || last.Forfeits != 50 || l.Standings[0].Forfeits != 0 || open.Load() != 0 {
		t.Errorf("%d left open: %+v", open.Load(), l)
	}
	if !slices.Equal(told, []string{"frail match 2: crash", "frail match 4: crash", "frail match 6: crash"}) {
		t.Errorf("%q", told)
	}
}

func TestABotThatAlwaysFailsIsAskedNoMoreByThatOpponentAlone(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	custom := func(name string, choose func(v game.View) (game.Action, error)) Bot {
		b := entrant(func(uint64) (game.Player, error) {
			return game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) { return choose(v) }), nil
		})
		b.Name = name
		return b
	}
	var hangs atomic.Int64
	bots := []Bot{
		custom("shy", func(v game.View) (game.Action, error) {
			if slices.ContainsFunc(v.Events, func(e game.Event) bool { return e.Action.Kind == game.Use }) {
				return game.Action{}, errors.New("it never thought of items")
			}
			return v.Default(), nil
		}),
		Level("casual"),
		custom("plain", func(v game.View) (game.Action, error) { return v.Default(), nil }),
		custom("hang", func(game.View) (game.Action, error) { hangs.Add(1); return game.Action{}, os.ErrDeadlineExceeded }),
		custom("crash", func(game.View) (game.Action, error) { return game.Action{}, errors.New("crash") }),
	}
	const matches = 2000
	for range 2 {
		l, told := league(t, Config{Bots: bots, Matches: matches})
		again, _ := league(t, Config{Bots: bots, Matches: matches})
		forfeits := map[string]int{}
		for _, s := range l.Standings {
			forfeits[s.Name] = s.Forfeits
		}
		want := map[string]int{"shy": matches, "casual": 0, "plain": 0, "hang": 3.5 * matches, "crash": 3.5 * matches}
		if !maps.Equal(forfeits, want) || !reflect.DeepEqual(l, again) || strings.Count(fmt.Sprint(told), "unplayed") != 8 {
			t.Errorf("%v, after %q", forfeits, told)
		}
		slices.Reverse(bots)
	}
	if most := int64(4 * 4 * (2*mostLate + 4*matchesAhead + 2)); hangs.Load() > most {
		t.Errorf("it waited %d times", hangs.Load())
	}
}
