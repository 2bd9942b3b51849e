package tui

import (
	"cmp"
	"strconv"

	"charm.land/lipgloss/v2"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
)

const choiceGap = "   "

// prompt returns the two lines that say what is asked, and which keys answer.
func (m *model) prompt() (status, choices string) {
	stay := button("Esc", m.say(sayKeepPlaying))
	switch m.overlay {
	case helpOverlay:
		return m.warning(), button("Esc", m.say(sayClose))
	case logOverlay:
		return m.warning(), join(choiceGap, button("↑↓", m.say(sayScroll)), button("Esc", m.say(sayClose)))
	case emoteOverlay:
		return m.emotePrompt()
	case resignOverlay:
		return gold.Render(m.say(sayResignAsk)), join(choiceGap, button("Y", m.say(sayResign)), stay)
	case leaveOverlay:
		if m.isPractice() {
			return gold.Render(m.say(sayLeaveAsk)), join(choiceGap, button("Y", m.say(sayLeave)), stay)
		}
		return gold.Render(m.say(sayLeaveAsk)) + " " + m.say(sayLeaveHelp),
			join(choiceGap, button("X", m.say(sayResign)), button("S", m.say(sayStepAway)), stay)
	default:
	}
	status, choices = m.matchPrompt()
	if choices == "" && len(m.backlog) > 0 {
		choices = faint.Render("[Space] " + m.say(saySkip))
	}
	return cmp.Or(m.warning(), status), choices
}

func (m *model) emotePrompt() (status, choices string) {
	for i, emote := range peer.Emotes() {
		choices = join(choiceGap, choices, button(strconv.Itoa(i+1), m.say(emoteWords[emote])))
	}
	mute := sayMute
	if m.muted {
		mute = sayUnmute
	}
	return join(choiceGap, strong.Render(m.say(sayEmotes)), button("M", m.say(mute)), button("Esc", m.say(sayCancel))), choices
}

func (m *model) matchPrompt() (status, choices string) {
	v := &m.View
	switch {
	case !m.hasMet():
		return "", ""
	case m.Result != nil:
		return m.rematchLine(), join(choiceGap,
			when(m.canRematch(), button("R", m.say(sayRematch))),
			when(!m.isPractice(), button("N", m.say(sayNewMatch))),
			button("Q", m.say(sayLeave)))
	case !m.canChoose():
		return m.activity(), ""
	case v.Phase == game.PhaseReady:
		return "", button("Enter", m.say(sayReady))
	case v.Phase == game.PhaseRank:
		return m.say(sayRankHelp), join(choiceGap,
			when(len(m.ranking) == draft.HandSize, button("Enter", m.say(sayLockIn))),
			when(len(m.ranking) > 0, button("Backspace", m.say(sayTakeBack))))
	case v.Phase == game.PhasePick && m.isRace():
		return mine.Render(m.say(sayYourTurn)), m.say(sayRacePickHelp)
	case v.Phase == game.PhasePick:
		return mine.Render(m.say(sayYourTurn)), m.say(sayPickHelp)
	case m.aiming != 0:
		return itemName(m.aiming), m.targets()
	}
	return join(dot, mine.Render(m.say(sayYourTurn)), m.questionLine()), m.calls()
}

// activity says what the player is waiting for.
func (m *model) activity() string {
	switch v := &m.View; {
	case v.Sealed[m.me()]:
		return m.say(sayWaitingFor, m.opponent())
	case m.spentDeck != nil:
		return m.say(sayDeckOver)
	case v.Phase == game.PhaseDeal, v.Phase == game.PhaseBase:
		return m.say(sayShuffling)
	case v.Phase == game.PhaseAudit:
		return m.say(sayAuditing)
	case v.Turn == m.them():
		return join(dot, theirs.Render(m.say(sayTheirTurn, m.opponent())), m.questionLine())
	}
	return ""
}

func (m *model) calls() string {
	v := &m.View
	call := func(key string, style lipgloss.Style, name, meaning string, chance float64) string {
		return button(key, join(" ", style.Render(name), meaning, m.odds(chance)))
	}
	fold := button("F", good.Render("FOLD")+" "+m.say(sayBank, v.Pot))
	switch {
	case m.isRace():
		fold = m.pushButton()
	case v.Pot == 0:
		fold = faint.Render("FOLD " + m.say(sayNoPot))
	case !v.Allows(game.Action{Kind: game.Fold}):
		fold = faint.Render("FOLD " + m.say(sayLocked))
	}
	return join(choiceGap,
		call("L", mine, "LOW", m.say(sayBelow, v.Pivot), v.Odds.Low),
		fold,
		call("H", gold, "HIGH", m.say(sayAbove, v.Pivot), v.Odds.High))
}

func (m *model) targets() (choices string) {
	for i, use := range m.uses(m.aiming) {
		choice := button("Enter", m.say(sayRun))
		if use.Target != 0 {
			choice = button(strconv.Itoa(i+1), use.Target.Label(m.lang))
		}
		choices = join(choiceGap, choices, choice)
	}
	return join(choiceGap, choices, button("Esc", m.say(sayCancel)))
}
