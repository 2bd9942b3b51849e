package loadtest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
)

// Each side of a pairing sends as much as a browser does to open a channel: a
// description, and then its candidates.
var signals = []link.Message{filler("sdp", 600), filler("candidate", 150), filler("candidate", 151), filler("candidate", 152), filler("candidate", 153)}

func filler(field string, size int) link.Message {
	data := fmt.Appendf(nil, `{"type":"load",%q:%q}`, field, strings.Repeat("x", size))
	return link.Message{Type: link.TypeSignal, Data: data}
}

// wait leaves a client alone in a room until ctx ends.
func (t *test) wait(ctx context.Context, stage *Stage) error {
	start := time.Now()
	s, err := t.join(ctx, link.NewRoomCode(), link.TypeWaiting)
	if err != nil {
		return err
	}
	stage.time(stepJoin, time.Since(start))
	t.waiters.Go(func() {
		defer s.cut()
		_ = s.conn.SetReadDeadline(time.Time{})
		if _, err := s.await(link.TypeError); ctx.Err() == nil {
			t.failures.add(explain(err))
			stage.drop()
		}
	})
	return nil
}

// pair takes two clients through all that a direct match asks of the server.
func (t *test) pair(ctx context.Context, room string, stage *Stage) error {
	start := time.Now()
	opener, err := t.join(ctx, room, link.TypeWaiting)
	if err != nil {
		return err
	}
	defer opener.leave()
	opened := time.Now()
	joiner, err := t.join(ctx, room, link.TypePaired)
	if err != nil {
		return err
	}
	defer joiner.leave()
	if _, err := opener.hear(link.TypePaired); err != nil {
		return err
	}
	paired := time.Now()
	if err := signal(opener, joiner); err != nil {
		return err
	}
	if err := signal(joiner, opener); err != nil {
		return err
	}
	stage.time(stepJoin, opened.Sub(start))
	stage.time(stepPair, paired.Sub(opened))
	stage.time(stepSignal, time.Since(paired))
	return nil
}

func signal(from, to *client) error {
	for _, m := range signals {
		from.say(m.Encode())
	}
	for _, sent := range signals {
		heard, err := to.hear(link.TypeSignal)
		if errors.Is(err, errLeft) { // the sender was told why
			_, err = from.hear(link.TypeError)
		}
		if err != nil {
			return err
		}
		if !bytes.Equal(heard.Data, sent.Data) {
			return fmt.Errorf("%w: a signal was changed, or overtaken", errGarbled)
		}
	}
	return nil
}
