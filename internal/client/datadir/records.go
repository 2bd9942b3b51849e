package datadir

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/play/recorded"
	"github.com/logic-highlow/highlow/peer"
)

// Extension ends the name of every record.
const Extension = ".hlr"

// RulingExtension takes its place in the name of a record's ruling.
const RulingExtension = ".ruling"

// RulingBeside returns the path of the ruling that goes with a record.
func RulingBeside(record string) string {
	return strings.TrimSuffix(record, Extension) + RulingExtension
}

// Records is a directory of records, which any number of processes may share.
type Records struct{ dir string }

// RecordsIn returns where a data directory has its records.
func RecordsIn(dataDir string) string { return filepath.Join(dataDir, "records") }

// OpenRecords makes dir if need be, and checks that it can be written to, so
// that nobody finds out only after a match.
func OpenRecords(dir string) (Records, error) {
	if err := os.MkdirAll(dir, dirMode); err != nil {
		return Records{}, unwritable(err)
	}
	probe, err := os.CreateTemp(dir, ".writing-*")
	if err != nil {
		return Records{}, unwritable(err)
	}
	_, err = probe.Write([]byte{0}) // a full disk still takes an empty file
	return Records{dir}, unwritable(cmp.Or(err, probe.Close(), os.Remove(probe.Name())))
}

// Dir returns the directory's path.
func (r Records) Dir() string { return r.dir }

// Keep writes a result's record, with any ruling, and returns its path. The record of
// a resumed match replaces the shorter one from before.
func (r Records) Keep(result peer.Result, began time.Time) (string, error) {
	path := r.pathOf(began, result.Match, result.Seat, Extension)
	err := replaceFile(path, result.Record)
	if err == nil && result.Ruling != nil {
		err = replaceFile(RulingBeside(path), result.Ruling)
	}
	if err == nil && result.Unsent != (peer.Unsent{}) {
		err = r.noteUnsent(path, result.Unsent)
	}
	if err != nil {
		return "", unwritable(err)
	}
	return path, nil
}

// KeepUnsigned writes a practice match's file, in place of any from earlier in that match.
func (r Records) KeepUnsigned(file []byte, seat game.Seat, began time.Time) (string, error) {
	path := r.pathOf(began, fmt.Sprintf("practice%06d", began.Nanosecond()/1000), seat, recorded.UnsignedExtension)
	if err := replaceFile(path, file); err != nil {
		return "", unwritable(err)
	}
	return path, nil
}

const dateInName = "2006-01-02-150405"

func (r Records) pathOf(began time.Time, match string, seat game.Seat, extension string) string {
	return filepath.Join(r.dir, fmt.Sprintf("%s-%.16s-seat%d%s", began.Format(dateInName), match, seat, extension))
}

// A Kept is what a file's name says of its match.
type Kept struct {
	Path  string
	Began time.Time
	Seat  game.Seat // of the player who kept it
}

var keptName = regexp.MustCompile(`^([\d-]{17})-\w+-seat[01]\.hl[ru]$`)

var seatOne = regexp.MustCompile(`-seat1\b`)

// SeatInName returns the seat whose record a file's name says it is, here or from a browser, or else 0.
func SeatInName(path string) game.Seat {
	if seatOne.MatchString(filepath.Base(path)) {
		return 1
	}
	return 0
}

// keptAt reports whether a file still has the name that it was kept under.
func keptAt(path string) (Kept, bool) {
	found := keptName.FindStringSubmatch(filepath.Base(path))
	if found == nil {
		return Kept{}, false
	}
	began, err := time.ParseInLocation(dateInName, found[1], time.Local)
	return Kept{path, began, SeatInName(path)}, err == nil
}

// KeptIn returns the matches in a directory, the oldest first. One that is missing has none.
func KeptIn(dir string) (all []Kept, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, hint.With(fmt.Errorf("cannot read the records: %w", err), "name their directory with --records")
	}
	for _, entry := range entries {
		if kept, ok := keptAt(filepath.Join(dir, entry.Name())); ok {
			all = append(all, kept)
		}
	}
	return all, nil
}

func unwritable(err error) error {
	if err == nil {
		return nil
	}
	return hint.With(fmt.Errorf("cannot keep records: %w", err), "make room, or name a directory that you can write to with --records")
}

// CheckEmpty refuses a folder for an export unless it is new or empty: what was left there
// could be taken for results.
func CheckEmpty(dir string) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return hint.With(fmt.Errorf("%s is not empty", dir), "name a new folder")
	}
	return nil
}
