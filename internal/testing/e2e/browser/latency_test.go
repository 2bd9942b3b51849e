package browser

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// stopwatch times each call inside the page: from the click until the base card
// has changed, and from the first message sent until the first one received.
const stopwatch = `{
	let lap;
	window.laps = [];
	window.lapEnd = () => lap && new Promise((resolve) => (window.onLap = resolve));
	const base = () => document.querySelector('.base .card');
	addEventListener('click', (event) => {
		lap = event.target.closest('[data-move=high], [data-move=low]') && { clicked: event.timeStamp, base: base() };
	}, true);
	const { send } = RTCDataChannel.prototype;
	RTCDataChannel.prototype.send = function (data) {
		if (lap) lap.sent ??= performance.now();
		send.call(this, data);
	};
	const { transaction } = IDBDatabase.prototype;
	IDBDatabase.prototype.transaction = function (...args) {
		if (lap) lap.storing ??= performance.now();
		return transaction.apply(this, args);
	};
	RTCPeerConnection = class extends RTCPeerConnection {
		constructor(config) {
			super(config);
			this.addEventListener('datachannel', (event) => listen(event.channel));
		}
		createDataChannel(...args) {
			return listen(super.createDataChannel(...args));
		}
	};
	function listen(channel) {
		channel.addEventListener('message', () => lap?.sent && (lap.answered ??= performance.now()));
		return channel;
	}
	new MutationObserver(() => {
		if (!lap || base() === lap.base) return;
		if (lap.answered) laps.push({ ...lap, turned: performance.now() });
		lap = null;
		window.onLap?.();
	}).observe(document, { childList: true, subtree: true });
}`

// BenchmarkClickToCard plays a match against a bot in each iteration. The round
// trip includes the bot's own work; the page's share is all the rest. Storing
// the move is part of what comes before.
func BenchmarkClickToCard(b *testing.B) {
	b.Run("Chromium", func(b *testing.B) { clickToCard(b, Chromium) })
	b.Run("Firefox", func(b *testing.B) { clickToCard(b, Firefox) })
}

func clickToCard(b *testing.B, browser func(testing.TB, Options) *Page) {
	url, p := startServer(b), newPlayer(b, browser, Options{Preload: stopwatch})
	spans := map[string][]float64{}
	// A person holds the button for several frames, so the page is at rest when it is released.
	// They release it anywhere within a frame, and Chromium holds the page's tasks until the next.
	phases := rand.New(rand.NewPCG(1, 1))
	p.activate = func(selector string) {
		p.ClickSlowly(selector, func() {
			p.Eval(`new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => requestIdleCallback(done))))`, nil)
			time.Sleep(time.Duration(phases.Int64N(int64(time.Second / 60))))
		})
		p.Eval("lapEnd()", nil) // polling would compete with what is timed
	}
	for b.Loop() {
		bot, link := botInRoom(b, url)
		p.Open("about:blank") // or the link would only change the fragment
		p.join(link)
		p.playUntil(ending)
		bot.Wait(0)
		var laps []struct{ Clicked, Storing, Sent, Answered, Turned float64 }
		p.Eval("laps", &laps)
		for _, lap := range laps {
			before, trip, after := lap.Sent-lap.Clicked, lap.Answered-lap.Sent, lap.Turned-lap.Answered
			for name, span := range map[string]float64{"before": before, "store": lap.Sent - lap.Storing, "trip": trip, "after": after, "page": before + after, "total": before + trip + after} {
				spans[name] = append(spans[name], span)
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(spans["total"])), "calls")
	for name, times := range spans {
		slices.Sort(times)
		b.ReportMetric(times[len(times)/2], name+"-p50-ms")
		b.ReportMetric(times[len(times)*95/100], name+"-p95-ms")
	}
}
