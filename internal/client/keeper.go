package client

import (
	"os"
	"time"

	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/peer"
)

// A keeper is a [lifecycle.Store] that files a match's record before it lets the
// match go, so that no crash between the two can lose both.
type keeper struct {
	Config
	origin datadir.Origin // of the match in progress; it has no time between matches
	file   string         // of the latest match's record
	ended  bool           // that match is over, even if its record could not be filed
}

func (k *keeper) Pending() (*lifecycle.Pending, error) {
	server, _ := link.CutLogin(k.Dial.Server)
	k.origin, k.file, k.ended = datadir.Origin{Server: server, RelayOnly: k.Dial.RelayOnly}, "", false
	if k.Profile == nil {
		return nil, nil
	}
	pending, err := k.Profile.Pending()
	if pending == nil {
		return nil, err
	}
	pending.Server, _ = link.CutLogin(pending.Server) // the first release kept it as it was typed
	k.origin = pending.Origin
	k.origin.RelayOnly = pending.RelayOnly || k.Dial.RelayOnly
	return &lifecycle.Pending{Saved: pending.Saved, Server: pending.Server, RelayOnly: pending.RelayOnly}, nil
}

func (k *keeper) Begin(m peer.Saved) error {
	if k.origin.Began.IsZero() {
		k.origin.Began, k.file, k.ended = time.Now(), "", false
	}
	if k.Profile == nil {
		return nil
	}
	return k.Profile.Store(k.origin).Begin(m)
}

func (k *keeper) Append(data []byte) error {
	if k.Profile == nil {
		return nil
	}
	return k.Profile.Store(k.origin).Append(data)
}

func (k *keeper) KeepClocks(clocks []byte) {
	if k.Profile != nil {
		k.Profile.Store(k.origin).KeepClocks(clocks)
	}
}

func (k *keeper) End(r peer.Result) error {
	k.ended = len(r.Record) > 0
	err := k.keepRecord(r)
	if err == nil && k.Profile != nil {
		err = k.Profile.Store(k.origin).End(r)
	}
	if err != nil {
		return err
	}
	if k.origin.Began = (time.Time{}); k.OnRecord != nil && k.file != "" {
		k.OnRecord(k.file)
	}
	return nil
}

func (k *keeper) keepRecord(r peer.Result) (err error) {
	if len(r.Record) > 0 {
		k.file, err = k.Records.Keep(r, k.origin.Began)
	}
	return err
}

// rescue puts a record that has no other copy among the temporary files, which are
// often on another disk.
func (k *keeper) rescue(r peer.Result) {
	dir, err := os.MkdirTemp("", "highlow-")
	if err != nil {
		return
	}
	if spare, err := datadir.OpenRecords(dir); err == nil {
		k.file, _ = spare.Keep(r, k.origin.Began) // the first failure is the one to tell
	}
	_ = os.Remove(dir) // if it stayed empty
}
