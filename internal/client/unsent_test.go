package client

import (
	"crypto/ed25519"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
)

func TestOnlyTheServerHoldsUpUnsentResults(t *testing.T) {
	public, key, _ := ed25519.GenerateKey(nil)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var sent struct{ Record []byte } // which here is the code of its refusal
		if _ = json.NewDecoder(r.Body).Decode(&sent); r.Method == http.MethodPost && string(sent.Record) != "taken" {
			w.WriteHeader(http.StatusForbidden)
		}
		_ = json.NewEncoder(w).Encode(map[string]any{"referee": public, "ruling": "ruling", "code": string(sent.Record)})
	}))
	defer site.Close()
	records, err := datadir.OpenRecords(t.TempDir())
	rig.Check(t, err)
	unsent := peer.Unsent{Pairing: ruling.NewPairing("id", []byte("{}"), ruling.Terms{}, time.Now(), key).Line}
	var paths []string
	for i, record := range []string{"unreadable", "taken", "bad_request", "bad_result", "a_firewalls", "taken"} {
		path, err := records.Keep(peer.Result{Outcome: peer.Outcome{Match: fmt.Sprint(i)}, Record: []byte(record), Unsent: unsent}, time.Now())
		rig.Check(t, err)
		paths = append(paths, path)
	}
	rig.Check(t, os.Remove(paths[0]))
	rig.Check(t, os.Mkdir(paths[0], 0o700))

	config, _ := Config{Dial: rtc.Config{Server: site.URL}, Records: records}.settled()
	config.sendResults(t.Context())
	var waiting []int
	for _, u := range records.Unsent() {
		waiting = append(waiting, slices.Index(paths, u.Path))
	}
	if !slices.Equal(waiting, []int{0, 4, 5}) || golden.Read(t, datadir.RulingBeside(paths[1])) != "ruling" {
		t.Errorf("%v are waiting", waiting)
	}
}

func TestThePageGivesUpOnTheSameRefusals(t *testing.T) {
	want := "const FINAL = " + strings.NewReplacer(`"`, "'", " ", ", ").Replace(fmt.Sprintf("%q;", finalCodes))
	if !strings.Contains(golden.Read(t, rig.Path("web/static/js/club/unsent.js")), want) {
		t.Errorf("the page lacks %s", want)
	}
}
