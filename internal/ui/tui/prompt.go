package tui

import (
	"cmp"
	"strconv"

	"charm.land/lipgloss/v2"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/playout"
	"github.com/logic-highlow/highlow/peer"
)

const choiceGap = "   "

// prompt returns the two lines that say what is asked, and which keys answer.
func (m *model) prompt() (status, choices string) {
	stay := button("Esc", m.say("leave.keepPlaying"))
	switch m.overlay {
	case helpOverlay:
		return m.warning(), button("Esc", m.say("common.close"))
	case logOverlay:
		return m.warning(), join(choiceGap, button("↑↓", m.say("terminal.scroll")), button("Esc", m.say("common.close")))
	case reviewOverlay:
		return m.rematchLine(), join(choiceGap, button("↑↓", m.say("terminal.scroll")),
			when(m.canRetry(), button("R", m.say("summary.retryAll"))), button("Esc", m.say("common.close")))
	case emoteOverlay:
		return m.emotePrompt()
	case resignOverlay:
		return gold.Render(m.say("leave.resignAsk")), join(choiceGap, button("Y", m.say("leave.resign")), stay)
	case leaveOverlay:
		if m.isPractice() {
			return gold.Render(m.say("leave.ask")), join(choiceGap, button("Y", m.say("leave.leave")), stay)
		}
		return gold.Render(m.say("leave.ask")) + " " + m.say("leave.help"),
			join(choiceGap, button("X", m.say("leave.resign")), button("S", m.say("leave.stepAway")), stay)
	default:
	}
	status, choices = m.matchPrompt()
	if choices == "" && len(m.backlog) > 0 {
		choices = faint.Render("[Space] " + m.say("terminal.skip"))
	}
	return cmp.Or(m.warning(), status), choices
}

func (m *model) emotePrompt() (status, choices string) {
	for i, emote := range peer.Emotes() {
		choices = join(choiceGap, choices, button(strconv.Itoa(i+1), m.say("table.emote."+string(emote))))
	}
	mute := "terminal.mute"
	if m.muted {
		mute = "terminal.unmute"
	}
	return join(choiceGap, strong.Render(m.say("table.emotes")), button("M", m.say(mute)), button("Esc", m.say("common.cancel"))), choices
}

func (m *model) matchPrompt() (status, choices string) {
	v := &m.View
	switch {
	case !m.hasMet():
		return "", ""
	case m.Result != nil:
		return m.rematchLine(), join(choiceGap,
			when(m.canRematch(), button("R", m.say("ending.rematch"))),
			button("V", m.say("review.title")),
			when(!m.isPractice(), button("N", m.say(cmp.Or(when(m.bulletin != nil, "terminal.standings"), "terminal.newMatch")))),
			button("Q", m.say("leave.leave")))
	case m.isDrill() && m.Task.Answer != nil:
		return "", join(choiceGap, when(m.Task.More, button("N", m.say("drill.next"))), button("Q", m.say(m.wayOut())))
	case !m.canChoose():
		return m.activity(), ""
	case v.Phase == game.PhaseReady:
		return "", button("Enter", m.say("ready.ready"))
	case v.Phase == game.PhaseRank:
		return m.say("terminal.byKeys", "help", m.say("draft.rankHelp")), join(choiceGap,
			when(len(m.ranking) == draft.HandSize, button("Enter", m.say("draft.lockIn"))),
			when(len(m.ranking) > 0, button("Backspace", m.say("terminal.takeBack"))))
	case v.Phase == game.PhasePick:
		return mine.Render(m.say("table.yourTurn")), m.say("terminal.byKeys", "help", m.format().terms().pickHelp)
	case m.aiming != 0:
		return itemName(m.aiming), m.targets()
	}
	playOut := when(m.offers(playout.Command), button("O", m.say("drill.playOut")))
	return join(dot, mine.Render(m.say("table.yourTurn")), m.format().status(), playOut), m.calls()
}

// activity says what the player is waiting for.
func (m *model) activity() string {
	switch v := &m.View; {
	case v.Sealed[m.me()]:
		return m.say("ready.waitingFor", "name", m.opponent())
	case m.spentDeck != nil:
		return m.say("table.deckOver", "deck", m.spentDeck.DeckNumber) + dot + m.say("table.voidShown")
	case v.Phase == game.PhaseDeal, v.Phase == game.PhaseBase:
		return m.say("table.shuffling")
	case v.Phase == game.PhaseAudit:
		return m.say("table.auditing")
	case v.Turn == m.them():
		return join(dot, theirs.Render(m.say("table.theirTurn", "name", m.opponent())), m.format().status())
	}
	return ""
}

func (m *model) calls() string {
	v := &m.View
	call := func(key string, style lipgloss.Style, name, meaning string, chance float64) string {
		return button(key, join(" ", style.Render(name), meaning, m.odds(chance)))
	}
	return join(choiceGap,
		call("L", mine, "LOW", m.say("table.below", "base", v.Pivot), v.Odds.Low),
		m.format().declineButton(),
		call("H", gold, "HIGH", m.say("table.above", "base", v.Pivot), v.Odds.High))
}

func (m *model) targets() (choices string) {
	for i, use := range m.uses(m.aiming) {
		choice := button("Enter", m.say("table.use"))
		if use.Target != 0 {
			choice = button(strconv.Itoa(i+1), use.Target.Label(m.lang))
		}
		choices = join(choiceGap, choices, choice)
	}
	return join(choiceGap, choices, button("Esc", m.say("common.cancel")))
}
