package bot

import (
	"crypto/ed25519"

	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/peer"
)

// A Store keeps a player's key, its match in progress and its records in a directory,
// as "highlow bot --data-dir" does. It serves one match at a time.
type Store struct{ keeper datadir.Keeper }

var _ peer.ClockStore = (*Store)(nil)

// OpenStore locks dir, which it makes with a fresh key on first use. The server is the
// address that will be dialled, and is noted with each match.
func OpenStore(dir, server string) (*Store, error) {
	profile, err := datadir.OpenProfile(dir)
	if err != nil {
		return nil, err
	}
	s := &Store{datadir.Keeper{Profile: profile, Server: server}}
	if s.keeper.Records, err = datadir.OpenRecords(datadir.RecordsIn(dir)); err == nil {
		_, err = s.Saved()
	}
	if err != nil {
		_ = s.Close()
		return nil, err
	}
	return s, nil
}

// Key returns the player's identity, to dial and to play with.
func (s *Store) Key() ed25519.PrivateKey { return s.keeper.Profile.Key() }

// Saved returns the match in progress, or nil. To go on with it, dial with its
// pairing's ticket, and give it to [peer.Play] as Resume.
func (s *Store) Saved() (*peer.Saved, error) {
	pending, err := s.keeper.Pending()
	if pending == nil {
		return nil, err
	}
	return &pending.Saved, nil
}

// GiveUp ends the match in progress, if any, and keeps its record so far. It is for one
// whose ticket the server no longer takes.
func (s *Store) GiveUp() error {
	saved, err := s.Saved()
	if saved == nil {
		return err
	}
	return lifecycle.GiveUp(s, *saved)
}

// Record returns the path of the record of the match that has just ended, or "".
func (s *Store) Record() string { return s.keeper.File }

// Begin implements [peer.Store].
func (s *Store) Begin(m peer.Saved) error { return s.keeper.Begin(m) }

// Append implements [peer.Store].
func (s *Store) Append(data []byte) error { return s.keeper.Append(data) }

// KeepClocks implements [peer.ClockStore].
func (s *Store) KeepClocks(clocks []byte) { s.keeper.KeepClocks(clocks) }

// End implements [peer.Store]. It files the record before it lets the match go.
func (s *Store) End(r peer.Result) error { return s.keeper.End(r) }

// Close releases the directory. A match in progress stays in it.
func (s *Store) Close() error { return s.keeper.Profile.Close() }
