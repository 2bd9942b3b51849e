package tui

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
)

const draftMarkWidth = 12

// isDrafting holds from the offer until the first card, so that the draft's
// outcome can be read while the deck is shuffled.
func (m *model) isDrafting() bool {
	events := m.since(game.EventOffered)
	return m.View.Phase == game.PhaseOffer || !slices.ContainsFunc(events, func(e game.Event) bool { return e.Kind == game.EventTurned })
}

func (m *model) draftPage(width, height int) []string {
	v, events := &m.View, m.since(game.EventOffered)
	if len(events) == 0 || v.Phase == game.PhaseOffer {
		return m.betweenPlayers(nil, width, height)
	}
	terms := m.format().terms()
	opener := cmp.Or(when(m.View.SetOpener == m.them(), terms.theyOpen), terms.youOpen)
	page := []string{strong.Render(m.draftTitle()) + faint.Render(dot+opener), ""}
	for i, item := range events[0].Offer {
		key := "    "
		if m.canChoose() && !slices.Contains(slices.Concat(v.Items[:]...), item) {
			key = button(strconv.Itoa(i+1), "")
		}
		for _, line := range atLeast(m.itemLines(pad(m.draftMark(item), draftMarkWidth)+key, item, width-1), 2) {
			page = append(page, pad(line, width-1))
		}
	}
	if v.Phase == game.PhaseRank {
		progress := "draft.choosing"
		if v.Sealed[m.them()] {
			progress = "draft.theyLocked"
		}
		page = append(page, "", faint.Render(m.say(progress, "name", m.opponent())))
	}
	return m.betweenPlayers(append(page, m.revealedLists(events)...), width, height)
}

func (m *model) draftTitle() string {
	switch v := &m.View; {
	case v.Phase == game.PhaseRank:
		return m.say("draft.rankTitle")
	case v.Phase == game.PhasePick:
		return m.say("draft.pickTitle")
	case v.Settings.Draft == draft.Ranked:
		return m.say("draft.revealTitle")
	}
	return m.say("terminal.drafted")
}

// draftMark says who holds an item, or where the player has ranked it.
func (m *model) draftMark(item game.Item) string {
	if place := slices.Index(m.ranking, item); place >= 0 {
		return mine.Render(" " + m.say("draft.place", "place", place+1))
	}
	switch items := m.View.Items; {
	case slices.Contains(items[m.me()], item):
		return mine.Render(" ▼ " + m.say("table.you"))
	case slices.Contains(items[m.them()], item):
		return theirs.Render(" ▲ " + clip(m.opponent(), draftMarkWidth-4))
	}
	return ""
}

// revealedLists shows both rankings, and the items that chance gave.
func (m *model) revealedLists(events []game.Event) (lines []string) {
	var byChance []string
	for _, e := range events {
		switch {
		case e.Kind == game.EventActed && e.Action.Kind == game.Rank:
			r := e.Action.Ranking
			list := join(" > ", itemName(r[0]), itemName(r[1]), itemName(r[2]))
			lines = append(lines, m.seatStyle(e.Seat).Render(m.Players[e.Seat].Name)+": "+list)
		case e.Kind == game.EventContested, e.Kind == game.EventFilled:
			byChance = append(byChance, e.Item.Name())
		}
	}
	if len(byChance) > 0 {
		lines = append(lines, faint.Render(m.say("terminal.byChance")+": "+join(", ", byChance...)))
	}
	return lines
}
