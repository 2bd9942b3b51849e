package main

import (
	"encoding"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
)

// A value is a flag that is checked as it is read, so that a refusal names it.
type value struct {
	kind string // stands for the value in help
	text string
	set  func(string) error
}

func (v *value) Type() string   { return v.kind }
func (v *value) String() string { return v.text }

func (v *value) Set(text string) error {
	v.text = text
	return v.set(text)
}

// checkedValue takes any text that check accepts.
func checkedValue(kind string, target *string, check func(string) error) pflag.Value {
	return &value{kind, *target, func(text string) error {
		*target = text
		return check(text)
	}}
}

func oneOfValue[T ~string](kind string, target *T, choices ...T) pflag.Value {
	return &value{kind, string(*target), func(text string) error {
		if *target = T(strings.ToLower(text)); !slices.Contains(choices, *target) {
			return fmt.Errorf("want one of %s", strings.Trim(strings.ReplaceAll(fmt.Sprint(choices), " ", ", "), "[]"))
		}
		return nil
	}}
}

type named interface {
	fmt.Stringer
	encoding.TextUnmarshaler
}

func namedValue(kind string, target named) pflag.Value {
	return &value{kind, target.String(), func(text string) error { return target.UnmarshalText([]byte(text)) }}
}

func formatValue(target *game.Format) pflag.Value {
	return &value{"FORMAT", target.String(), func(text string) error {
		if target.UnmarshalText([]byte(strings.ToLower(text))) != nil {
			return errors.New("the formats are sets and z")
		}
		return nil
	}}
}

func countValue(target *int, least, most int) pflag.Value {
	return &value{"N", strconv.Itoa(*target), func(text string) (err error) {
		if *target, err = strconv.Atoi(text); err != nil || *target < least || *target > most {
			return fmt.Errorf("want a whole number from %d to %d", least, most)
		}
		return nil
	}}
}

func pauseValue(target *time.Duration) pflag.Value {
	return &value{"DURATION", "", func(text string) error {
		var ok bool
		if *target, ok = parseDuration(text); !ok {
			return errors.New("want a time of up to 1h, such as 500ms or 2s")
		}
		return nil
	}}
}

func clockValue(target *peer.Clock) pflag.Value {
	return &value{"CLOCK", fmt.Sprintf("%ds", *target), func(text string) error {
		d, ok := parseDuration(text)
		switch {
		case strings.EqualFold(text, "off"):
			*target = peer.NoClock
		case ok && d > 0 && d%time.Second == 0:
			*target = peer.Clock(d / time.Second)
		default:
			return errors.New("want off, or whole seconds from 1s to 1h, such as 45 or 2m")
		}
		return nil
	}}
}

// parseDuration reads a time of up to an hour. A plain number is seconds.
func parseDuration(text string) (time.Duration, bool) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	d, err := time.ParseDuration(text)
	return d, err == nil && d >= 0 && d <= time.Hour
}
