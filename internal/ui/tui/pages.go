package tui

import (
	"path/filepath"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/ui/fit"
	"github.com/logic-highlow/highlow/peer"
)

func banner(style lipgloss.Style, text string) []string {
	box := style.Border(lipgloss.RoundedBorder()).BorderForeground(style.GetForeground()).Padding(0, 4)
	return strings.Split(box.Render(text), "\n")
}

// unbroken wraps a link or a path without losing any of it.
func unbroken(text string, width int) []string {
	return strings.Split(ansi.Hardwrap(printable(text), width, true), "\n")
}

func (m *model) lobbyPage(width int) []string {
	if m.bulletin != nil {
		return m.tournamentPage(width)
	}
	page := append(banner(mine, "LOGIC HIGH AND LOW"), "")
	l := m.lobby
	if l == nil || l.Online == 0 {
		return append(page, m.lobbyLine())
	}
	page = append(page, strong.Render(m.lobbyLine()), "")
	switch {
	case l.ServerLost && l.room == "":
		return page
	case l.Opener != "":
		return append(page, fit.Wrap(m.say("waiting.notBackHelp"), width)...)
	case l.room == "" && l.Online == 1:
		return append(page, faint.Render(m.say("waiting.alone")))
	case l.room == "":
		return append(page, faint.Render(m.say("waiting.online", "online", l.Online)))
	}
	page = append(page, faint.Render(m.say("room.code")), gold.Render(l.room), "", faint.Render(m.say("room.link")))
	return append(page, unbroken(l.invitation(), width)...)
}

func (m *model) readyPage() (page []string) {
	v := &m.View
	if last := m.since(game.EventSetWon); last != nil {
		page = append(page, m.seatStyle(last[0].Seat).Render(m.narrator().Line(last[0])), "")
	}
	page = append(page, banner(strong, m.format().readyTitle())...)
	page = append(page, "", m.settingsLine(), m.clocksLine(), "")
	club := m.clubLines()
	for _, line := range club {
		page = append(page, unbroken(line, minWidth)...)
	}
	if len(club) > 0 {
		page = append(page, "")
	}
	for _, seat := range []game.Seat{m.them(), m.me()} {
		state := faint.Render("… " + m.say("ready.notReady"))
		if v.Sealed[seat] {
			state = good.Render("✓ " + m.say("ready.ready"))
		}
		page = append(page, m.seatStyle(seat).Render(m.Players[seat].Name)+"  "+state)
	}
	return page
}

func (m *model) resultPage(width int) []string {
	headline, reason := m.result()
	style := theirs
	if m.Result.Winner == m.me() {
		style = good
	}
	page := slices.Concat(banner(style, headline), []string{""}, fit.Wrap(reason, width), []string{strong.Render(m.format().standing()), ""})
	for _, e := range m.events {
		if e.Kind == game.EventSetWon {
			page = append(page, faint.Render(m.narrator().Line(e)))
		}
	}
	page = append(page, "")
	for _, line := range m.clubLines() {
		page = append(page, gold.Render(line))
	}
	if m.Result.Reason == peer.ReasonPlayed && !m.isPractice() {
		page = append(page, good.Render("✓ "+m.say("ending.verified")))
	}
	if m.recordLine() != "" {
		page = append(page, m.recordLines(width)...)
	}
	return page
}

// recordLines breaks a long path before the file's name.
func (m *model) recordLines(width int) []string {
	if lines := unbroken(m.recordLine(), width); len(lines) == 1 || m.unkept != nil {
		return lines
	}
	dir, file := filepath.Split(m.record)
	return append(unbroken(m.say("terminal.record", "file", dir), width), unbroken(file, width)...)
}

var keyHelp = []struct{ keys, meaning string }{
	{"1-6", "help.items"}, {"Space", "help.skip"}, {"E  M", "help.emotes"}, {"U", "howto.keyUndo"},
	{"A  V", "help.advice"}, {"G  T", "help.log"}, {"X  Q", "help.leave"}, {"[6]  ·", "help.base"}, {"(6)  *", "help.known"},
}

func (m *model) helpPage(width int) []string {
	page, terms := []string{""}, m.format().terms()
	for _, line := range fit.Wrap(terms.rules, width-4) {
		page = append(page, "  "+line)
	}
	if m.isAtTable() {
		page = append(page, "  "+terms.leader)
	}
	row := func(keys, meaning string) string { return "  " + pad(mine.Render(keys), 14) + meaning }
	page = append(page, "", row("H ↑  L ↓  "+terms.decline[:1], m.say("help.calls", "decline", terms.decline)))
	for _, entry := range keyHelp {
		page = append(page, row(entry.keys, m.say(entry.meaning)))
	}
	if m.isPractice() || m.isDrill() {
		return page
	}
	return append(page, "", "  "+m.say("table.safetyHelp"))
}
