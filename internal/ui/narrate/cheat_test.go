package narrate

import (
	"encoding/json"
	"os"
	"testing"
)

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
