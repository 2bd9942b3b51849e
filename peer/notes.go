package peer

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// emoteGap is the least time between two emotes that a screen shows for a seat.
const emoteGap = time.Second

// sendNote is best effort: nothing that decides a match travels in a note.
func (s *session) sendNote(kind, text string) {
	if !s.handshake.proved() {
		return
	}
	s.handshake.notes[s.seat]++
	note := wire.Note{Number: s.handshake.notes[s.seat], Kind: kind, Text: text}
	s.send(wire.Sign(&note, s.key, s.handshake.scope(s.seat)).Bytes())
}

func (s *session) receiveNote(frame wire.Frame) error {
	opponent := s.seat.Other()
	var note wire.Note
	if err := s.handshake.open(frame, opponent, &note); err != nil {
		return err
	}
	if note.Number <= s.handshake.notes[opponent] {
		return nil
	}
	s.handshake.notes[opponent] = note.Number
	switch note.Kind {
	case wire.Emote:
		_ = s.showEmote(opponent, Emote(note.Text)) // an unknown or hasty one is dropped
	case wire.Rematch:
		s.rematch[opponent] = s.hasRematch()
	case wire.Timeout:
		s.timedOut[opponent] = true
	case wire.Bye:
		s.gotBye = true
	}
	return nil
}

func (s *session) emote(emote Emote) error {
	if err := s.showEmote(s.seat, emote); err != nil {
		return err
	}
	s.sendNote(wire.Emote, string(emote))
	return nil
}

func (s *session) showEmote(seat game.Seat, emote Emote) error {
	if !slices.Contains(Emotes(), emote) {
		return fmt.Errorf("unknown emote %.20q", emote)
	}
	if s.timing.now.Before(s.timing.emoted[seat].Add(emoteGap)) {
		return errors.New("one emote a second is enough")
	}
	s.timing.emoted[seat] = s.timing.now
	s.screen.emotes[seat] = emote
	return nil
}

func (s *session) hasRematch() bool {
	return s.result != nil && (s.result.Reason == ReasonPlayed || s.result.Reason == ReasonResigned) && s.result.Club.Tournament == ""
}

func (s *session) offerRematch() error {
	switch {
	case !s.hasRematch():
		return errors.New("only a match that was played out or resigned, outside a tournament, has a rematch")
	case !s.handshake.proved():
		return errors.New("the opponent is gone")
	case !s.rematch[s.seat]:
		s.rematch[s.seat] = true
		s.sendNote(wire.Rematch, "")
	}
	return nil
}
