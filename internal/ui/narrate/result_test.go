package narrate

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
)

func TestAResultIsToldToEachSeat(t *testing.T) {
	const ranOut = "The decks ran out, so the higher stage wins."
	level := Narrator{}.say("result.sameStage")
	for _, c := range []struct {
		reason             peer.Reason
		stages             [2]int
		won, lost, summary string
	}{
		{peer.ReasonPlayed, [2]int{}, "You won the match.", "Ren won the match.", "Ren beat Aoi 2-1"},
		{peer.ReasonPlayed, [2]int{3, 5}, "You won the match.", "Ren won the match.", "Ren beat Aoi, stage 5 to 3"},
		{peer.ReasonPlayed, [2]int{3, 4}, ranOut, ranOut, "Ren beat Aoi, stage 4 to 3, by ranking"},
		{peer.ReasonPlayed, [2]int{4, 4}, level, level, "Ren beat Aoi, stage 4 to 4, by ranking"},
		{peer.ReasonResigned, [2]int{2, 2}, "Aoi resigned.", "You resigned.", "Ren beat Aoi, who resigned"},
		{peer.ReasonAbandoned, [2]int{}, "Aoi did not come back in time.", "Ren won the match.", "Ren beat Aoi, who left"},
		{peer.ReasonCheat, [2]int{}, "Aoi broke the protocol. The record proves it.", "This side broke the protocol.", "Ren beat Aoi, who cheated"},
	} {
		o := peer.Outcome{Winner: 1, Reason: c.reason, Sets: [2]int{1, 2}, Stages: c.stages}
		if c.stages != [2]int{} {
			o.Settings.Format = game.FormatZ
		}
		for seat, want := range []Result{{"DEFEAT", c.lost, c.summary}, {"VICTORY", c.won, c.summary}} {
			if got := (Narrator{Names: [2]string{"Aoi", "Ren"}}).Result(o, game.Seat(seat)); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
	if got := (Narrator{}).Result(peer.Outcome{Winner: game.Nobody}, 0); got.Headline != "NO RESULT" || got.Summary != "" {
		t.Errorf("without a winner, got %q", got)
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
