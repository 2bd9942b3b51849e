// Package export writes a club as files that anybody can check, and works out
// standings from those, or from any records.
package export

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/textfile"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/server/club/store"
)

const (
	// ManifestName is that of the file that makes a folder of records an export.
	ManifestName = "club.json"
	version      = 1
	maxManifest  = 256 << 20 // for three million matches
)

// A manifest has what the records cannot say. It is the host's word.
type manifest struct {
	Version  int      `json:"highlow_export"`
	Name     string   `json:"name"`
	Referees []string `json:"referees"` // the keys that the server has had
	Players  []player `json:"players"`
	Matches  []string `json:"matches"` // all that count
}

type player struct {
	Key    string `json:"key"`
	Name   string `json:"name"`
	Bot    bool   `json:"bot"`
	Banned bool   `json:"banned,omitzero"`
	Member bool   `json:"member,omitzero"`
}

// Write gives put each result that counts, as a record and its ruling, and last the
// manifest. It returns how many there were.
func Write(ctx context.Context, db *store.DB, put func(name string, content []byte) error) (int, error) {
	m := manifest{Version: version, Referees: []string{}, Players: []player{}, Matches: []string{}}
	err := db.Export(ctx, func(club *store.Changes) {
		m.Name = club.Name
		played := map[int32]bool{}
		for _, r := range club.Results {
			played[r.Winner], played[r.Loser] = played[r.Winner] || !r.Void, played[r.Loser] || !r.Void
		}
		for _, p := range club.Players {
			if played[p.ID] {
				m.Players = append(m.Players, player{p.Key, p.Name, p.Bot, p.Banned, p.Member})
			}
		}
		slices.SortFunc(m.Players, func(a, b player) int { return cmp.Compare(a.Key, b.Key) })
	}, func(match string, kept store.Kept) error {
		record, err := kept.Record()
		pairing, unread := ruling.PairingIn(kept.Ruling)
		if err := cmp.Or(err, unread); err != nil || filepath.Base(match) != match {
			return fmt.Errorf("match %.64q is damaged: %w", match, err)
		}
		if key := identity.Show(pairing.Key); !slices.Contains(m.Referees, key) {
			m.Referees = append(m.Referees, key)
		}
		m.Matches = append(m.Matches, match)
		return cmp.Or(put(match+datadir.Extension, record), put(match+datadir.RulingExtension, kept.Ruling))
	})
	if err != nil {
		return 0, err
	}
	text, err := json.MarshalIndent(m, "", " ")
	return len(m.Matches), cmp.Or(err, put(ManifestName, append(text, '\n')))
}

// WriteDir makes a folder, which must be new or empty.
func WriteDir(ctx context.Context, db *store.DB, dir string) (int, error) {
	if err := cmp.Or(datadir.CheckEmpty(dir), os.MkdirAll(dir, 0o755)); err != nil {
		return 0, err
	}
	return Write(ctx, db, func(name string, content []byte) error { return os.WriteFile(filepath.Join(dir, name), content, 0o644) })
}

func readManifest(path string) (*manifest, error) {
	text, err := textfile.Read(path, maxManifest)
	if err != nil {
		return nil, err
	}
	var m manifest
	switch err = json.Unmarshal(textfile.Plain(text), &m); {
	case m.Version > version:
		return nil, hint.With(fmt.Errorf("%s is from a newer highlow", path), "upgrade to read it")
	case err != nil || m.Version != version:
		return nil, hint.With(fmt.Errorf("%s is damaged: %w", path, cmp.Or(err, errors.New("it names no version"))),
			"export again; or move it away, to rate the records as they are")
	}
	return &m, nil
}
