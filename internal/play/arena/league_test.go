package arena

import (
	"context"
	"errors"
	"fmt"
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
	for _, c := range []struct {
		every           int64
		fault           error
		asked, forfeits int
	}{
		{2, errors.New("crash"), 100, 50},
		{1, errors.New("crash"), mostFaults, 100},
		{1, fmt.Errorf("hang: %w", os.ErrDeadlineExceeded), mostLate, 100},
	} {
		var begun, open atomic.Int64
		frail := Bot{"frail", func() (Source, error) {
			open.Add(1)
			return &fragile{every: c.every, fault: c.fault, begun: &begun, open: &open}, nil
		}}
		l, told := league(t, Config{Bots: []Bot{Level("casual"), frail, Level("beginner")}, Matches: 50})
		last, benched := l.Standings[2], c.forfeits == 100
		if l.Matches != 150 || last.Name != "frail" || last.Forfeits != c.forfeits || l.Standings[0].Forfeits != 0 ||
			int(begun.Load()) != c.asked || open.Load() != 0 {
			t.Errorf("%+v: asked in %d, %d left open: %+v", c, begun.Load(), open.Load(), l)
		}
		if !strings.HasPrefix(told[0], "frail match ") || len(told) > faultsTold+1 || strings.Contains(told[len(told)-1], "in a row") != benched {
			t.Errorf("%+v: %q", c, told)
		}
	}
}
