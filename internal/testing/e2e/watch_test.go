package e2e

import (
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func TestATerminalWatchesAMatchThroughARestart(t *testing.T) {
	t.Parallel()
	flags := []string{"--data-dir", t.TempDir()}
	server, url := rig.StartServer(t, flags...)
	room := []string{"bot", "--json", "--loopback", "--server", url, "--room", "K7QD2MXP", "--sets", "1", "--rated"}
	aoi := rig.Start(t, append(room, "--name", "Aoi")...)
	aoi.Await(&aoi.Stderr, "waiting for an opponent")
	// Ren holds the match up, until it is started again.
	slow := slices.Concat(room, []string{"--name", "Ren", "--data-dir", t.TempDir()})
	ren := rig.Start(t, append(slow, "--think", "20s")...)
	rig.Until(t, "the match to be listed", func() bool {
		response, err := http.Get(url + "/v1/club/live")
		rig.Check(t, err)
		defer func() { _ = response.Body.Close() }()
		var live struct{ Matches []any }
		return json.NewDecoder(response.Body).Decode(&live) == nil && len(live.Matches) == 1
	})

	third := rig.Start(t, room...)
	link := url + "/#/watch/" + third.Await(&third.Stderr, `highlow watch (\w+)`)[1]
	script, person := rig.Start(t, "watch", "--json", link), rig.Start(t, "watch", "--lang", "en", link)
	script.Await(&script.Stdout, `"step":0`)
	person.Await(&person.Stdout, "Seat 1: Ren")
	ren.Kill()
	person.Await(&person.Stderr, "Ren is away")
	server.Kill()
	person.Await(&person.Stderr, "Trying again")
	rig.StartServer(t, append(flags, "--listen", strings.TrimPrefix(url, "http://"))...)
	rig.Start(t, slow...)
	for _, p := range []*rig.Process{aoi, script, person} {
		p.Wait(0)
	}

	played := aoi.Lines(1)[0]
	late := rig.Start(t, "watch", "--json", "--server", url, played.Match)
	late.Wait(0)
	if late.Stdout.String() != script.Stdout.String() {
		t.Error("one who came after the end was told another story")
	}
	lines := rig.ParseLines[rig.Line](t, script.Stdout.String())
	last := lines[len(lines)-1]
	if last.Match != played.Match || last.Winner != played.Winner || last.StateHash != played.StateHash || len(lines) < 20 {
		t.Errorf("%d lines end in %+v, but the match in %+v", len(lines), last, played)
	}
	story := regexp.MustCompile(`(?s)== Set 1.*passed its audit.\s+\(Face down: deck.* beat .*proves this result`)
	if text := person.Stdout.String(); !story.MatchString(text) || !strings.Contains(text, "Chance to win: Aoi") {
		t.Error("the story lacks a part")
	}
}
