package hint_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/logic-highlow/highlow/internal/base/hint"
)

var errNoRoom = errors.New("no such room")

func TestHintLeavesTheErrorAsItIs(t *testing.T) {
	if err := hint.With(errNoRoom, "try again"); !errors.Is(err, errNoRoom) || err.Error() != errNoRoom.Error() {
		t.Errorf("got %v, want %v", err, errNoRoom)
	}
	if err := hint.With(nil, "try again"); err != nil {
		t.Errorf("a hint turned nil into %v", err)
	}
}

func TestOf(t *testing.T) {
	hinted := hint.With(errNoRoom, "ask %s for the code", "Ren")
	for name, c := range map[string]struct {
		err  error
		want string
	}{
		"no error":     {nil, ""},
		"no hint":      {errNoRoom, ""},
		"a hint":       {hinted, "ask Ren for the code"},
		"wrapped":      {fmt.Errorf("join: %w", hinted), "ask Ren for the code"},
		"joined":       {errors.Join(errNoRoom, hinted), "ask Ren for the code"},
		"hinted twice": {hint.With(hinted, "open a room"), "open a room"},
	} {
		if got := hint.Of(c.err); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
