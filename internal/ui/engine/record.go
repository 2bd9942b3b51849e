package engine

import (
	"bytes"
	"crypto/ed25519"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/recorded"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/ui/narrate"
	"github.com/logic-highlow/highlow/peer"
)

// A finding is what a record shows, with what is known beside it.
type finding struct {
	Report peer.Report `json:"report"`
	// Result can have a winner where the report has none.
	Result  *result `json:"result"`
	Summary text    `json:"summary,omitzero"`
}

// A recordQuestion is what the page knows of a record.
type recordQuestion struct {
	Seat   int      `json:"seat"`   // to watch from, unless a key says otherwise
	Keys   [][]byte `json:"keys"`   // the seeds of this browser's
	Result *result  `json:"result"` // as this browser saw it
	Ruling string   `json:"ruling"` // a file that came with it
}

type judged struct {
	match  recorded.Match
	result peer.Result
}

func judge(record []byte, q recordQuestion) (judged, error) {
	match, err := recorded.Read(bytes.NewReader(record))
	if err != nil {
		return judged{}, withCode(codeNotRecord, err)
	}
	report := match.Report
	r := peer.Result{Outcome: report.Outcome, Seat: ownSeat(report.Players, q)}
	if q.Ruling != "" && report.Match != "" {
		if q.Result, err = ruled(record, q.Ruling); err != nil {
			return judged{}, withCode(codeBadRuling, err)
		}
	}
	if seen := q.Result; seen != nil && report.Verdict == peer.Unfinished && (seen.Winner == 0 || seen.Winner == 1) {
		r.Winner, r.Reason, r.Ruling = seen.Winner, seen.Reason, []byte(seen.Ruling)
	}
	if q.Result != nil && q.Result.Winner == r.Winner {
		r.Cause = q.Result.Cause
	}
	return judged{match, r}, nil
}

func ownSeat(players [2]peer.Identity, q recordQuestion) game.Seat {
	for _, seed := range q.Keys {
		if len(seed) != ed25519.SeedSize {
			continue
		}
		own := ed25519.NewKeyFromSeed(seed).Public()
		if seat := slices.IndexFunc(players[:], func(p peer.Identity) bool { return p.Key.Equal(own) }); seat >= 0 {
			return game.Seat(seat)
		}
	}
	return game.Seat(q.Seat & 1)
}

// ruled needs a record that has both hellos.
func ruled(record []byte, file string) (*result, error) {
	l, err := ledger.Read(record, game.Nobody, nil)
	if err != nil {
		return nil, err
	}
	given, err := ruling.Verify([]byte(file), l)
	if err != nil {
		return nil, err
	}
	r := &result{Winner: given.Winner, Reason: peer.Reason(given.Reason), Ruling: file}
	if given.Reason == ruling.Forfeit {
		r.Reason = peer.ReasonAbandoned
	}
	return r, nil
}

func (j judged) finding() finding {
	u := peer.Update{Players: j.match.Players}
	summary := translate(func(lang string) string { return narrate.Of(&u, lang).Result(j.result).Summary })
	return finding{j.match.Report, resultOf(j.result), summary}
}
