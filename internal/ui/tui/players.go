package tui

import (
	"fmt"
	"strings"
	"time"

	"charm.land/lipgloss/v2"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/ui/fit"
)

const (
	nameWidth       = 24
	itemNameWidth   = 10
	inventoryHeight = 4
	lowClock        = 10 * time.Second
)

func (s *story) seatStyle(seat game.Seat) lipgloss.Style {
	if seat == s.me() {
		return mine
	}
	return theirs
}

func (m *model) playerBar(seat game.Seat, width int) string {
	v, player, style := &m.View, m.Players[seat], m.seatStyle(seat)
	marker := faint.Render("──")
	if v.Turn == seat && m.isPlaying() {
		marker = style.Render(" ▶")
	}
	track, bar := m.format().marks(seat, m.isAtTable())
	right := join("  ", m.clock(seat), bar)
	emote := when(seat == m.me() || !m.muted, m.recall(m.emotes[seat]))
	tags := join(" ",
		when(seat == m.me(), faint.Render(m.say("table.you"))), when(player.Bot, faint.Render(m.say("common.bot"))),
		style.Render(track), when(emote != "", strong.Render("“"+emote+"”")))
	// The name gives way, so that the marks and an emote are not cut off.
	const gaps, leastName = 8, 6
	room := min(max(width-fit.Cells(tags+right)-gaps, leastName), nameWidth)
	left := join(" ", marker, style.Render(clip(player.Name, room)), tags)
	return spread(left+" ", "─", when(right != "", " "+right+" "), width)
}

func (m *model) clock(seat game.Seat) string {
	v := &m.View
	sealing := v.Phase == game.PhaseReady || v.Phase == game.PhaseRank
	switch runs := sealing && !v.Sealed[seat] || !sealing && v.Turn == seat; {
	case !runs || m.Deadline.IsZero() || !m.isPlaying():
		return ""
	case m.Deadline.Sub(m.now()) <= lowClock:
		return bad.Render("! " + timeLeft(m.Deadline, m.now()))
	}
	return strong.Render(timeLeft(m.Deadline, m.now()))
}

func diamonds(reached, goal int) string {
	return strings.Repeat("◆", reached) + strings.Repeat("◇", max(goal-reached, 0))
}

func (m *model) inventory(seat game.Seat, width int) (lines []string) {
	for i, item := range m.View.Items[seat] {
		key := "    "
		switch {
		case seat != m.me():
		case item == m.aiming:
			key = mine.Render("  ▶ ")
		case m.canChoose() && len(m.uses(item)) > 0:
			key = button(fmt.Sprint(i+1), "")
		}
		lines = append(lines, m.itemLines(key, item, width)...)
	}
	if len(lines) == 0 {
		lines = []string{faint.Render("    " + m.say("terminal.noItems"))}
	}
	return atLeast(lines, inventoryHeight)
}

// itemLines describes an item after a margin.
func (m *model) itemLines(margin string, item game.Item, width int) []string {
	head := margin + pad(itemName(item), itemNameWidth)
	indent := fit.Cells(head)
	lines := fit.Wrap(item.Text(m.lang), width-indent)
	for i := range lines {
		lines[i], head = head+lines[i], spaces(indent)
	}
	return lines
}

func itemName(item game.Item) string { return itemStyles[item.Kind()].Render(item.Name()) }
