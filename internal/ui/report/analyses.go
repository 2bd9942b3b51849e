package report

import (
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/parallel"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/play/coach"
	"github.com/logic-highlow/highlow/internal/play/recorded"
)

// FilesIn puts the matches that each folder holds in its place, and drops the rulings beside records.
func FilesIn(paths []string) ([]string, error) {
	files, err := datadir.Find(withoutRulings(paths), datadir.Extension, recorded.UnsignedExtension)
	if len(files) == 0 {
		return nil, hint.With(cmp.Or(err, fmt.Errorf("%s holds no match", paths[0])), "their names end in %s or %s", datadir.Extension, recorded.UnsignedExtension)
	}
	return files, nil
}

// An analysed file has been read and judged, or has an error.
type analysed struct {
	Recorded
	analysis coach.Analysis
	failed   error
}

func analyse(path string) *analysed {
	a := new(analysed)
	if a.Recorded, a.failed = ReadFile(path); a.failed == nil {
		a.analysis, a.failed = coach.Analyze(a.Replayed())
	}
	return a
}

// A Batch is some files for the coach.
type Batch struct {
	Files   []string
	Summary bool   // of each player, in place of each file's analysis
	Player  string // the only one to sum up, if any
	Done    *atomic.Int64
	Warn    func(line string)
}

// Analyses judges the files on every core. Of several, one that cannot be read is left
// out with a warning, and is an error only at the end.
func (p Printer) Analyses(b Batch) (err error) {
	all, failures := newSummaries(), 0
	for a := range parallel.Map(slices.Values(b.Files), filesAhead, analyse) {
		switch b.Done.Add(1); {
		case a.failed != nil && len(b.Files) == 1:
			return a.failed
		case a.failed != nil:
			failures++
			b.Warn(p.leftOut(a.File, a.failed))
		case b.Summary:
			all.offer(p, a)
		default:
			if err := p.analysis(a.Recorded, a.analysis); err != nil {
				return err
			}
		}
	}
	if failures > 0 {
		err = hint.With(fmt.Errorf("%d of %d files were left out", failures, len(b.Files)), `"highlow verify" says more of one`)
	}
	all.finish(p)
	players, unknown := all.sorted(b.Player)
	return cmp.Or(unknown, p.printSummaries(players), err)
}
