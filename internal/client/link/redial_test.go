package link

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

// endOf returns why a new machine ends on that event.
func endOf(t *testing.T, event Event) error {
	s := start(t, Config{})
	s.on(SocketOpened{}, join)
	effects := s.machine.Step(s.now, event)
	return effects[len(effects)-1].(Ended).Err
}

func TestRedialWaitsOnlyForAnOutage(t *testing.T) {
	down := endOf(t, SocketClosed{errors.New("refused")})
	for name, c := range map[string]struct {
		err         error
		patience    time.Duration
		least, most int // tries
	}{
		"a first try":   {down, 0, 1, 1},
		"down":          {down, ResumePatience, 19, 37},
		"shutting down": {endOf(t, SocketMessage{[]byte(`{"type":"error","code":"shutting_down"}`)}), ResumePatience, 19, 37},
		"refused":       {endOf(t, SocketMessage{[]byte(`{"type":"error","code":"bad_ticket"}`)}), Forever, 1, 1},
	} {
		synctest.Test(t, func(t *testing.T) {
			tries, told := 0, 0
			_, err := Redial(t.Context(), c.patience, func() (any, error) { tries++; return nil, c.err }, func(error) { told++ })
			if !errors.Is(err, c.err) || tries < c.least || tries > c.most || told != min(tries-1, 1) {
				t.Errorf("%s: %v after %d tries, told %d times", name, err, tries, told)
			}
		})
	}
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		if _, err := Redial(ctx, Forever, func() (any, error) { return nil, down }, nil); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a cancelled wait ended with %v", err)
		}
	})
}
