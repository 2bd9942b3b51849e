package datadir

import (
	"os"
	"time"

	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/peer"
)

// A Keeper is a [lifecycle.Store] that files a match's record before it lets the
// match go, so that no crash between the two can lose both.
type Keeper struct {
	Profile   *Profile // without one, it keeps only records
	Records   Records
	Server    string
	RelayOnly bool
	OnRecord  func(file string) // may be nil

	// Of the latest match:
	File  string // its record's
	Ended bool   // it is over, even if its record could not be filed

	origin Origin // of the match in progress; it has no time between matches
}

// Pending implements [lifecycle.Store]. Call it before each match.
func (k *Keeper) Pending() (*lifecycle.Pending, error) {
	server, _ := link.CutLogin(k.Server)
	k.origin = Origin{Server: server, RelayOnly: k.RelayOnly}
	if k.Profile == nil {
		return nil, nil
	}
	pending, err := k.Profile.Pending()
	if pending == nil {
		return nil, err
	}
	pending.Server, _ = link.CutLogin(pending.Server) // the first release kept it as it was typed
	k.origin = pending.Origin
	k.origin.RelayOnly = pending.RelayOnly || k.RelayOnly
	return &lifecycle.Pending{Saved: pending.Saved, Server: pending.Server, RelayOnly: pending.RelayOnly}, nil
}

// Begin implements [peer.Store].
func (k *Keeper) Begin(m peer.Saved) error {
	if k.origin.Began.IsZero() {
		k.origin.Began, k.File, k.Ended = time.Now(), "", false
	}
	if k.Profile == nil {
		return nil
	}
	return k.Profile.Store(k.origin).Begin(m)
}

// Append implements [peer.Store].
func (k *Keeper) Append(data []byte) error {
	if k.Profile == nil {
		return nil
	}
	return k.Profile.Store(k.origin).Append(data)
}

// KeepClocks implements [peer.ClockStore].
func (k *Keeper) KeepClocks(clocks []byte) {
	if k.Profile != nil {
		k.Profile.Store(k.origin).KeepClocks(clocks)
	}
}

// End implements [peer.Store].
func (k *Keeper) End(r peer.Result) error {
	k.Ended = len(r.Record) > 0
	err := k.KeepRecord(r)
	if err == nil && k.Profile != nil {
		err = k.Profile.Store(k.origin).End(r)
	}
	if err != nil {
		return err
	}
	if k.origin.Began = (time.Time{}); k.OnRecord != nil && k.File != "" {
		k.OnRecord(k.File)
	}
	return nil
}

// KeepRecord files the record so far, and leaves the match in progress.
func (k *Keeper) KeepRecord(r peer.Result) (err error) {
	if len(r.Record) > 0 {
		k.File, err = k.Records.Keep(r, k.origin.Began)
	}
	return err
}

// Rescue puts a record that has no other copy among the temporary files, which are
// often on another disk.
func (k *Keeper) Rescue(r peer.Result) {
	dir, err := os.MkdirTemp("", "highlow-")
	if err != nil {
		return
	}
	if spare, err := OpenRecords(dir); err == nil {
		k.File, _ = spare.Keep(r, k.origin.Began) // the first failure is the one to tell
	}
	_ = os.Remove(dir) // if it stayed empty
}
