package referee

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/record"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// FuzzPair has two seats bring a real match in any order, with anything in between. Each line
// of its script is a seat's digit, and then a letter and a number, or else a message. No
// ruling may go against the record, and a seat that sends only the record is never at fault.
func FuzzPair(f *testing.F) {
	const played = "../club/export/testdata/export-v1/64d223550058b9483041ede1ca40c0fb53656505eba520cf3368fd558e43f55a"
	file := []byte(golden.Read(f, played+".hlr"))
	frames, unsplit := record.Split(file)
	whole, unread := ledger.Read(file, game.Nobody, nil)
	pairing, unsigned := ruling.PairingIn([]byte(golden.Read(f, played+".ruling")))
	rig.Check(f, cmp.Or(unsplit, unread, unsigned))
	key := ruling.KeyOf(bytes.Repeat([]byte("s"), 32))
	for _, script := range []string{
		"0c2 1c2 0s9 1s9 0t1 1s999 0s999",
		"0c12 1c8 1l 0t130 0l 0t40 1a 1c14 0a 0c999",
		`0c6 1c6 1f3 0f3 1{"frames":["kw=="],"more":true} 0p1 0t200 0p0 1{"call":{"memo":"x","unsure_ms":5}} 0t200`,
	} {
		f.Add(strings.ReplaceAll(script, " ", "\n"))
	}
	f.Fuzz(func(t *testing.T, script string) {
		now := pairing.Time
		p := NewPair(pairing.ID, key, Custody{Since: now}, now)
		var sent [2]int
		var gone, lied [2]bool
		check := func() {
			out := p.Flush()
			for who, messages := range out.Messages {
				if out.Faults[who] != nil && !lied[who] {
					t.Fatalf("seat %d is honest: %v", who, out.Faults[who])
				}
				if slices.ContainsFunc(messages, func(m []byte) bool { return len(m) > link.MaxMessage || !json.Valid(m) }) {
					t.Fatalf("seat %d is sent what no socket takes", who)
				}
			}
			for _, given := range out.Rulings {
				if _, err := ruling.Verify(given.File(), whole); err != nil || given.Proven && given.Winner != whole.Outcome().Winner {
					t.Fatalf("it rules %s: %v", given.Line, err)
				}
			}
			if !out.Wake.IsZero() && !out.Wake.After(now) || p.Size() > 16*len(file) {
				t.Fatalf("it wakes in %v, and takes %d bytes", out.Wake.Sub(now), p.Size())
			}
			p.Shows()
		}
		for line := range strings.SplitSeq("0a\n1a\n"+script, "\n") {
			if len(line) < 2 {
				continue
			}
			who, verb := game.Seat(line[0]%2), line[1]
			number, _ := strconv.ParseUint(line[2:], 10, 10) // or 0, or the most
			n := int(number)
			send := func(call *ruling.Call, from int) {
				sent[who] = min(from+n, len(frames))
				for _, batch := range ruling.Batches(frames[from:sent[who]]) {
					p.Hear(who, ruling.ToReferee{Call: call, Batch: batch, Pipe: n%3 != 1}.Encode(), now)
					call = nil
				}
			}
			switch {
			case verb == 't': // time passes
				until := now.Add(time.Duration(n) * time.Second)
				for wake := p.Flush().Wake; !wake.IsZero() && wake.Before(until); wake = p.Flush().Wake {
					now = wake
					p.Tick(now)
					check()
				}
				now = until
				p.Tick(now)
			case verb == 'p': // the cluster parts, or is whole again
				p.SetCustody(Custody{Since: now, Split: n%2 == 1}, now)
			case verb == 'a':
				gone[who] = false
				p.Arrive(who, now)
			case gone[who]:
			case verb == 'l':
				gone[who] = true
				p.Leave(who, now)
			case verb == 'c': // it calls with so many frames
				n = max(n, hellos)
				send(&ruling.Call{Pairing: pairing.Line}, 0)
			case verb == 's': // it sends so many more
				send(nil, sent[who])
			case verb == 'f': // it sends the next with a false byte, counted from the end
				frame := bytes.Clone(frames[sent[who]%len(frames)])
				frame[len(frame)-1-n%len(frame)] ^= 1
				lied[who] = true
				p.Hear(who, ruling.ToReferee{Batch: ruling.Batch{Frames: [][]byte{frame}}, Pipe: true}.Encode(), now)
			default:
				lied[who] = true
				p.Hear(who, []byte(line[1:]), now)
			}
			check()
		}
	})
}
