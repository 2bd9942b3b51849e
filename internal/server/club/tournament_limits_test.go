package club

import (
	"fmt"
	"net/http"
	"net/netip"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/signaling"
)

// withRemoteOrganiser returns a member at an address that has limits.
func withRemoteOrganiser(t *testing.T) (*site, *player, netip.Addr) {
	t.Parallel()
	s := startSite(t, Config{Database: store.FileIn(t.TempDir())}, signaling.Config{TrustedProxies: loopback})
	aoi, address := person("Aoi"), netip.MustParseAddr("198.51.100.1")
	s.join(aoi)
	return s, aoi.from(address.String()), address
}

func TestOnlyATournamentThatIsMadeIsCharged(t *testing.T) {
	s, aoi, address := withRemoteOrganiser(t)
	s.limits.stored.Charge(address, storedKiBADay-store.MaxOwnTournaments*tournamentKiB-tournamentKiB/2)
	for range store.MaxOwnTournaments {
		s.want(aoi, "POST /tournaments", clubapi.Order{Name: "Friday"}, nil)
	}
	if s.impossible(aoi, "POST /tournaments", clubapi.Order{Name: "Saturday"}, "too_many"); s.limits.isFull(address) {
		t.Error("a refusal is charged")
	}
	if s.limits.stored.Charge(address, tournamentKiB); !s.limits.isFull(address) {
		t.Error("the tournaments are not charged")
	}
}

func TestExportsHaveTheRateOfCostlyRequests(t *testing.T) {
	s, aoi, address := withRemoteOrganiser(t)
	var made clubapi.Tournament
	s.want(aoi, "POST /tournaments", clubapi.Order{Name: "Friday"}, &made)
	s.limits.results.Charge(address, 10*resultRate.Burst)
	s.want(aoi, "GET /tournaments/"+made.ID, nil, nil)
	for _, file := range []string{"standings.csv", "matches.csv", "records.zip"} {
		s.refuses(aoi, "GET /tournaments/"+made.ID+"/"+file, nil, http.StatusTooManyRequests, link.CodeTooFast)
	}
}

func TestNewsOfALargeFieldIsGathered(t *testing.T) {
	s, field := withEvening(t), make([]*player, 40)
	for i := range field {
		field[i] = person(fmt.Sprint("Player ", i))
	}
	route := s.organise(clubapi.Order{}, field...)
	asked := time.Now()
	if s.want(nil, "GET"+route+"?seen=outdated", nil, nil); time.Since(asked) < time.Duration(len(field))*gatherTime {
		t.Errorf("a poll is answered after %v", time.Since(asked))
	}
}
