package datadir

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/logic-highlow/highlow/internal/base/textfile"
	"github.com/logic-highlow/highlow/internal/protocol/record"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/peer"
)

// A note in the folder unsent has a record's name, and says that its club may lack it.
// It is this header, and a [peer.Unsent] as JSON.
var unsentFormat = format{"unsent", 1}

const (
	unsentDir       = "unsent"
	unsentExtension = ".unsent"
)

// An Unsent is a rated result that no referee has acknowledged.
type Unsent struct {
	peer.Unsent
	Path string `json:"-"` // of its record

	note string
}

func (r Records) noteUnsent(path string, unsent peer.Unsent) error {
	note := filepath.Join(r.dir, unsentDir, filepath.Base(path)+unsentExtension)
	text, err := json.Marshal(unsent)
	return cmp.Or(err, os.MkdirAll(filepath.Dir(note), dirMode), replaceFile(note, append(append(unsentFormat.header(), text...), '\n')))
}

// Unsent returns those that are waiting, oldest first. It passes over a note that it cannot read.
func (r Records) Unsent() (all []Unsent) {
	entries, _ := os.ReadDir(filepath.Join(r.dir, unsentDir)) // there is seldom such a folder
	for _, entry := range entries {
		name, isNote := strings.CutSuffix(entry.Name(), unsentExtension)
		u := Unsent{Path: filepath.Join(r.dir, name), note: filepath.Join(r.dir, unsentDir, entry.Name())}
		text, _ := textfile.Read(u.note, ruling.MaxFile)
		if body, err := unsentFormat.body(append(textfile.Plain(text), '\n')); isNote && err == nil && json.Unmarshal(body, &u) == nil {
			all = append(all, u)
		}
	}
	return all
}

// Record reads the result's.
func (u Unsent) Record() ([]byte, error) { return textfile.Read(u.Path, record.MaxSize) }

// Done stops waiting, and keeps the ruling that the club gave, if any.
func (u Unsent) Done(rulingFile []byte) {
	if rulingFile == nil || replaceFile(RulingBeside(u.Path), rulingFile) == nil {
		_ = os.Remove(u.note) // or it is sent again, which does no harm
	}
}
