package tui

import (
	"path/filepath"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/logic-highlow/highlow/game"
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
	page := append(banner(mine, "LOGIC HIGH AND LOW"), "")
	l := m.lobby
	if l == nil || l.online == 0 {
		return append(page, m.say(sayConnecting))
	}
	page = append(page, strong.Render(m.say(sayWaiting)), "")
	if l.room == "" {
		return append(page, faint.Render(m.say(sayOnline, l.online)))
	}
	page = append(page, faint.Render(m.say(sayRoom)), gold.Render(l.room), "", faint.Render(m.say(sayInvitation)))
	return append(page, unbroken(l.invitation(), width)...)
}

func (m *model) readyPage() (page []string) {
	v := &m.View
	if last := m.since(game.EventSetWon); last != nil {
		page = append(page, m.seatStyle(last[0].Seat).Render(m.narrator().Line(last[0])), "")
	}
	page = append(page, banner(strong, m.readyTitle())...)
	page = append(page, "", m.settingsLine(), "")
	for _, seat := range []game.Seat{m.them(), m.me()} {
		state := faint.Render("… " + m.say(sayNotReady))
		if v.Sealed[seat] {
			state = good.Render("✓ " + m.say(sayReady))
		}
		page = append(page, m.seatStyle(seat).Render(m.Players[seat].Name)+"  "+state)
	}
	return page
}

func (m *model) resultPage(width int) []string {
	title, reason := m.verdict()
	style := theirs
	if m.Result.Winner == m.me() {
		style = good
	}
	page := slices.Concat(banner(style, title), []string{""}, wrap(reason, width), []string{strong.Render(m.standing()), ""})
	for _, e := range m.events {
		if e.Kind == game.EventSetWon || e.Kind == game.EventRanked {
			page = append(page, faint.Render(m.narrator().Line(e)))
		}
	}
	page = append(page, "")
	if m.Result.Reason == peer.ReasonPlayed && !m.isPractice() {
		page = append(page, good.Render("✓ "+m.say(sayVerified)))
	}
	if m.record != "" {
		page = append(page, m.recordLines(width)...)
	}
	return page
}

// recordLines breaks a long path before the file's name.
func (m *model) recordLines(width int) []string {
	if lines := unbroken(m.say(sayRecord, m.record), width); len(lines) == 1 {
		return lines
	}
	dir, file := filepath.Split(m.record)
	return append(unbroken(m.say(sayRecord, dir), width), unbroken(file, width)...)
}

func (m *model) helpPage(width int) []string {
	page, rules, calls := []string{""}, m.say(rulesWords, game.PointsPerSet), callsHelp
	if m.isRace() {
		rules, calls = m.say(raceRulesWords, game.WinningStage), raceCallsHelp
	}
	for _, line := range wrap(rules, width-4) {
		page = append(page, "  "+line)
	}
	if m.isAtTable() && m.isRace() {
		page = append(page, "  "+m.say(sayLeader, m.Players[m.View.Race.Leader].Name))
	} else if m.isAtTable() {
		page = append(page, "  "+m.say(sayTie, m.Players[m.View.TieWinner].Name))
	}
	page = append(page, "")
	for _, entry := range append([]helpEntry{calls}, helpWords...) {
		page = append(page, "  "+pad(mine.Render(entry.keys), 14)+m.say(entry.text))
	}
	if m.isPractice() {
		return page
	}
	return append(page, "", "  "+m.say(safetyWords))
}
