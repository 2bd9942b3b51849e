package datadir

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/logic-highlow/highlow/internal/base/hint"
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
	name := fmt.Sprintf("%s-%.16s-seat%d%s", began.Format("2006-01-02-150405"), result.Match, result.Seat, Extension)
	path := filepath.Join(r.dir, name)
	err := replaceFile(path, result.Record)
	if err == nil && result.Ruling != nil {
		err = replaceFile(RulingBeside(path), result.Ruling)
	}
	if err != nil {
		return "", unwritable(err)
	}
	return path, nil
}

func unwritable(err error) error {
	if err == nil {
		return nil
	}
	return hint.With(fmt.Errorf("cannot keep records: %w", err), "make room, or name a directory that you can write to with --records")
}
