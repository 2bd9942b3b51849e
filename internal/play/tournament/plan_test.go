package tournament

import (
	"errors"
	"strings"
	"testing"
)

func TestAPlanGetsItsDefaults(t *testing.T) {
	got, err := Plan{Created: 1000, Starts: 940}.Checked()
	if want := (Plan{System: Swiss, Field: All, Final: 1, Created: 1000, Starts: 940, NoShow: 60}); got != want || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAnImpossiblePlanIsRefused(t *testing.T) {
	for want, plan := range map[string]Plan{
		`invalid: the system must be swiss, round-robin or knockout, not "ladder"`: {System: "ladder"},

		"invalid: the field must":                    {Field: "cats"},
		"invalid: only a Swiss":                      {System: RoundRobin, Rounds: 3},
		"invalid: a Swiss has 1 to 20 rounds, not -": {Rounds: -1},
		"invalid: a Swiss has 1 to 20 rounds, not 2": {Rounds: 21},
		"invalid: only a knockout":                   {Final: 2},
		"invalid: a final takes":                     {System: Knockout, Final: 5},
		"invalid: the break":                         {Break: 601},
		"invalid: the wait for a no-show":            {NoShow: 9},
		"invalid: the start is more than 30 days":    {Created: 1000, Starts: 1001 + MaxAhead},
		"past: the start is in the past":             {Created: 1000, Starts: 939},
	} {
		var refusal Refusal
		if _, err := plan.Checked(); !errors.As(err, &refusal) || !strings.HasPrefix(refusal.Why+": "+refusal.Text, want) {
			t.Errorf("%+v gets %#v, not %s", plan, err, want)
		}
	}
}
