package client

import (
	"cmp"
	"context"
	"errors"

	"github.com/logic-highlow/highlow/internal/base/hint"
)

// mostFailures is how often a slot's players may fail before even a bot that stays gives
// up, since each failure may be a resignation. Two sound matches in a row wipe the count.
const mostFailures = 3

// A slot plays one match at a time.
type slot struct {
	bot    *Bot
	number int // from 0
	config Config

	client   *Client // nil until a player is hired
	fit      context.Context
	dismiss  func()
	failures int // of its players
	sound    int // matches of the present one
}

func (s *slot) run(ctx context.Context, resumes bool) error {
	defer s.letGo()
	for ; resumes || s.number < s.bot.Concurrency && s.bot.claim(); resumes = false {
		if err := s.playToAWinner(ctx); err != nil {
			return err
		}
		if s.bot.seeking.Err() != nil {
			return context.Cause(s.bot.seeking)
		}
	}
	return nil
}

func (s *slot) letGo() {
	if s.client != nil {
		s.dismiss()
	}
	s.client = nil
}

func (s *slot) playToAWinner(ctx context.Context) error {
	for r := (retrier{notify: s.config.Notify}); ; {
		match, err := s.play(ctx)
		if unprinted := s.bot.report(match); unprinted != nil {
			return unprinted
		}
		switch err = cmp.Or(err, context.Cause(ctx)); {
		case errors.Is(err, errUnwanted):
			return context.Cause(s.bot.seeking)
		case ctx.Err() != nil && errors.Is(err, context.Cause(ctx)) && match.File != "":
			return hint.With(err, "the record so far is %s", match.File)
		case err == nil || !s.outlasts(err):
			return err
		}
		if err := r.wait(s.bot.seeking, err); err != nil || match.Decided() {
			return err
		}
	}
}

func (s *slot) play(ctx context.Context) (_ Match, err error) {
	if s.client == nil {
		if s.fit, s.config.Player, s.dismiss, err = s.bot.Hire(ctx); err != nil {
			return Match{}, err
		}
		s.client = newClient(s.config, s.bot.key)
	}
	match, err := s.client.Play(s.fit)
	if err != nil && (s.fit.Err() != nil || s.client.attendant.hasFailed()) {
		s.failures, s.sound = s.failures+1, 0
		s.letGo()
	} else if match.Decided() {
		if s.sound++; s.sound > 1 {
			s.failures = 0
		}
	}
	return match, err
}

func (s *slot) outlasts(err error) bool {
	return s.bot.Stay && s.bot.seeking.Err() == nil && s.failures < mostFailures && !needsOwner(err) && s.isReadable()
}

func (s *slot) isReadable() bool {
	if s.config.Profile == nil {
		return true
	}
	_, err := s.config.Profile.Pending()
	return err == nil
}
