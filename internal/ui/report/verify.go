package report

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/parallel"
	"github.com/logic-highlow/highlow/internal/play/recorded"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/peer"
)

// filesAhead keeps each core busy while a longer file is awaited.
const filesAhead = 2

type verdictLine struct {
	File      string       `json:"file"`
	Verdict   peer.Verdict `json:"verdict"`
	Winner    *game.Seat   `json:"winner"`
	StateHash string       `json:"state_hash"`
	Seat      *game.Seat   `json:"seat"`
	Detail    string       `json:"detail"`
	Match     string       `json:"match"`
	Stages    [2]int       `json:"stages,omitzero"`
	Ruling    *ruled       `json:"ruling,omitzero"`

	Players []peer.Identity `json:"players"` // by seat; none if the record does not say
}

// Verify judges files on every core, and prints a line for each in the order
// given. It counts the lines in done, and fails unless all are valid.
func (p Printer) Verify(paths []string, done *atomic.Int64) error {
	paths = withoutRulings(paths)
	var failures int
	var first error
	for v := range parallel.Map(slices.Values(paths), filesAhead, func(path string) Verified {
		v := VerifyFile(path)
		v.ruling = rulingBeside(v)
		return v
	}) {
		if err := p.verdict(v); err != nil {
			return err
		}
		done.Add(1)
		if v.Verdict != peer.Valid {
			if failures++; first == nil {
				first = v.failure()
			}
		}
	}
	if failures > 1 {
		return hint.With(fmt.Errorf("%d of %d files are not valid records", failures, len(paths)),
			"verify one of them alone for advice")
	}
	return first
}

func (p Printer) verdict(v Verified) error {
	switch {
	case p.JSON:
	case v.ruling != nil:
		return p.Lines(v.File + ": " + v.summary() + "; " + v.ruling.summary(v.Outcome) + v.keys())
	default:
		return p.Lines(v.File + ": " + v.summary() + v.keys())
	}
	players := []peer.Identity{}
	if v.Players[0].Name != "" {
		players = v.Players[:]
	}
	return p.printJSON(verdictLine{
		File: v.File, Verdict: v.Verdict, Winner: orNull(v.Winner), StateHash: v.StateHash,
		Seat: orNull(v.seatAtFault()), Detail: v.Detail, Match: v.Match, Stages: v.Stages, Ruling: v.ruling, Players: players,
	})
}

// keys says who the players were. Anybody can type any name.
func (v Verified) keys() string {
	if v.Match == "" {
		return ""
	}
	names := distinctNames(v.Outcome)
	return fmt.Sprintf("; %s is %s and %s is %s", names[0], identity.Show(v.Players[0].Key), names[1], identity.Show(v.Players[1].Key))
}

func (v Verified) summary() string {
	if v.Verdict == peer.Valid {
		return fmt.Sprintf("%s: %s", v.Verdict, ending(peer.Result{Outcome: v.Outcome}))
	}
	if (v.Verdict == recorded.Unsigned || v.Verdict == peer.Unfinished) && v.Winner != game.Nobody {
		return fmt.Sprintf("%s: %s; %s", v.Verdict, ending(peer.Result{Outcome: v.Outcome}), v.Detail)
	}
	return fmt.Sprintf("%s: %s", v.Verdict, v.Detail)
}

// summary has the catalogue's sentence in place of the detail, which is only in English.
func (p Printer) summary(r peer.Report) string {
	if p.Lang != "ja" {
		return Verified{Report: r}.summary()
	}
	n, cheat := p.narrator(r.Outcome), ""
	if r.Violation != nil {
		cheat = n.Names[r.Violation.Seat]
	}
	sentence := p.say("verdict."+string(r.Verdict)+".text", "name", cheat)
	return strings.TrimSpace(n.Result(peer.Result{Outcome: r.Outcome}).Summary + " " + sentence)
}

// seatAtFault returns who cheated, or who alone owed the next message.
func (v Verified) seatAtFault() game.Seat {
	switch {
	case v.Violation != nil:
		return v.Violation.Seat
	case v.Owing == [2]bool{true, false}:
		return 0
	case v.Owing == [2]bool{false, true}:
		return 1
	}
	return game.Nobody
}

func orNull(seat game.Seat) *game.Seat {
	if seat == game.Nobody {
		return nil
	}
	return &seat
}
