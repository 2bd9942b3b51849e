package tui

import (
	"cmp"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/internal/ui/fit"
)

const (
	minWidth  = 80
	minHeight = 24
	maxHeight = 40

	chromeHeight    = 4 // the header, the status, the choices and the keys
	minSidebarWidth = 32
	maxSidebarWidth = 56
	maxTableWidth   = 96
)

// render draws the whole window, and never more.
func (m *model) render() string {
	lines := m.cramped()
	if m.width >= minWidth && m.height >= minHeight {
		lines = m.roomy()
	}
	lines = lines[:min(len(lines), max(m.height, 0))]
	for i, line := range lines {
		lines[i] = clip(strings.TrimRight(line, " "), m.width)
	}
	return strings.Join(lines, "\n")
}

func (m *model) hasSidebar() bool { return m.hasMet() && m.width >= minWidth+minSidebarWidth }

func (m *model) tableWidth() int {
	if m.hasSidebar() {
		return min(m.width-minSidebarWidth, maxTableWidth)
	}
	return min(m.width, maxTableWidth)
}

func (m *model) roomy() []string {
	width, height := m.tableWidth(), min(m.height, maxHeight)
	aside := m.asideLines(width)
	room := height - chromeHeight - len(aside)
	status, choices := m.prompt()
	lines := slices.Concat(
		[]string{m.header(width)},
		atLeast(m.body(width, room), room)[:room],
		aside,
		[]string{centre(status, width), centre(choices, width), centre(m.keyHints(), width)},
	)
	if m.hasSidebar() {
		log := atLeast(lastLines(m.logLines(min(m.width-width, maxSidebarWidth)-2), height), height)
		for i := range lines {
			lines[i] = pad(lines[i], width) + faint.Render(" │") + log[i]
		}
	}
	return lines
}

// cramped keeps a match playable in a small window, since its clock runs on.
func (m *model) cramped() (lines []string) {
	status, choices := m.prompt()
	lines = append([]string{join(" ", m.clock(m.me()), status)}, strings.Split(choices, choiceGap)...)
	if lines = append(lines, m.asideLines(max(m.width, 6))...); m.isPlaying() {
		lines = append(lines, m.situation()...)
	}
	advice := fit.Wrap(m.say("terminal.tooSmall", "width", minWidth, "height", minHeight), max(m.width, 2))
	return append(lines[:min(len(lines), max(m.height-len(advice), 1))], advice...)
}

func (m *model) header(width int) string {
	title := mine.Render(" HIGH") + faint.Render("/") + theirs.Render("LOW")
	if !m.hasMet() {
		return title
	}
	if m.isAtTable() {
		title += "  " + m.format().progress(m.felt().DeckNumber)
	} else if m.Result == nil && m.View.Phase != game.PhaseReady {
		title += "  " + m.format().progress(0)
	}
	return spread(title, " ", faint.Render(m.connectionLine())+" ", width)
}

func (m *model) body(width, height int) []string {
	switch {
	case m.overlay == helpOverlay:
		return m.helpPage(width)
	case m.overlay == logOverlay:
		log := m.logLines(width)
		return lastLines(log[:max(len(log)-m.scroll, 0)], height)
	case m.overlay == reviewOverlay:
		lines := m.reviewLines()
		return lines[min(m.scroll, len(lines)):]
	case !m.hasMet():
		return middle(m.lobbyPage(width), width, height)
	case m.Result != nil:
		return m.betweenPlayers(m.resultPage(width), width, height)
	case m.View.Phase == game.PhaseReady:
		return m.betweenPlayers(m.readyPage(), width, height)
	case m.isDrafting():
		return m.draftPage(width, height)
	}
	return m.tablePage(width, height)
}

func (m *model) isAtTable() bool {
	return m.isPlaying() && m.View.Phase != game.PhaseReady && !m.isDrafting()
}

func (m *model) betweenPlayers(page []string, width, height int) []string {
	return slices.Concat(
		[]string{m.playerBar(m.them(), width)},
		middle(page, width, height-2),
		[]string{m.playerBar(m.me(), width)},
	)
}

var logHeadings = []game.EventKind{
	game.EventSetBegan, game.EventRoundBegan, game.EventDeckBegan, game.EventSetWon, game.EventMatchWon,
}

func (m *model) logLines(width int) (lines []string) {
	narrator := m.narrator()
	for _, e := range m.events {
		text := narrator.Line(e)
		if text == "" {
			continue
		}
		margin, style := "   ", plainStyle
		switch {
		case slices.Contains(logHeadings, e.Kind):
			margin, style = " ", strong
		case e.Seat != game.Nobody:
			margin = m.seatStyle(e.Seat).Render(" ▏ ")
		}
		for _, line := range fit.Wrap(text, width-3) {
			lines = append(lines, margin+style.Render(line))
		}
	}
	return lines
}

func (m *model) keyHints() string {
	hint := func(key, label string) string { return key + " " + faint.Render(m.say(label)) }
	met, inMatch := m.hasMet(), m.hasMet() && !m.isDrill()
	return join("  ",
		when(m.CanUndo, hint("U", "table.undo")),
		when(m.offers(practice.CommandHint) && inMatch, hint("A", "drill.hint")),
		when(m.offers(practice.CommandHint) && !inMatch, hint("A", "drill.answer")),
		when(inMatch && !m.isPractice(), hint("E", "table.emotes")),
		when(met, hint("G", "table.log")),
		when(inMatch && m.isPlaying(), hint("X", "leave.resign")),
		hint("T", "prefs.otherLanguage"), hint("?", "terminal.help"), hint("Q", m.wayOut()),
	)
}

// asideLines are the coach's words, which take their room from the table's.
func (m *model) asideLines(width int) (lines []string) {
	aside := m.aside()
	if aside.Text == "" || m.overlay == helpOverlay || m.overlay == logOverlay {
		return nil
	}
	style, tinted := map[string]lipgloss.Style{"good": good, "bad": bad}[aside.Mood]
	if !tinted {
		style = gold
	}
	for _, line := range fit.Wrap(aside.Text, width-2) {
		lines = append(lines, centre(style.Render(line), width))
	}
	return lines
}

// warning returns what matters more than whose turn it is, if anything does.
func (m *model) warning() string {
	text := cmp.Or(when(m.Countdown.IsZero(), m.recall(m.notice)), m.noticeLine(m.now()))
	return when(text != "", gold.Render("! "+text))
}
