package cluster

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
)

// BenchmarkSpectators times a call, from its choice until its card shows, in matches with
// ten moves a second. Each turn plays one match without spectators and one with a thousand,
// of whom a tenth never read.
func BenchmarkSpectators(b *testing.B) {
	const crowd = 1000
	for _, path := range []peer.Path{peer.Direct, peer.WebSocket} {
		b.Run(string(path), func(b *testing.B) {
			n := newSite(b).startNode("--nats=", "--club", "off", "--log-level", "info")
			var calls [2][]time.Duration
			var resident []float64
			for b.Loop() {
				for i, spectators := range []int{0, crowd} {
					calls[i] = append(calls[i], timeCalls(b, n, path, spectators)...)
					resident = append(resident, n.anyMetric("process_resident_memory_bytes"))
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric((slices.Max(resident)-resident[0])/crowd/1024, "KiB/spectator")
			for i, name := range []string{"alone", "watched"} {
				slices.Sort(calls[i])
				for _, centile := range []int{50, 90, 99} {
					b.ReportMetric(calls[i][len(calls[i])*centile/100].Seconds()*1000, fmt.Sprintf("%s-p%d-ms", name, centile))
				}
			}
			b.ReportMetric(float64(len(calls[1])), "calls")
		})
	}
}

func timeCalls(b *testing.B, n *node, path peer.Path, spectators int) []time.Duration {
	records, err := datadir.OpenRecords(b.TempDir())
	rig.Check(b, err)
	var calls [2][]time.Duration
	var playing sync.WaitGroup
	met, seated, room := make(chan string, 1), make(chan struct{}), link.NewRoomCode()
	for i := range calls {
		var called atomic.Pointer[time.Time]
		chooser, _ := bot.New("casual", rand.Uint64())
		player := client.New(client.Config{
			Dial:    rtc.Config{Server: n.url, Room: room, Spectators: true, Loopback: true, RelayOnly: path == peer.WebSocket},
			Records: records,
			Player: game.PlayerFunc(func(ctx context.Context, v game.View) (game.Action, error) {
				<-seated
				time.Sleep(50*time.Millisecond + rand.N(100*time.Millisecond))
				action, err := chooser.Choose(ctx, v)
				if action.Kind == game.High || action.Kind == game.Low {
					called.Store(new(time.Now()))
				}
				return action, err
			}),
			OnUpdate: func(u lifecycle.Update) {
				if u.Match != "" && i == 0 && len(met) == 0 {
					met <- u.Match
				}
				if slices.ContainsFunc(u.View.Events, func(e game.Event) bool { return e.Kind == game.EventHit || e.Kind == game.EventBust }) {
					if at := called.Swap(nil); at != nil {
						calls[i] = append(calls[i], time.Since(*at))
					}
				}
			},
		})
		playing.Go(func() {
			if m, err := player.Play(b.Context()); err != nil || m.Path != path {
				b.Error(m.Path, err)
			}
		})
	}
	leave := gather(b, n, rig.Receive(b, met), spectators)
	close(seated)
	playing.Wait()
	leave()
	return slices.Concat(calls[:]...)
}

// gather returns what checks that the readers have all seen the match to its end.
func gather(b *testing.B, n *node, match string, spectators int) (leave func()) {
	var reading sync.WaitGroup
	var conns []*websocket.Conn
	for i := range spectators {
		conn, _, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(n.url, "http")+link.SocketPath, nil)
		rig.Check(b, err)
		rig.Check(b, conn.WriteJSON(link.Message{Type: link.TypeWatch, Match: match}))
		if conns = append(conns, conn); i%10 == 0 {
			rig.Check(b, conn.NetConn().(*net.TCPConn).SetReadBuffer(1)) // or the kernel would read for it
			continue
		}
		reading.Go(func() {
			for buffer := new(bytes.Buffer); !bytes.Contains(buffer.Bytes(), []byte(`"ruling":`)); {
				_, message, err := conn.NextReader()
				if err != nil {
					b.Error(err)
					return
				}
				buffer.Reset()
				_, _ = buffer.ReadFrom(message) // the next read meets any fault
			}
		})
	}
	awaitMetric([]*node{n}, "spectators", float64(spectators))
	return func() {
		reading.Wait()
		for _, conn := range conns {
			_ = conn.Close()
		}
		awaitMetric([]*node{n}, "spectators", 0)
	}
}
