package cluster

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// BenchmarkRatedMatches has eight casual bots play standard matches as fast as they can.
func BenchmarkRatedMatches(b *testing.B) {
	for _, c := range []struct {
		name  string
		nodes int
	}{{"sqlite", 1}, {"postgres", 1}, {"postgres", 2}} {
		b.Run(fmt.Sprint(c.name, "/", c.nodes), func(b *testing.B) {
			s, dir := newSite(b), rig.SharedDir(b)
			flags := []string{"--data-dir", dir, "--nats="}
			size := func() (bytes int64) {
				file, err := os.Stat(filepath.Join(dir, "club.db"))
				rig.Check(b, err)
				return file.Size()
			}
			if c.name == "postgres" {
				flags = []string{"--database", rig.StartPostgres(b, dir).Database(b)}
				size = func() (bytes int64) {
					conn, err := pgx.Connect(b.Context(), flags[1])
					rig.Check(b, err)
					defer func() { _ = conn.Close(b.Context()) }()
					rig.Check(b, conn.QueryRow(b.Context(), "SELECT pg_database_size(current_database())").Scan(&bytes))
					return bytes
				}
			}
			var nodes []*node
			for range c.nodes {
				nodes = append(nodes, s.startNode(flags...))
			}
			sum := func(metric string) (total float64) {
				for _, n := range nodes {
					total += n.anyMetric(metric)
				}
				return total
			}
			empty, began := size(), time.Now()
			for i := range 8 {
				startBot(b, nodes[i%len(nodes)].url, "--rated", "--matches", "0", "--level", "casual", "--name", fmt.Sprint("Bot ", i))
			}
			var played float64
			for b.Loop() {
				for played++; sum("highlow_club_results_total") < played; {
					time.Sleep(200 * time.Millisecond)
				}
			}
			played = sum("highlow_club_results_total")
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(played/time.Since(began).Seconds(), "matches/s")
			b.ReportMetric(1000*sum("process_cpu_seconds_total")/played, "server-cpu-ms/match")
			for _, n := range nodes {
				n.Interrupt(0) // which moves SQLite's log into its file
			}
			b.ReportMetric(float64(size()-empty)/played, "bytes/match")
		})
	}
}
