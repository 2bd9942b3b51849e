package report

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/play/recorded"
	"github.com/logic-highlow/highlow/peer"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// A Verified is the judgement of one file.
type Verified struct {
	File string `json:"file"`
	peer.Report
	err    error // why the file could not be read as a record
	ruling *ruled
}

// A Recorded match is a verified file with its steps.
type Recorded struct {
	Verified
	Steps    []peer.Step `json:"steps"`
	scripted int
}

// Replayed returns the match as the coach takes it.
func (r Recorded) Replayed() recorded.Match {
	return recorded.Match{Report: r.Report, Steps: r.Steps, Scripted: r.scripted}
}

// VerifyFile judges a file. One that cannot be read counts as corrupt.
func VerifyFile(path string) Verified { return judge(path, recorded.Verify) }

// ReadFile returns the match in a file that is neither corrupt nor unsupported. If the
// record has no winner, it goes by the ruling beside it.
func ReadFile(path string) (Recorded, error) {
	r := Recorded{Steps: []peer.Step{}}
	r.Verified = judge(path, func(file io.Reader) (peer.Report, error) {
		m, err := recorded.Read(file)
		r.Steps, r.scripted = append(r.Steps, m.Steps...), m.Scripted
		return m.Report, err
	})
	if r.Verdict == peer.Corrupt || r.Verdict == peer.Unsupported {
		return r, r.failure()
	}
	r.applyRuling()
	return r, nil
}

func judge(path string, read func(io.Reader) (peer.Report, error)) Verified {
	v := Verified{File: path}
	file, err := open(path)
	if err == nil {
		v.Report, err = read(file)
		_ = file.Close()
	}
	if err != nil {
		if failed, ok := errors.AsType[*fs.PathError](err); ok {
			err = failed.Err // the path is shown anyway
		}
		v.err = err
		v.Report = peer.Report{Verdict: peer.Corrupt, Detail: err.Error(), Outcome: peer.Outcome{Winner: game.Nobody}}
	}
	return v
}

var (
	errNotRegular = errors.New("is a pipe or a device, not a file")
	errTerminal   = errors.New("standard input is a terminal")
)

// open refuses what could keep its reader waiting for ever, unless the user
// asked for standard input.
func open(path string) (io.ReadCloser, error) {
	if path == Stdin {
		if term.IsTerminal(int(os.Stdin.Fd())) {
			return nil, errTerminal
		}
		return io.NopCloser(os.Stdin), nil
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil, errNotRegular
	}
	return os.Open(path)
}

// failure says why a file is not valid, and what to make of that.
func (v Verified) failure() error {
	if v.err != nil {
		err := fmt.Errorf("%s: %w", v.File, v.err)
		if errors.Is(err, errNotRegular) || errors.Is(err, errTerminal) {
			return hint.With(err, "name a file, or pipe the record in and name %s", Stdin)
		}
		if record, ok := strings.CutSuffix(v.File, datadir.RulingExtension); ok {
			return hint.With(err, "a ruling is checked with its record, so name %s", record+datadir.Extension)
		}
		if info, statErr := os.Stat(v.File); statErr == nil && info.IsDir() {
			return hint.With(err, "name the files in it, as in %s", filepath.Join(v.File, "*"+datadir.Extension))
		}
		return hint.With(err, "records end in %s, and are kept in %s unless --records or --data-dir says otherwise",
			datadir.Extension, datadir.RecordsIn(datadir.Default()))
	}
	if v.Verdict == peer.Unsupported {
		return hint.With(fmt.Errorf("%s: %s", v.File, v.Detail), "upgrade highlow; the file may well be sound")
	}
	if v.Verdict == recorded.Unsigned {
		return hint.With(fmt.Errorf("%s is unsigned, so it proves nothing", v.File), "only online matches are signed; \"highlow replay\" and \"highlow analyze\" open it")
	}
	err := fmt.Errorf("%s is not valid: %s", v.File, v.Detail)
	switch v.Verdict {
	case peer.Corrupt:
		if strings.HasSuffix(v.File, recorded.UnsignedExtension) {
			return hint.With(err, "the file was damaged or edited")
		}
		return hint.With(err, "the file was damaged or edited, which blames neither player; try the opponent's copy")
	case peer.Cheat:
		return hint.With(err, "keep the file: it is signed proof, which anyone can check")
	default:
		if v.ruling != nil && v.ruling.Error == "" {
			return hint.With(err, "the ruling is only the referee's word, which a longer record outranks; a server shows its key at /v1/referee")
		}
		return hint.With(err, "the match broke off; \"highlow replay\" shows how far it came")
	}
}

func (p Printer) leftOut(path string, why error) string {
	return p.say("report.unread", "file", path, "why", strings.TrimLeft(strings.TrimPrefix(why.Error(), path), ": "))
}
