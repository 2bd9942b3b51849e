// Package recorded gives a match as its steps, whichever kind of file holds it: the
// signed record of an online match, or the unsigned file of one dealt at a local [Table].
package recorded

import (
	"bytes"
	"io"

	"github.com/logic-highlow/highlow/peer"
)

// Unsigned is the verdict on a match that keeps to the rules, but that anybody could have written.
const Unsigned peer.Verdict = "unsigned"

// A Match is what a file shows.
type Match struct {
	peer.Report
	Steps []peer.Step
	// Scripted counts the first steps, in which the players were told what to choose.
	Scripted int
}

// Read is [peer.Replay] for either kind of file.
func Read(r io.Reader) (Match, error) {
	return read(r, func(signed io.Reader) (m Match, err error) {
		m.Report, m.Steps, err = peer.Replay(signed)
		return m, err
	})
}

// Verify is [peer.Verify] for either kind of file.
func Verify(r io.Reader) (peer.Report, error) {
	m, err := read(r, func(signed io.Reader) (m Match, err error) {
		m.Report, err = peer.Verify(signed)
		return m, err
	})
	return m.Report, err
}

func read(r io.Reader, readSigned func(io.Reader) (Match, error)) (Match, error) {
	const enoughToTell = 256
	head, err := io.ReadAll(io.LimitReader(r, enoughToTell))
	if err != nil {
		return Match{}, err
	}
	start, isUnsigned := bytes.CutPrefix(bytes.TrimLeft(head, "\ufeff \t\r\n"), []byte(magic))
	if !isUnsigned {
		return readSigned(io.MultiReader(bytes.NewReader(head), r))
	}
	rest, err := io.ReadAll(io.LimitReader(r, maxUnsigned+enoughToTell))
	if err != nil {
		return Match{}, err
	}
	return readUnsigned(append(start, rest...)), nil
}
