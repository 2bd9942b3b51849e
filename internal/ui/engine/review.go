package engine

import (
	"bytes"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/coach"
	"github.com/logic-highlow/highlow/peer"
)

// A review is a match, step by step from both seats.
type review struct {
	Report peer.Report    `json:"report"`
	Seat   int            `json:"seat"`
	Frames [2][]frame     `json:"frames"`
	Coach  coach.Analysis `json:"coach"`
}

func reviewRecord(record []byte, seat int) (review, error) {
	report, steps, err := peer.Replay(bytes.NewReader(record))
	if err != nil {
		return review{}, withCode(codeNotRecord, err)
	}
	return newReview(report, steps, seat&1), nil
}

func newReview(report peer.Report, steps []peer.Step, seat int) review {
	r := review{Report: report, Seat: seat, Frames: [2][]frame{{}, {}}, Coach: coach.Analyze(steps, report.Winner)}
	for i, step := range steps {
		for seat, view := range step.Views {
			view.Legal = []game.Action{}
			u := peer.Update{View: view, Match: report.Match, Players: report.Players, Settings: report.Settings, Path: local}
			if i == len(steps)-1 {
				u.Result = &peer.Result{Outcome: report.Outcome, Seat: view.Seat}
			}
			f := newFrame(u)
			f.Hidden = &step.Hidden
			r.Frames[seat] = append(r.Frames[seat], f)
		}
	}
	return r
}
