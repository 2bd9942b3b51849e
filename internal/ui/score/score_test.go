package score

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/logic-highlow/highlow/internal/quiz/sheet"
)

func TestEncodedFilesKeepTheirNames(t *testing.T) {
	for _, c := range []struct{ encoding, named, name, warning string }{
		{sheet.ShiftJIS, "", "髙橋 ソ①", ""},
		{sheet.UTF16LE, "", "𠮷田", ""},
		{sheet.UTF16BE, "", "𠮷田", ""},
		{sheet.Western, "", "Renée", "Windows-1252"},
		{sheet.Western, "", "Sam’s Team", "Windows-1252"},
		{sheet.ShiftJIS, "", "A組", "Shift_JIS"},
		{sheet.ShiftJIS, "CP932", "Team青", ""},
		{"euc-kr", "korean", "민수", ""},
	} {
		e, _ := htmlindex.Get(c.encoding)
		file, err := e.NewEncoder().String("player,result\r\n" + c.name + ",correct\r\n")
		if err != nil {
			t.Fatal(err)
		}
		warned := ""
		job := Job{Log: Stdin, Stdin: strings.NewReader(file), Warn: func(line string) { warned += line }}
		job.Encoding, _ = ParseEncoding(c.named)
		b, err := job.Board()
		if err != nil || !b.Has(c.name) || !strings.Contains(warned, c.warning) || (warned == "") != (c.warning == "") {
			t.Errorf("%s: the name is lost, or %v; warned: %q", c.name, err, warned)
		}
	}
}

// unreadable is a file of which only the size can be known.
type unreadable struct{ fs.File }

func (unreadable) Read([]byte) (int, error) { return 0, errors.New("it was read") }

func TestATooLargeFileIsRefusedUnread(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "sparse.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if err := file.Truncate(maxFileBytes + 1); err != nil {
		t.Fatal(err)
	}
	if _, err := (Job{Log: Stdin, Stdin: unreadable{file}}).Board(); err == nil || !strings.Contains(err.Error(), "larger than 256 MiB") {
		t.Errorf("got %v", err)
	}
}
