package main

import (
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

// Any text in any flag's variable is taken, or refused briefly, and by the variable.
func FuzzVariable(f *testing.F) {
	texts := []string{`"~/x"`, "$env:HOME/x", "Yes", "\ufeff“:9090”\r", "10.0.0.0/8, ::1", "49152-50151", "19:30", "1m30s", "http://aoi:secret@a.example/#K7QD", "3,5"}
	for i, text := range texts {
		f.Add(uint8(i), text)
	}
	f.Fuzz(func(t *testing.T, command uint8, text string) {
		text = strings.ReplaceAll(text, "\x00", "") // no variable has one
		all := withDescendants(rootCommand())
		all[int(command)%len(all)].Flags().VisitAll(func(flag *pflag.Flag) {
			alone := pflag.NewFlagSet("", pflag.ContinueOnError)
			alone.AddFlag(flag)
			t.Setenv(variableOf(flag), text)
			err := readEnvironment(alone)
			if err == nil {
				err = resolvePaths(alone)
			}
			if err != nil && (!strings.Contains(err.Error(), variableOf(flag)) || len(err.Error()) > 4<<10) {
				t.Errorf("%s: %.300q", variableOf(flag), err)
			}
		})
	})
}
