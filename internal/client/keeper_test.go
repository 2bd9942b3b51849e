package client

import (
	"net/http/httptest"
	"os"
	"testing"

	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
	"github.com/logic-highlow/highlow/signaling"
)

func TestAnExpiredMatchThatCannotBeFiledIsKeptAndHasNoResult(t *testing.T) {
	server, err := signaling.New(signaling.Config{})
	rig.Check(t, err)
	site := httptest.NewServer(server)
	defer site.Close()
	defer func() { _ = server.Close() }()
	profile, err := datadir.OpenProfile(t.TempDir())
	rig.Check(t, err)
	defer func() { _ = profile.Close() }()
	record, err := os.ReadFile(rig.Path("peer/testdata/record-v1.hlr"))
	rig.Check(t, err)
	saved := peer.Saved{Pairing: peer.Pairing{Ticket: "expired"}, Record: record}
	rig.Check(t, profile.Store(datadir.Origin{Server: site.URL}).Begin(saved))
	records, err := datadir.OpenRecords(t.TempDir())
	rig.Check(t, err)
	rig.Check(t, os.Remove(records.Dir()))

	match, err := New(Config{Dial: rtc.Config{Server: site.URL, Loopback: true}, Profile: profile, Records: records}).Play(t.Context())
	if pending, _ := profile.Pending(); err == nil || match.Decided() || pending == nil {
		t.Errorf("got %+v, %v, and kept %v", match.Outcome, err, pending != nil)
	}
}
