package browser

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/internal/play/recorded"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// beforeATieBreak finds a practice that the learner's next call ends on a tie-break, and
// returns it as the page keeps it.
func beforeATieBreak(t *testing.T, settings game.Settings) (saved object, call game.Action) {
	for seed := 0; ; seed++ {
		config := practice.Config{Level: "random", Seed: practice.Seed(strconv.Itoa(seed)), Settings: settings}
		m, err := practice.New(config)
		rig.Check(t, err)
		var before practice.Progress
		for v := m.View(practice.Learner); v.Phase != game.PhaseOver; v = m.View(practice.Learner) {
			before, call = m.Progress(), v.Legal[0]
			rig.Check(t, m.Act(call))
		}
		tied := slices.ContainsFunc(recorded.Recap(m.Recorded().Steps, 0).Events, func(e game.Event) bool {
			return e.Kind == game.EventRanked || e.Kind == game.EventSetWon && e.Score[0] == e.Score[1]
		})
		if tied && len(m.Progress().Moves) == len(before.Moves)+1 {
			return object{"version": 1, "level": config.Level, "seed": config.Seed, "settings": settings, "moves": before.Moves}, call
		}
	}
}

func TestTheDecidingSetIsShownAndATieBreakExplained(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{Width: phone.Width, Height: phone.Height, Preload: `new MutationObserver(() => {
		const banner = document.querySelector('.play:not([inert]) .banner.set-end');
		if (banner) window.banner = banner.textContent;
	}).observe(document, { childList: true, subtree: true });`})
	p.Open(url)
	for why, settings := range map[string]game.Settings{"who did not open it": {Sets: 1}, "The decks have run out": {Format: game.FormatZ}} {
		saved, call := beforeATieBreak(t, settings)
		p.Eval(`Object.assign(localStorage, `+literal(object{"highlow.practice/practice/table": literal(saved), "highlow.prefs": `{"pace":"fast"}`})+`) && null`, nil)
		p.Open(url + "?" + settings.Format.String() + "#/practice/table")
		p.Click("[data-move=" + call.String() + "]")
		p.Read(ending, why)
		var banner string
		if p.Eval("window.banner", &banner); !strings.Contains(banner, why) || !strings.Contains(banner, " – ") {
			t.Errorf("before the end, the banner said %q", banner)
		}
		p.checkFit("leaving")
	}
}
