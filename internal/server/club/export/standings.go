package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync/atomic"

	"github.com/logic-highlow/highlow/internal/base/parallel"
	"github.com/logic-highlow/highlow/internal/base/textfile"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/play/rating"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/protocol/record"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/server/club/board"
	"github.com/logic-highlow/highlow/internal/server/club/judged"
)

// recordsAhead keeps each core busy while a longer record is awaited.
const recordsAhead = 2

// A Reading is what files come to.
type Reading struct {
	*board.Board
	Faults    []error // of files that are left out, though they should not be
	Copies    int     // files of a match that another file has too
	Undecided int     // matches that count for nobody
}

type found struct {
	*judged.Match
	path string
	err  error
}

// Rate checks every record on every core, counting them in done, and rates each match once.
func (f *Files) Rate(ctx context.Context, done *atomic.Int64) (*Reading, error) {
	all := make([]found, 0, len(f.Records))
	for one := range parallel.Map(slices.Values(f.Records), recordsAhead, func(path string) found {
		m, err := read(path)
		return found{m, path, err}
	}) {
		if done.Add(1); ctx.Err() != nil {
			break
		}
		all = append(all, one)
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	r := new(Reading)
	r.Board = f.tally(r, f.choose(r, all))
	return r, nil
}

func read(path string) (*judged.Match, error) {
	file, err := readRegular(path, record.MaxSize)
	if err != nil {
		return nil, err
	}
	beside, err := readRegular(datadir.RulingBeside(path), ruling.MaxFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return judged.Read(file, beside)
}

func readRegular(path string, limit int64) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a file")
	}
	return textfile.Read(path, limit)
}

// choose returns the best account of each match.
func (f *Files) choose(r *Reading, all []found) map[string]found {
	var listed map[string]bool
	if f.IsExport() {
		listed = map[string]bool{}
		for _, id := range f.manifest.Matches {
			listed[id] = true
		}
	}
	best := map[string]found{}
	for _, m := range all {
		if m.err == nil && f.IsExport() {
			m.err = f.manifest.check(m.Match, listed)
		}
		if m.err != nil {
			r.Faults = append(r.Faults, fmt.Errorf("%s: %w", m.path, m.err))
			continue
		}
		other, known := best[m.ID]
		if known {
			r.Copies++
		}
		if !known || better(m.Match, other.Match) > 0 {
			best[m.ID] = m
		}
	}
	if missing := slices.DeleteFunc(slices.Sorted(maps.Keys(listed)), func(id string) bool { return best[id].Match != nil }); len(missing) > 0 {
		r.Faults = append(r.Faults, fmt.Errorf("%s lists %d matches that have no sound record here, the first being %.64q", ManifestName, len(missing), missing[0]))
	}
	return best
}

// better prefers proof to a ruling's word, and then the account that says more.
func better(a, b *judged.Match) int {
	count := func(is bool) int { return map[bool]int{true: 1}[is] }
	return cmp.Or(count(a.Why == "")-count(b.Why == ""), cmp.Compare(a.Proof, b.Proof),
		count(a.Ruling != nil)-count(b.Ruling != nil), cmp.Compare(a.Length, b.Length), cmp.Compare(timeOf(a), timeOf(b)), cmp.Compare(a.Winner, b.Winner))
}

func timeOf(m *judged.Match) int64 {
	if m.Ruling == nil {
		return 0
	}
	return max(m.Ruling.Time.Unix(), 1)
}

func (m *manifest) check(match *judged.Match, listed map[string]bool) error {
	switch given := match.Ruling; {
	case given == nil:
		return errors.New("it has no ruling beside it")
	case !slices.Contains(m.Referees, identity.Show(given.Under.Key)):
		return errors.New("its pairing and ruling are another server's")
	case !given.Under.Rated:
		return errors.New("its pairing is not rated")
	case !listed[match.ID]:
		return errors.New(ManifestName + " does not list it")
	case match.Why != "":
		return errors.New("it has no result: " + match.Why)
	}
	return nil
}

// tally goes by time, so that a key has the name of its latest match.
func (f *Files) tally(r *Reading, matches map[string]found) *board.Board {
	players := map[string]*board.Player{}
	var results []board.Result
	ofPairing := map[string]string{}
	for _, m := range slices.SortedFunc(maps.Values(matches), func(a, b found) int {
		return cmp.Or(cmp.Compare(timeOf(a.Match), timeOf(b.Match)), cmp.Compare(a.path, b.path))
	}) {
		if m.Why != "" {
			r.Undecided++
			continue
		}
		if m.Ruling != nil {
			slot := fmt.Sprint(m.Ruling.Pairing, " ", m.Ruling.Rematch)
			if first := ofPairing[slot]; first != "" {
				r.Faults = append(r.Faults, fmt.Errorf("%s: its pairing has a result already, in %s", m.path, first))
				continue
			}
			ofPairing[slot] = m.path
		}
		var ids [2]int32
		for seat, who := range m.Players {
			key := identity.Show(who.Key)
			if players[key] == nil {
				players[key] = &board.Player{ID: int32(len(players) + 1), Key: key}
			}
			p := players[key]
			p.Name, p.Bot, ids[seat] = who.Name, p.Bot || who.Bot, p.ID
		}
		results = append(results, board.Result{
			ID: int32(len(results) + 1), Format: m.Format,
			Result: rating.Result{Winner: ids[m.Winner], Loser: ids[m.Winner.Other()], Edge: m.Edge, Time: timeOf(m.Match)},
		})
	}
	if f.IsExport() {
		for _, listed := range f.manifest.Players {
			if p := players[listed.Key]; p != nil {
				p.Name, p.Bot, p.Banned, p.Member = listed.Name, p.Bot || listed.Bot, listed.Banned, listed.Member
			}
		}
	}
	var t board.Tally
	for _, p := range players {
		t.SetPlayer(p)
	}
	for _, result := range results {
		t.SetResult(result)
	}
	return t.Board()
}
