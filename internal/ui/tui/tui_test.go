package tui

import (
	"context"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/internal/server/daemon"
	"github.com/logic-highlow/highlow/internal/ui/report"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
	"github.com/logic-highlow/highlow/signaling"
)

var (
	sgr    = regexp.MustCompile(`\x1b\[[0-9;]*m`)
	colour = regexp.MustCompile(`\x1b\[([0-9]*;)*(3[0-8]|4[0-8]|9[0-7]|10[0-7])(;[0-9]*)*m`)
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// playOut runs the real program, with a typist who takes each default action
// until leave returns its last keys. It returns all that the terminal was sent.
func playOut(t *testing.T, venue Venue, env []string, leave func(*model) []string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	typist := func(program tea.Model, msg tea.Msg) tea.Msg {
		s, _ := program.(screen)
		if _, isNews := msg.(newsArrived); isNews {
			// Hear it here, since a filter runs before the update.
			s.m.backlog = append(s.m.backlog, s.m.visit.take()...)
			s.m.catchUp()
			keys := leave(s.m)
			if keys == nil && s.m.canChoose() {
				keys = keysFor(s.m, s.m.View.Default())
			}
			for _, key := range keys {
				s.Update(keyPress(key))
			}
		}
		return msg
	}
	var out strings.Builder
	config := Config{Venue: venue, In: strings.NewReader(""), Out: &out, Env: append(env, "TERM=xterm-256color", "TTY_FORCE=1")}
	err := run(ctx, config, noPause, tea.WithFilter(typist), tea.WithWindowSize(minWidth, minHeight))
	if err != nil || ctx.Err() != nil {
		t.Fatal(err, ctx.Err())
	}
	return out.String()
}

func keyPress(key string) tea.KeyPressMsg {
	if key == "enter" {
		return tea.KeyPressMsg{Code: tea.KeyEnter}
	}
	return tea.KeyPressMsg{Code: rune(key[0]), Text: key}
}

func keysIf(due bool, keys ...string) []string {
	if due {
		return keys
	}
	return nil
}

func TestNoColorMeansNoColour(t *testing.T) {
	for _, env := range [][]string{nil, {"NO_COLOR=1"}, {"NO_COLOR=please"}} {
		out := playOut(t, Offline(newMatch(t, "Aoi", 3, game.Settings{Sets: 1}), keepIn(t.TempDir())), env,
			func(m *model) []string { return keysIf(m.Result != nil, "q") })
		if found := colour.FindString(out); (found == "") == (env == nil) {
			t.Errorf("with %q, the first colour is %q", env, found)
		}
		if strings.LastIndex(out, "\x1b[?1049l") < strings.LastIndex(out, "\x1b[?1049h") {
			t.Error("the alternate screen was left on")
		}
	}
}

// meetBot starts a server and a bot, and returns how to reach them and the bot's match.
func meetBot(t *testing.T) (client.Config, <-chan client.Match) {
	t.Helper()
	server := must(daemon.Listen("127.0.0.1:0", must(signaling.New(signaling.Config{})), slog.New(slog.DiscardHandler)))
	config := client.Config{
		Dial: rtc.Config{
			Server: server.URL(), Name: "Aoi", Room: "K7QD", Loopback: true,
			Settings: peer.Settings{Settings: game.Settings{Sets: 1}},
		},
		Records: must(datadir.OpenRecords(t.TempDir())),
	}
	botConfig := config
	botConfig.Dial.Name, botConfig.Dial.Bot, botConfig.Player = "Ren", true, must(bot.New("casual", 1))
	config.Profile = must(datadir.OpenProfile(t.TempDir()))

	var running sync.WaitGroup
	played := make(chan client.Match, 1)
	running.Go(func() { _ = server.Serve(t.Context()) })
	running.Go(func() {
		match, _ := client.New(botConfig).Play(t.Context())
		played <- match
	})
	t.Cleanup(func() { running.Wait(); _ = config.Profile.Close() })
	return config, played
}

func TestAMatchOverWebRTCSurvivesSteppingAway(t *testing.T) {
	config, played := meetBot(t)
	out := playOut(t, Online(config), nil, func(m *model) []string {
		return keysIf(m.canChoose() && m.View.Phase == game.PhasePlay, "q", "s")
	})
	if !strings.Contains(out, "The match is suspended") {
		t.Fatalf("not suspended: %q", out)
	}

	var end story
	var wasDirect bool
	out = playOut(t, Online(config), nil, func(m *model) []string {
		end, wasDirect = m.story, wasDirect || m.Path == peer.Direct
		return keysIf(m.Result != nil && m.record != "", "q")
	})
	theirs, record := <-played, report.VerifyFile(end.record)
	if record.Verdict != peer.Valid || record.Reason != peer.ReasonPlayed || record.StateHash != theirs.StateHash || !wasDirect {
		t.Errorf("the record is %+v, the bot has %+v, direct is %t", record, theirs.Outcome, wasDirect)
	}
	if !slices.ContainsFunc(end.events, func(e game.Event) bool { return e.Kind == game.EventOffered }) {
		t.Error("the log lost what happened before stepping away")
	}
	if !strings.Contains(out, end.resultLine()) {
		t.Errorf("the result was not left in the terminal: %q", out)
	}
}

func TestResigningOnTheWayOutReachesTheOpponent(t *testing.T) {
	config, played := meetBot(t)
	playOut(t, Online(config), nil, func(m *model) []string {
		return keysIf(m.canChoose() && m.View.Phase == game.PhasePlay, "q", "x")
	})
	if theirs := <-played; theirs.Reason != peer.ReasonResigned || theirs.Winner != theirs.Seat {
		t.Errorf("the bot has %+v", theirs.Outcome)
	}
}

func TestAnUnansweredResignationIsStillTold(t *testing.T) {
	s := newStory(english)
	s.learn(frame{Update: peer.Update{Match: "m", View: game.View{Phase: game.PhaseOver, Winner: 1}}})
	if lines := s.farewell(); len(lines) != 1 || lines[0] != "You resigned." {
		t.Errorf("the farewell is %q", lines)
	}
}
