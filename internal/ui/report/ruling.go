package report

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/record"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/peer"
)

// A ruled is what the file beside a record says, or why that cannot be believed.
type ruled struct {
	Winner    *game.Seat    `json:"winner"`
	Reason    ruling.Reason `json:"reason,omitzero"`
	Time      time.Time     `json:"time,omitzero"`
	Key       []byte        `json:"key,omitzero"`   // the referee's
	Rated     bool          `json:"rated,omitzero"` // its pairing is
	Outranked bool          `json:"outranked,omitzero"`
	Error     string        `json:"error,omitzero"`
}

// withoutRulings leaves out the rulings whose records are named too, as by a shell's *.
func withoutRulings(paths []string) []string {
	beside := map[string]bool{}
	for _, path := range paths {
		beside[datadir.RulingBeside(path)] = true
	}
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return beside[path] })
}

// rulingBeside returns nil if a record has no ruling, or is too damaged to have one.
func rulingBeside(v Verified) *ruled {
	if v.File == Stdin || v.Match == "" {
		return nil
	}
	file, err := readUpTo(datadir.RulingBeside(v.File), ruling.MaxFile+1)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var r *ruled
	if err == nil {
		r, err = checkRuling(file, v)
	}
	if err != nil {
		return &ruled{Error: err.Error()}
	}
	return r
}

func checkRuling(file []byte, v Verified) (*ruled, error) {
	data, err := readUpTo(v.File, record.MaxSize)
	if err != nil {
		return nil, err
	}
	l, err := ledger.Read(data, game.Nobody, nil)
	if l == nil || err != nil {
		return nil, cmp.Or(err, errors.New("the record has changed"))
	}
	given, err := ruling.Verify(file, l)
	if err != nil {
		return nil, err
	}
	l.Audit()
	return &ruled{
		Winner: orNull(given.Winner), Reason: given.Reason, Time: given.Time, Key: given.Key, Rated: given.Under.Rated,
		Outranked: given.OutrankedBy(l.Outcome()) && given.Winner != l.Outcome().Winner,
	}, nil
}

func readUpTo(path string, limit int64) ([]byte, error) {
	file, err := open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, limit))
}

func (r *ruled) summary(o peer.Outcome) string {
	if r.Error != "" {
		return "the ruling beside it does not count: " + r.Error
	}
	said := "the match was called off"
	if r.Winner != nil {
		said = fmt.Sprintf("%s won (%s)", distinctNames(o)[*r.Winner], r.Reason)
	}
	line := fmt.Sprintf("referee %s ruled that %s", identity.Show(r.Key), said)
	if r.Outranked {
		line += ", which the record outranks"
	}
	return line
}

// applyRuling gives the referee's winner to a record that has none.
func (v *Verified) applyRuling() {
	if v.Winner == game.Nobody {
		if given := rulingBeside(*v); given != nil && given.Winner != nil {
			v.Winner, v.Reason = *given.Winner, peer.ReasonAbandoned
		}
	}
}
