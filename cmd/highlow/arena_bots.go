package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/play/arena"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/internal/play/execbot"
)

// A contender is a bot as the arena's flags give it: a level, or else a command.
type contender struct{ name, level, command string }

func (c contender) label() string   { return cmp.Or(c.command, c.level) }
func (c contender) isProgram() bool { return c.command != "" }

// isQuick reports whether it takes less time for a match than measuring the luck does.
func (c contender) isQuick() bool {
	return !c.isProgram() && slices.Index(bot.Levels, c.level) < slices.Index(bot.Levels, "expert")
}

// enter reads one --bot. A level may stand alone, as its own name.
func (f *arenaFlags) enter(text string) error {
	name, what, isNamed := strings.Cut(text, "=")
	if !isNamed {
		what = name
	}
	c := contender{name: names.Clean(name, ""), level: strings.TrimSpace(what)}
	if command, isProgram := strings.CutPrefix(c.level, "exec:"); isProgram {
		c.level, c.command = "", strings.TrimSpace(command)
	}
	switch {
	case c.name == "" || strings.HasPrefix(name, "exec:") || !c.isProgram() && bot.CheckLevel(c.level) != nil:
		return fmt.Errorf(`want NAME=LEVEL or NAME="exec:COMMAND"; the levels are %s`, strings.Join(bot.Levels, ", "))
	case slices.ContainsFunc(f.league, func(other contender) bool { return other.name == c.name }):
		return fmt.Errorf("two bots are called %q; a name counts up to %d characters", c.name, names.MaxRunes)
	case len(f.league) == arena.MaxBots:
		return fmt.Errorf("a league has at most %d bots", arena.MaxBots)
	}
	f.league = append(f.league, c)
	return nil
}

var duelFlags = []string{"a", "b", "a-exec", "b-exec", "exec"}

func (f *arenaFlags) contenders() ([]contender, error) {
	if f.league == nil {
		return f.duellists()
	}
	if err := refuseBeside(f.flags, "bot", "enter every bot of a league with --bot", duelFlags...); err != nil {
		return nil, err
	}
	if len(f.league) < 2 {
		return nil, hint.With(errors.New("a league needs two bots or more"), "add another, such as --bot expert")
	}
	return f.league, nil
}

func (f *arenaFlags) duellists() ([]contender, error) {
	both := []contender{{level: f.a}, {level: f.b}}
	for side, flags := range [][]string{{"a", "a-exec", "exec"}, {"b", "b-exec"}} {
		c, err := &both[side], error(nil)
		if c.command, err = f.exec.command(flags[0], flags[1:]...); err == nil && !c.isProgram() {
			err = bot.CheckLevel(c.level)
		}
		if err != nil {
			return nil, err
		}
		c.name = names.Ending("", c.label())
	}
	if both[0].name == both[1].name {
		both[0].name, both[1].name = names.Ending("A: ", both[0].label()), names.Ending("B: ", both[1].label())
	}
	return both, nil
}

// A programSource plays a worker's matches with one process.
type programSource struct{ *execbot.Program }

func (s programSource) Player(uint64) (game.Player, error) { return s.Program, nil }

func (f *arenaFlags) bots(contenders []contender) (bots []arena.Bot) {
	for _, c := range contenders {
		b := arena.Level(c.level)
		if b.Name = c.name; c.isProgram() {
			b.Open = func() (arena.Source, error) {
				program, err := f.exec.start(c.command)
				return programSource{program}, err
			}
		}
		bots = append(bots, b)
	}
	return bots
}

// warnOfKnownDeals is for whoever grades programs that others wrote.
func (f *arenaFlags) warnOfKnownDeals(contenders []contender) {
	if f.randomSeed {
		tell(fmt.Sprintf("the seed is %d", f.config.Seed)) // at once, in case the run is killed
	}
	isLeague := f.league != nil
	if !slices.ContainsFunc(contenders, contender.isProgram) || f.config.Only > 0 {
		return
	}
	if !f.randomSeed && (isLeague || !f.isSet("seed")) {
		tell(fmt.Sprintf("warning: a program can memorise the deals of seed %d; to grade bots that others wrote, add --seed random", f.config.Seed))
	}
	if isLeague && f.config.Paired {
		tell("warning: with --paired a program sees each deal twice, and can remember it; to grade bots that others wrote, leave it out")
	}
}

func warnOfUncannyLuck(bots []string) {
	for _, name := range bots {
		tell("warning: " + name + " had far more luck than chance can give; it may know the deals")
	}
}
