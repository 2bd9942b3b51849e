package link

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/golden"
)

// The server passes signals on unread, so its replay says nothing of them.
func TestRecordedSignalsAreSpelledAsOurs(t *testing.T) {
	var types []signalType
	for line := range strings.Lines(golden.Read(t, "../../../signaling/testdata/conversation-v1.txt")) {
		_, text, _ := strings.Cut(line, " < ")
		if m, err := Decode([]byte(text)); err == nil && m.Type == TypeSignal {
			var s signal
			if err := json.Unmarshal(m.Data, &s); err != nil || string(mustMarshal(s)) != string(m.Data) {
				t.Errorf("%s reads as %+v, %v", m.Data, s, err)
			}
			types = append(types, s.Type)
		}
	}
	want := []signalType{signalOffer, signalAnswer, signalCandidate, signalClosed, signalFallback, signalFallback, signalBye}
	if !slices.Equal(types, want) {
		t.Errorf("recorded %v, want %v", types, want)
	}
}
