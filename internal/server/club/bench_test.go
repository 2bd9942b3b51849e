package club

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"net/url"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/server/club/judged"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/signaling"
)

func madeUpKey(id int) []byte {
	key := digest.Sum("a test's key", digest.Int(id))
	return key[:]
}

// fill writes results without their records, which neither a board nor a profile reads.
// They span a year, and player 1 is in a tenth of them, as a house bot might be.
func fill(b *testing.B, address string, players, results int) {
	made, err := store.Open(b.Context(), address)
	rig.Check(b, err)
	made.Close()
	driver := map[bool]string{true: "pgx", false: "sqlite"}[store.IsPostgres(address)]
	db, err := sql.Open(driver, address)
	rig.Check(b, err)
	defer func() { _ = db.Close() }()
	tx, err := db.Begin()
	rig.Check(b, err)
	insert := func(table string, n int, row func(id int) string) {
		for first := 1; first <= n; first += 1000 {
			var rows []string
			for id := first; id <= min(first+999, n); id++ {
				rows = append(rows, "("+row(id)+")")
			}
			_, err := tx.Exec("INSERT INTO " + table + " VALUES " + strings.Join(rows, ","))
			rig.Check(b, err)
		}
	}
	random, began := rand.New(rand.NewPCG(1, 2)), time.Now().AddDate(-1, 0, 0).Unix()
	insert("players", players, func(id int) string {
		return fmt.Sprintf("%d, '%s', 'Player %[1]d', '', 0, 0, 0, 0, 0, 0, 0, %[3]d, 1", id, identity.Show(madeUpKey(id)), began)
	})
	insert("results", results, func(id int) string {
		first, second := 2+random.IntN(players-1), 2+random.IntN(players-2)
		if second >= first {
			second++
		}
		if id%10 == 0 {
			second = 1
		}
		winner := min(random.IntN(2*players+first-second)/players, 1)
		return fmt.Sprintf("%d, '%x', 'P%[1]d', 0, 0, %[3]d, %d, %d, 'played', %d, %d, 80, 80, 1500, 1500, 1, -1, 0, 1",
			id, madeUpKey(-id), first, second, winner, began+int64(id)*365*24*3600/int64(results), random.IntN(300)-100)
	})
	_, err = tx.Exec("ANALYZE")
	rig.Check(b, err)
	rig.Check(b, tx.Commit())
}

// keepBusy stores five results a second, so that a fit is nearly always under way in a large club.
func (s *site) keepBusy(players int) (stop func()) {
	done := make(chan struct{})
	var working sync.WaitGroup
	working.Go(func() {
		for {
			select {
			case <-time.After(200 * time.Millisecond):
			case <-done:
				return
			}
			given := &ruling.Ruling{Match: link.NewRoomCode(), Time: time.Now(), Under: &ruling.Pairing{ID: link.NewRoomCode()}}
			first := 1 + rand.IntN(players-1)
			m := &judged.Match{ID: given.Match, Ruling: given, Reason: ledger.Played, Players: [2]peer.Identity{{Key: madeUpKey(first)}, {Key: madeUpKey(first + 1)}}}
			if _, err := s.db.Keep(s.Context(), given, nil, m); err != nil {
				s.Error(err)
			}
		}
	})
	return func() { close(done); working.Wait() }
}

func percentile(times []time.Duration, share float64) float64 {
	slices.Sort(times)
	return times[int(share*float64(len(times)-1))].Seconds() * 1000
}

// BenchmarkLargeClub asks over HTTP, and plays real matches, while results keep coming.
func BenchmarkLargeClub(b *testing.B) {
	for _, database := range []string{"sqlite", "postgres"} {
		for _, players := range []int{5000, 50_000} {
			b.Run(fmt.Sprint(database, "/", 20*players), func(b *testing.B) {
				address := filepath.Join(b.TempDir(), "club.db")
				if database == "postgres" {
					address = rig.StartPostgres(b, rig.SharedDir(b)).Database(b)
				}
				fill(b, address, players, 20*players)
				began := time.Now()
				s := startSite(b, Config{Database: address}, signaling.Config{})
				start := time.Since(began)
				var memory runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&memory)
				defer s.keepBusy(players)()
				times := map[string][]time.Duration{}
				for b.Loop() {
					s.measure(players, times)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(start.Seconds(), "s/start")
				b.ReportMetric(float64(memory.HeapAlloc>>20), "MiB-heap")
				for what, list := range times {
					b.ReportMetric(percentile(list, 0.5), "ms-"+what+"-median")
					if what == "rating" {
						b.ReportMetric(percentile(list, 1), "ms-rating-slowest")
					} else {
						b.ReportMetric(percentile(list, 0.99), "ms-"+what+"-p99")
					}
				}
			})
		}
	}
}

func (s *site) measure(players int, times map[string][]time.Duration) {
	for i := range 100 {
		who := 1 + rand.IntN(players)*min(i%10, 1)
		for what, route := range map[string]string{
			"board":   fmt.Sprint("GET /leaderboard?next=", rand.IntN(players)),
			"profile": "GET /players/" + url.PathEscape(identity.Show(madeUpKey(who))),
		} {
			began := time.Now()
			s.want(nil, route, nil, nil)
			times[what] = append(times[what], time.Since(began))
		}
	}
	room := link.NewRoomCode()
	first, second := s.sit(newPlayer("Aoi"), room), s.sit(newPlayer("Ren"), room)
	s.until(first, func(u lifecycle.Update) bool { return u.Result != nil })
	ended := time.Now()
	if u := s.until(first, func(u lifecycle.Update) bool { return u.Club.Counted }); u.Club.Cards[0].Matches != len(times["rating"])+1 {
		s.Fatalf("%+v", u.Club)
	}
	times["rating"] = append(times["rating"], time.Since(ended))
	<-first.done
	<-second.done
}
