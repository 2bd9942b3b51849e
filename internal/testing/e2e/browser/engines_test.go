package browser

import (
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func TestWebKitPlaysThroughTheServer(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, WebKit, Options{Width: 450, Height: 640})
	bot, link := botInRoom(t, url, weakBot)
	p.Open(url) // for its preferences to be stored
	p.join(strings.Replace(link, "#", "?anew#", 1))
	p.playUntil(afterACall)
	p.wantSameAfterAReload()
	p.See(route("websocket"))
	p.playUntil(ending)
	bot.Wait(0)

	line := bot.Lines(1)[0]
	rig.Verify(t, line)
	if mood := p.Attribute(ending, "data-mood"); line.Reason != "played" || (mood == "victory") == (line.Winner == line.Seat) || p.Has(".too-old") {
		t.Errorf("the page shows %s, and the bot has %+v", mood, line)
	}
	p.Click(id("review"))
	p.See("[data-verdict=valid]")
}

func TestAnOlderBrowserIsToldSo(t *testing.T) {
	t.Parallel()
	// Safari 16.3 does not know a media query's range.
	url, p := startServer(t), newPlayer(t, Chromium, Options{Preload: `matchMedia = () => ({ matches: false });`})
	p.Open(url)
	p.Read(".too-old", "Safari 16.4")
}
