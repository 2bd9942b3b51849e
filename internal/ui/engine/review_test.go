package engine

import (
	"bytes"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/peer"
)

type shownReview struct {
	finding
	Seat  int
	Coach struct{ Balance struct{ End int } }
}

func (p *page) ask(record []byte, q recordQuestion) {
	p.send(Message{Type: "review_record", JSON: encode(q), Bytes: record})
}

func TestAnAbandonedMatchsReviewSaysWhoWon(t *testing.T) {
	record, ruling := []byte(golden.Read(t, "../../../peer/testdata/forfeit-v1.hlr")), golden.Read(t, "../../../peer/testdata/forfeit-v1.ruling")
	p := newPage(t)
	review := func(q recordQuestion) shownReview {
		p.ask(record, q)
		return decode[shownReview](t, p.await("reply"))
	}
	if bare := review(recordQuestion{}); bare.Summary.EN != "" || bare.Result.Winner >= 0 {
		t.Errorf("the record alone gives %+v", bare)
	}
	ruled := review(recordQuestion{Ruling: ruling})
	seen := review(recordQuestion{Result: &result{Winner: ruled.Result.Winner, Reason: peer.ReasonAbandoned}})
	for _, r := range []shownReview{ruled, seen} {
		winner := r.Report.Players[r.Result.Winner].Name
		if r.Report.Verdict != peer.Unfinished || !strings.HasPrefix(r.Summary.EN, winner+" beat") || !strings.HasSuffix(r.Summary.EN, "who left") ||
			r.Coach.Balance.End != 1000*(1-int(r.Result.Winner)) {
			t.Errorf("with its result, the record gives %+v", r)
		}
	}
	p.ask([]byte(golden.Read(t, "../../../peer/testdata/record-v1.hlr")), recordQuestion{Ruling: ruling})
	p.wantFailure("bad_ruling")
}

func TestOwnRecordOpensFromOwnSeat(t *testing.T) {
	a, b := meet(t)
	a.leave("leave")
	b.await("ended")
	b.tell("record", "")
	record := b.await("reply").Bytes
	for key, want := range map[byte]int{1: 0, 2: 1} {
		p := newPage(t)
		p.ask(record, recordQuestion{Seat: 1 - want, Keys: [][]byte{nil, bytes.Repeat([]byte{key}, 32)}})
		if r := decode[shownReview](t, p.await("reply")); r.Seat != want {
			t.Errorf("seat %d's record opens from seat %d", want, r.Seat)
		}
	}
}
