package datadir

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/textfile"
	"github.com/logic-highlow/highlow/peer"
)

// A match file is this header, a line of JSON, and then the growing record.
var matchFormat = format{"match", 1}

const (
	maxMatchFile  = 2 << 20 // twice the largest record
	maxClocksFile = 8 << 10
	// clocksSuffix names the file beside it, which holds [peer.Saved.Clocks] as they are.
	clocksSuffix = ".clocks"
)

// An Origin is where, when and how a match began.
type Origin struct {
	Server string    `json:"server"`
	Began  time.Time `json:"began"`
	// RelayOnly holds for the whole match, whatever a later command says.
	RelayOnly bool `json:"relay_only,omitzero"`
}

// A Pending match is one that a profile has begun and not ended.
type Pending struct {
	Origin
	Saved peer.Saved `json:"saved"`
}

// MatchFile returns the path at which the match in progress is kept.
func (p *Profile) MatchFile() string {
	if p.slot == 0 {
		return filepath.Join(p.dir, "match")
	}
	return filepath.Join(p.dir, fmt.Sprint("match.", p.slot+1))
}

// MaxSlots is how many matches a profile can have in progress.
const MaxSlots = 64

// Slot returns the profile with another of its matches, from 0. Only the original is to be closed.
func (p *Profile) Slot(n int) *Profile { return &Profile{dir: p.dir, key: p.key, slot: n} }

// BusySlots returns those that have a match in progress.
func (p *Profile) BusySlots() (busy []int) {
	for n := range MaxSlots {
		if _, err := os.Stat(p.Slot(n).MatchFile()); err == nil {
			busy = append(busy, n)
		}
	}
	return busy
}

// Pending returns the match in progress, or nil if there is none.
func (p *Profile) Pending() (*Pending, error) {
	keepPrivate(p.MatchFile())
	data, err := textfile.Read(p.MatchFile(), maxMatchFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var pending *Pending
	if err == nil {
		pending, err = decodeMatch(data)
	}
	if err != nil {
		return nil, hint.With(fmt.Errorf("cannot read the match in progress: %w", err), "delete %s to give it up", p.MatchFile())
	}
	pending.Saved.Clocks, _ = textfile.Read(p.MatchFile()+clocksSuffix, maxClocksFile) // a match goes on without
	return pending, nil
}

func encodeMatch(m Pending) ([]byte, error) {
	record := m.Saved.Record
	m.Saved.Record = nil
	line, err := json.Marshal(m)
	return fmt.Appendf(matchFormat.header(), "%s\n%s", line, record), err
}

func decodeMatch(data []byte) (*Pending, error) {
	body, err := matchFormat.body(data)
	if err != nil {
		return nil, err
	}
	var m Pending
	line, record, whole := bytes.Cut(body, []byte("\n"))
	if !whole || json.Unmarshal(line, &m) != nil || m.Saved.Pairing.Ticket == "" {
		return nil, errors.New("it is damaged")
	}
	m.Saved.Record = record
	return &m, nil
}

// A Store is a [peer.ClockStore] in a profile's match file.
type Store struct {
	path   string
	origin Origin
}

// Store returns the store for a match from origin. It touches no file yet.
func (p *Profile) Store(origin Origin) *Store { return &Store{p.MatchFile(), origin} }

// Begin replaces the file rather than truncating it, so that a crash while it
// drops a torn tail cannot lose a message that was sent.
func (s *Store) Begin(m peer.Saved) error {
	data, err := encodeMatch(Pending{s.origin, m})
	if err != nil {
		return err
	}
	return s.unsaved(replaceFile(s.path, data))
}

// Append implements [peer.Store].
func (s *Store) Append(data []byte) error {
	file, err := os.OpenFile(s.path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return s.unsaved(err)
	}
	defer func() { _ = file.Close() }() // the sync has told all that it could
	return s.unsaved(writeDurably(file, data))
}

// KeepClocks writes in place. To empty or rename the file first would make some file
// systems wait for the disk, and clocks that are lost or torn only count as unknown.
func (s *Store) KeepClocks(clocks []byte) {
	file, err := os.OpenFile(s.path+clocksSuffix, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return
	}
	n, _ := file.Write(clocks)
	_, _ = file.Truncate(int64(n)), file.Close()
}

func (s *Store) unsaved(err error) error {
	return hint.With(err, "see that %s has room and can be written to, then run the same command again", filepath.Dir(s.path))
}

// End drops the match and its secret. Keep the record first.
func (s *Store) End(peer.Result) error {
	if err := os.Remove(s.path); err != nil {
		return err
	}
	_ = os.Remove(s.path + clocksSuffix) // they name their match, so they mislead no other
	return syncDir(filepath.Dir(s.path))
}
