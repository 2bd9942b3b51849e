package narrate

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
)

func TestAResultIsToldToEachSeat(t *testing.T) {
	const ranOut = "The decks have run out, and Ren ranks higher."
	for _, c := range []struct {
		reason             peer.Reason
		stages             [2]int
		won, lost, summary string
	}{
		{peer.ReasonPlayed, [2]int{}, "You won the match.", "Ren won the match.", "Ren beat Aoi 2-1"},
		{peer.ReasonPlayed, [2]int{3, 5}, "You won the match.", "Ren won the match.", "Ren beat Aoi, stage 5 to 3"},
		{peer.ReasonPlayed, [2]int{3, 4}, ranOut, ranOut, "Ren beat Aoi, stage 4 to 3, by ranking"},
		{peer.ReasonResigned, [2]int{2, 2}, "Aoi resigned.", "You resigned.", "Ren beat Aoi, who resigned"},
		{peer.ReasonAbandoned, [2]int{}, "Aoi did not come back in time.", "You were away too long, so Ren won.", "Ren beat Aoi, who left"},
		{peer.ReasonCheat, [2]int{}, "Aoi broke the protocol. The record proves it.", "This side broke the protocol.", "Ren beat Aoi, who cheated"},
	} {
		o := peer.Outcome{Winner: 1, Reason: c.reason, Sets: [2]int{1, 2}, Stages: c.stages}
		if c.stages != [2]int{} {
			o.Settings.Format = game.FormatZ
		}
		for seat, want := range []Result{{"DEFEAT", c.lost, c.summary, ""}, {"VICTORY", c.won, c.summary, ""}} {
			if got := (Narrator{Names: [2]string{"Aoi", "Ren"}}).Result(peer.Result{Outcome: o, Seat: game.Seat(seat)}); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
	nobody := peer.Outcome{Winner: game.Nobody}
	for why, r := range map[string]peer.Result{
		"connection was lost": {Outcome: nobody}, "referee": {Outcome: nobody, Refereed: true}, "cut off": {Outcome: nobody, Cause: peer.CauseAway},
	} {
		if got := (Narrator{}).Result(r); got.Headline != "NO RESULT" || !strings.Contains(got.Reason, why) || got.Summary != "" {
			t.Errorf("without a winner, got %q", got)
		}
	}
	calledOff := peer.Result{Outcome: peer.Outcome{Reason: peer.ReasonResigned}, Club: peer.Club{Rated: true, Why: "aborted"}}
	if got := (Narrator{}).Result(calledOff); got.Headline != "NO RESULT" {
		t.Errorf("for a rated match that never began, got %q", got)
	}
}

func TestATieBreakSaysWhatDecided(t *testing.T) {
	tell := func(v game.View) (Narrator, Result) {
		u := peer.Update{View: v, Players: [2]peer.Identity{{Name: "Aoi"}, {Name: "Ren"}}}
		o := peer.Outcome{Winner: 1, Reason: peer.ReasonPlayed, Settings: peer.Settings{Settings: v.Settings}}
		return Of(&u, "en"), Of(&u, "en").Result(peer.Result{Outcome: o})
	}
	for style, want := range map[draft.Style]string{draft.Ranked: "who did not open it", draft.Alternating: "who did not have the first pick"} {
		_, r := tell(game.View{Settings: game.Settings{Draft: style}, SetNumber: 3, Score: [2]int{7, 7}})
		if want = "Set 3 ends level at 7. It goes to Ren, " + want + "."; r.LastSet != want {
			t.Errorf("got %q, want %q", r.LastSet, want)
		}
	}
	loser := game.Racer{Stage: 3, Correct: 1, Latest: 60, Wrong: 1}
	for want, winner := range map[string]game.Racer{
		"Ren is on the higher stage": {Stage: 4},
		"Ren has more right calls":   {Stage: 3, Correct: 2, Latest: 70},
		"Ren got there first":        {Stage: 3, Correct: 1, Latest: 59, Wrong: 1},
		"Ren has fewer wrong calls":  {Stage: 3, Correct: 1, Latest: 60},
		"as the first seat":          loser,
	} {
		n, r := tell(game.View{Settings: game.Settings{Format: game.FormatZ}, Race: &game.Race{Players: [2]game.Racer{loser, winner}}})
		if line := n.Line(game.Event{Kind: game.EventRanked, Seat: 1}); !strings.Contains(line, want) || r.Reason != line || r.LastSet != "" {
			t.Errorf("the log says %q and the result %q, want %q", line, r, want)
		}
	}
}

func TestLosingByLapsesIsNeverCalledResigning(t *testing.T) {
	players := [2]peer.Identity{{Name: "Aoi"}, {Name: "Ren"}}
	result := peer.Result{Outcome: peer.Outcome{Winner: 1, Reason: peer.ReasonResigned}, Seat: 1, Cause: peer.CauseLapses}
	loser := Of(&peer.Update{Players: players, Lapses: peer.MaxLapses}, "en")
	winner := Of(&peer.Update{Players: players, Result: &result}, "en")
	event := game.Event{Kind: game.EventResigned, Seat: 0}
	for _, said := range []string{
		loser.Line(event), loser.Unanswered(game.View{Winner: 1}).Reason,
		winner.Line(event), winner.Result(result).Reason, winner.Result(result).Summary,
	} {
		if !strings.Contains(said, "time") || strings.Contains(said, "resign") {
			t.Errorf("%q", said)
		}
	}
}

func TestNoticeSaysWhoseTimeRuns(t *testing.T) {
	theirs, ours := time.Unix(100, 0), time.Unix(50, 0)
	for _, c := range []struct {
		peer.Update
		want  string
		until time.Time
	}{
		{peer.Update{Countdown: theirs}, "Reconnecting", theirs},
		{peer.Update{Countdown: theirs, Path: peer.Direct, Lapses: 1}, "not answering", theirs},
		{peer.Update{Countdown: theirs, Paused: true}, "Waiting for the server", theirs},
		{peer.Update{Countdown: theirs, Paused: true, OwnCountdown: ours}, "Get back in time", ours},
		{peer.Update{OwnCountdown: ours}, "Move in time", ours},
		{peer.Update{Lapses: 2}, "Time ran out", time.Time{}},
	} {
		if text, until := Of(&c.Update, "en").Notice(&c.Update); !strings.Contains(text, c.want) || !until.Equal(c.until) {
			t.Errorf("%q until %v, want %q", text, until, c.want)
		}
	}
}

// The published records break every rule.
func TestEveryRuleHasWordsOfItsOwn(t *testing.T) {
	var records []struct{ Rule string }
	file, err := os.ReadFile("../../../peer/testdata/records/verdicts.json")
	if err != nil || json.Unmarshal(file, &records) != nil {
		t.Fatal("cannot read the verdicts:", err)
	}
	ruleOf := map[string]string{}
	for _, record := range records {
		for _, lang := range []string{"en", "ja"} {
			if record.Rule == "" {
				continue
			}
			words := Narrator{Lang: lang}.Cheat(record.Rule)
			if other, taken := ruleOf[words]; taken && other != record.Rule {
				t.Errorf("%s and %s are both %q", other, record.Rule, words)
			}
			ruleOf[words] = record.Rule
		}
	}
	if len(ruleOf) < 2*11 {
		t.Errorf("only %d sentences", len(ruleOf))
	}
}
