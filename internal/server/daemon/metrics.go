package daemon

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

const maxScrapes = 4 // at once

// ListenMetrics opens a port that serves Prometheus metrics at /metrics.
func (d *Daemon) ListenMetrics(address, version string) (err error) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		prometheus.CollectorFunc(func(out chan<- prometheus.Metric) { d.collect(out, version) }),
	)
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: maxScrapes}))
	d.metrics, err = d.open("--metrics-listen", address, mux)
	return err
}

func (d *Daemon) collect(out chan<- prometheus.Metric, version string) {
	stats := d.server.Stats()
	send := func(kind prometheus.ValueType, name, help string, value float64, labels prometheus.Labels) {
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc("highlow_"+name, help, nil, labels), kind, value)
	}
	gauge := func(name, help string, value int) { send(prometheus.GaugeValue, name, help, float64(value), nil) }
	truth := func(name, help string, is bool) { gauge(name, help, map[bool]int{true: 1}[is]) }
	counter := func(name, help string, value uint64) { send(prometheus.CounterValue, name, help, float64(value), nil) }
	byReason := func(name, help string, counts map[string]uint64) {
		for reason, value := range counts {
			send(prometheus.CounterValue, name, help, float64(value), prometheus.Labels{"reason": reason})
		}
	}
	send(prometheus.GaugeValue, "build_info", "The running version.", 1, prometheus.Labels{"version": version})
	gauge("clients", "Open WebSockets.", stats.Clients)
	gauge("waiting", "Players in the queue or alone in a room.", stats.Waiting)
	gauge("matches", "Matches with a player connected.", stats.Matches)
	gauge("spectators", "Sockets that watch a match.", stats.Spectators)
	counter("pairings_total", "Pairs made.", stats.Pairings)
	counter("failed_pairings_total", "Players who queued again, as their pairing came to nothing.", stats.FailedPairings)
	counter("fell_behind_total", "Times that a player could not read as fast as its opponent sent.", stats.FellBehind)
	counter("resumes_total", "Tickets accepted.", stats.Resumes)
	counter("signals_total", "Signals passed on.", stats.Signals)
	counter("relayed_frames_total", "Game frames passed on over WebSockets.", stats.RelayedFrames)
	byReason("refusals_total", "WebSockets refused or dismissed.", stats.Refusals)
	byReason("http_refusals_total", "Connections and requests refused.", d.guard.refused())
	if d.referee != nil {
		judged := d.referee.Stats()
		gauge("referee_matches", "Matches that the referee follows or remembers.", judged.Matches)
		gauge("referee_bytes", "About how much memory they take.", judged.Bytes)
		byReason("rulings_total", "Rulings signed.", judged.Rulings)
		byReason("referee_refusals_total", "Messages that the referee refused, and matches that it forgot early.", judged.Refusals)
	}
	if d.club != nil {
		kept := d.club.Stats()
		truth("club_up", "Whether the club's database can store a result.", kept.Up)
		gauge("club_players", "Keys that the club knows.", kept.Players)
		gauge("club_matches", "Rated matches that count.", kept.Matches)
		send(prometheus.GaugeValue, "club_rating_seconds", "How long the ratings last took to work out.", kept.RatingTime.Seconds(), nil)
		counter("club_results_total", "Results that this node has stored.", kept.Stored)
		counter("club_aborts_total", "Rated matches that a player left before they began.", kept.Aborts)
		byReason("club_refusals_total", "Requests that the club refused, and results that it did not count.", kept.Refusals)
	}
	if stats.Nodes > 0 {
		gauge("nodes", "Nodes in touch with this one, itself included.", stats.Nodes)
		truth("nats_connected", "Whether NATS is connected.", stats.NATSConnected)
	}
	gauge("turn_allocations", "Allocations on the relay.", stats.Allocations)
	gauge("turn_connections", "TCP connections to the relay.", stats.TURNConnections)
	counter("turn_allocations_total", "Allocations made.", stats.AllocationsTotal)
	counter("turn_bytes_total", "Bytes passed on by the relay.", stats.RelayedBytes)
	byReason("turn_refusals_total", "Requests and packets that the relay refused.", stats.RelayRefusals)
}
