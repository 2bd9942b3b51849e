package lifecycle

import (
	"bytes"

	"github.com/logic-highlow/highlow/peer"
)

// A Store keeps the match in progress, and the records of those that end.
type Store interface {
	peer.ClockStore
	// Pending returns the match that was begun and not ended, or nil.
	Pending() (*Pending, error)
}

// A Pending match is a saved one, with where and how it was being played.
type Pending struct {
	Saved     peer.Saved
	Server    string
	RelayOnly bool // holds for the whole match
}

// GiveUp ends a saved match that will not go on, and keeps what it came to.
func GiveUp(store peer.Store, saved peer.Saved) error {
	result := peer.Result{Seat: saved.Pairing.Seat}
	if report, _ := peer.Verify(bytes.NewReader(saved.Record)); report.Match != "" { // a damaged record names no match
		result.Outcome, result.Record = report.Outcome, saved.Record
	}
	return store.End(result)
}

// A trackedStore knows how far [peer.Play] came.
type trackedStore struct {
	Store
	begun, open bool
}

func (s *trackedStore) Begin(m peer.Saved) error {
	err := s.Store.Begin(m)
	s.begun, s.open = s.begun || err == nil, err == nil
	return err
}

func (s *trackedStore) End(r peer.Result) error {
	err := s.Store.End(r)
	s.open = err != nil
	return err
}

type noStore struct{}

func (noStore) Begin(peer.Saved) error     { return nil }
func (noStore) Append([]byte) error        { return nil }
func (noStore) KeepClocks([]byte)          {}
func (noStore) End(peer.Result) error      { return nil }
func (noStore) Pending() (*Pending, error) { return nil, nil }
