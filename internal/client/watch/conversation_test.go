package watch

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/peer"
)

func TestASpectatorOfVersion1IsUnderstood(t *testing.T) {
	var m match
	for line := range strings.Lines(golden.Read(t, "../../server/club/testdata/spectator-v1.txt")) {
		message := must(link.Decode([]byte(line[len("> "):])))
		if message.Type == link.TypeWatch {
			m.id = message.Match
			continue
		}
		var said ruling.ToSpectator
		must(0, json.Unmarshal(message.Data, &said))
		must(0, m.hear(said))
	}
	m.settle()
	if u := m.update(); u.Result == nil || u.Result.Winner != 0 || u.Result.Reason != peer.ReasonResigned || !u.Terms.Rated || m.ruling == nil {
		t.Errorf("it ends in %+v, under %+v", u.Result, u.Terms)
	}
}
