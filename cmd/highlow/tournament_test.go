package main

import (
	"testing"
	"time"
)

func TestAStartIsReadInTheOrganisersZone(t *testing.T) {
	now := time.Date(2027, 1, 30, 23, 0, 0, 0, time.FixedZone("JST", 9*3600))
	for text, want := range map[string]string{
		"10m": "2027-01-30T14:10:00Z", "23:30": "2027-01-30T14:30:00Z", "9:05": "2027-01-30T00:05:00Z",
		"2027-01-31 19:30": "2027-01-31T10:30:00Z", "2027-01-31T19:30:00Z": "2027-01-31T19:30:00Z",
	} {
		if got, err := parseStart(text, now); err != nil || got.UTC().Format(time.RFC3339) != want {
			t.Errorf("%s is %v: %v", text, got, err)
		}
	}
}
