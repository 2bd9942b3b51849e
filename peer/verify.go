package peer

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/record"
)

// A Verdict is what a record proves.
type Verdict string

// The verdicts.
const (
	Valid       Verdict = "valid"       // the winner won fairly
	Unfinished  Verdict = "unfinished"  // sound as far as it goes
	Cheat       Verdict = "cheat"       // signed proof of a Violation
	Corrupt     Verdict = "corrupt"     // damaged or edited; it blames nobody
	Unsupported Verdict = "unsupported" // of a later version, which only a newer highlow can judge
)

// A Report is the judgement of one record. All of it follows from signed bytes;
// a corrupt or unsupported record has only a verdict and a detail.
type Report struct {
	Verdict Verdict `json:"verdict"`
	Detail  string  `json:"detail"` // in one line of English
	Outcome
	Owing [2]bool `json:"owing"` // who owed the next message of an unfinished record
}

// ErrNotRecord is returned, with a corrupt verdict, for bytes that do not even
// begin like a record.
var ErrNotRecord = record.ErrNotRecord

// Verify judges a record, of which it reads at most a megabyte. The error is
// r's, or [ErrNotRecord].
func Verify(r io.Reader) (Report, error) {
	report, _, err := verify(r)
	return report, err
}

func verify(r io.Reader) (Report, *ledger.Ledger, error) {
	unjudged := func(verdict Verdict, detail string) Report {
		return Report{Verdict: verdict, Detail: detail, Outcome: Outcome{Winner: game.Nobody, Reason: ReasonUnfinished}}
	}
	file, err := io.ReadAll(io.LimitReader(r, record.MaxSize+1))
	if err != nil {
		return unjudged(Corrupt, err.Error()), nil, err
	}
	switch l, err := ledger.Read(file, game.Nobody, nil); {
	case errors.Is(err, ErrNotRecord):
		return unjudged(Corrupt, err.Error()), nil, err
	case errors.Is(err, record.ErrNewer):
		return unjudged(Unsupported, err.Error()+"; upgrade to check it"), nil, nil
	case err != nil:
		return unjudged(Corrupt, err.Error()), nil, nil
	case l == nil:
		report := unjudged(Unfinished, "it ends before both players have said hello")
		report.Owing = [2]bool{true, true}
		return report, nil, nil
	default:
		l.Audit()
		return reportOf(l), l, nil
	}
}

func reportOf(l *ledger.Ledger) Report {
	r := Report{Verdict: Valid, Outcome: outcomeOf(l)}
	switch {
	case !l.Outcome().Proven:
		owes := [2]string{l.Account(0).Owes, l.Account(1).Owes}
		r.Verdict, r.Winner, r.Reason, r.Owing = Unfinished, game.Nobody, ReasonUnfinished, [2]bool{owes[0] != "", owes[1] != ""}
		who := "both seats"
		if r.Owing[0] != r.Owing[1] {
			who = fmt.Sprint("seat ", slices.Index(r.Owing[:], true))
		}
		r.Detail = fmt.Sprintf("%s owed the next message (%s)", who, cmp.Or(owes[:]...))
	case r.Reason == ReasonCheat:
		r.Verdict, r.Detail = Cheat, r.Violation.String()
	case r.Reason == ReasonPlayed:
		r.Detail = fmt.Sprintf("seat %d won", r.Winner)
	default:
		r.Detail = fmt.Sprintf("seat %d resigned", r.Winner.Other())
	}
	return r
}
