package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/netns"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// acrossHomes seats Chromium against a bot, each behind a router of its own, on
// a server that has no flags.
func acrossHomes(t testing.TB, ours, theirs netns.Router) (p *player, bot *rig.Process, move func(netns.Router)) {
	t.Helper()
	Require(t)
	internet := netns.NewInternet(t)
	internet.Server.Start(t, "serve").URL()
	home := internet.NewHome(t, ours)
	bot = internet.NewHome(t, theirs).Start(t, strings.Fields(
		"bot --json --server "+netns.ServerURL+" --room K7QD2MXP --sets 1 --clock off --draft-clock off --ready-clock off")...)
	bot.Await(&bot.Stderr, "waiting for an opponent")
	p = newPlayer(t, Chromium, Options{Prefix: home.Prefix()})
	p.join(netns.ServerURL + "#K7QD2MXP")
	return p, bot, func(kind netns.Router) { internet.Move(t, home, kind) }
}

func (p *player) finishOn(path string, bot *rig.Process) {
	p.t.Helper()
	p.See("[data-path=" + path + "]")
	p.playUntil(ending)
	bot.Wait(0)
	theirs := bot.Lines(1)[0]
	agree(p.t, p.result(), theirs)
	if theirs.Path != path {
		p.t.Errorf("the bot took the path %q, want %q", theirs.Path, path)
	}
	p.t.Logf("connected in %.0f ms", theirs.ConnectMS)
}

func TestChromiumPlaysFromEveryKindOfHome(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		ours, theirs netns.Router
		path         string
	}{
		{netns.Cone, netns.Cone, "direct"},
		{netns.Symmetric, netns.Symmetric, "turn"},
		{netns.NoUDP, netns.Cone, "turn"},
		{netns.HTTPOnly, netns.Cone, "websocket"},
	} {
		t.Run(fmt.Sprint(c.ours, "+", c.theirs), func(t *testing.T) {
			t.Parallel()
			p, bot, _ := acrossHomes(t, c.ours, c.theirs)
			p.finishOn(c.path, bot)
		})
	}
}

// Sets by a direct path are in TestTwoBrowsersPlayAndPlayAgain.
func TestTwoBrowsersPlayAcrossHomes(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		router       netns.Router
		path, format string
	}{{netns.Cone, "direct", "z"}, {netns.Symmetric, "turn", "sets"}, {netns.Symmetric, "turn", "z"}} {
		t.Run(c.path+"+"+c.format, func(t *testing.T) {
			t.Parallel()
			Require(t)
			internet := netns.NewInternet(t)
			internet.Server.Start(t, "serve").URL()
			host := newPlayer(t, Chromium, Options{Prefix: internet.NewHome(t, c.router).Prefix()})
			guest := newPlayer(t, Chromium, Options{Prefix: internet.NewHome(t, c.router).Prefix()})
			host.Open(netns.ServerURL)
			host.Click("label:has(" + id("format-"+c.format) + ")")
			guest.join(host.openRoom("ranked"))
			playTogether(host, guest, ending)
			host.See(route(c.path))
			guest.See(route(c.path))
			line := host.result()
			if agree(t, line, guest.result()); (line.Stages[0] > 0) != (c.format == "z") {
				t.Errorf("the match was not of %s: %+v", c.format, line)
			}
		})
	}
}

func TestThePageFollowsAPhoneToAnotherNetwork(t *testing.T) {
	t.Parallel()
	p, bot, move := acrossHomes(t, netns.Cone, netns.Cone)
	p.playUntil(anyMove)
	p.See("[data-path=direct]")
	before := p.position()

	move(netns.Symmetric)
	p.See("[data-path=turn]")
	p.See(anyMove)
	if after := p.position(); after != before {
		t.Errorf("before the move:\n%s\nafter it:\n%s", before, after)
	}
	p.finishOn("turn", bot)
}
