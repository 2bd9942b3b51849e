package tui

import (
	"slices"
	"strings"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/typed"
	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/peer"
)

func (m *model) press(key string) {
	key = strings.ToLower(typed.Narrow(key))
	switch {
	case key == "ctrl+c" && m.overlay == leaveOverlay:
		m.leaving = true
	case key == "ctrl+c", key == "ctrl+d":
		m.askToLeave()
	case key == "t" && m.lang == english:
		m.lang = japanese
	case key == "t":
		m.lang = english
	case key == "m":
		m.muted = !m.muted
	case m.overlay == logOverlay:
		m.pressInLog(key)
	case m.overlay == reviewOverlay:
		m.pressInReview(key)
	case m.overlay != noOverlay:
		m.pressInDialog(key)
	default:
		m.pressAtTable(key)
	}
}

func (m *model) askToLeave() {
	m.skipPauses()
	m.overlay, m.leaving = leaveOverlay, !m.isPlaying() || m.isDrill()
}

func (m *model) pressAtTable(key string) {
	switch {
	case m.behind != nil && (key == "q" || key == "esc" && m.aiming == 0 && len(m.ranking) == 0):
		m.skipPauses()
		m.endDrill()
		m.aiming, m.ranking = 0, nil
	case key == "q":
		m.askToLeave()
	case key == "?":
		m.overlay = helpOverlay
	case !m.hasMet():
	case key == "g":
		m.overlay, m.scroll = logOverlay, 0
	case m.offers(answerKeys[key]):
		m.command(answerKeys[key])
	case key == "v" && m.Result != nil:
		m.openReview()
		m.overlay, m.scroll = reviewOverlay, 0
	case key == "e" && !m.isDrill():
		m.overlay = emoteOverlay
	case key == "x" && m.isPlaying() && !m.isDrill():
		m.overlay = resignOverlay
	case key == "u" && m.CanUndo:
		m.command(practice.CommandUndo)
	case key == "r" && m.canRematch():
		m.command(peer.CommandRematch)
	case key == "n" && m.Result != nil && !m.isPractice():
		m.command(commandNewMatch)
	case m.canChoose():
		m.choose(key)
	case key == "space", key == "enter":
		m.skipPauses()
	}
}

// pressInDialog closes the dialog, whatever the key.
func (m *model) pressInDialog(key string) {
	dialog := m.overlay
	m.overlay = noOverlay
	switch {
	case dialog == emoteOverlay:
		if emote, ok := numbered(peer.Emotes(), key); ok {
			m.visit.send(peer.Command{Kind: peer.CommandEmote, Emote: emote})
		}
	case dialog == resignOverlay && key == "y":
		m.command(peer.CommandResign)
	case dialog == leaveOverlay && m.isPractice():
		m.leaving = key == "y" || key == "q"
	case dialog == leaveOverlay:
		m.leaving, m.resigning = key == "s" || key == "x", key == "x"
	}
}

func (m *model) pressInLog(key string) { m.scrollBy(key, -1, len(m.logLines(m.tableWidth()))) }

func (m *model) pressInReview(key string) {
	if key == "r" && m.retry(m.visit) {
		m.overlay = noOverlay
		return
	}
	m.scrollBy(key, 1, len(m.reviewLines()))
}

// scrollBy closes the overlay at any key that does not scroll. Down is what a step down adds.
func (m *model) scrollBy(key string, down, lines int) {
	page := min(m.height, maxHeight) - chromeHeight
	step, scrolls := map[string]int{"up": -1, "k": -1, "down": 1, "j": 1, "pgup": -page, "pgdown": page, "space": page}[key]
	if !scrolls {
		m.overlay = noOverlay
	}
	m.scroll = max(0, min(m.scroll+down*step, lines-page))
}

func (m *model) choose(key string) {
	switch v := &m.View; {
	case v.Phase == game.PhaseReady && key == "enter":
		m.act(game.Action{Kind: game.Ready})
	case v.Phase == game.PhaseRank:
		m.rank(key)
	case v.Phase == game.PhasePick:
		if item, ok := numbered(v.Offer, key); ok {
			m.act(game.Action{Kind: game.Pick, Item: item})
		}
	case v.Phase == game.PhasePlay && m.aiming != 0:
		m.aim(key)
	case v.Phase == game.PhasePlay:
		m.play(key)
	}
}

func (m *model) rank(key string) {
	item, isItem := numbered(m.View.Offer, key)
	full := len(m.ranking) == draft.HandSize
	switch place := slices.Index(m.ranking, item); {
	case place >= 0:
		m.ranking = slices.Delete(m.ranking, place, place+1)
	case isItem && !full:
		m.ranking = append(m.ranking, item)
	case key == "backspace" && len(m.ranking) > 0:
		m.ranking = m.ranking[:len(m.ranking)-1]
	case key == "esc":
		m.ranking = nil
	case key == "enter" && full:
		m.act(game.Action{Kind: game.Rank, Ranking: draft.Ranking[game.Item](m.ranking)})
	}
}

var callKeys = map[string]game.ActionKind{
	"h": game.High, "up": game.High, "l": game.Low, "down": game.Low, "f": game.Fold, "p": game.Push,
}

func (m *model) play(key string) {
	item, isItem := numbered(m.View.Items[m.me()], key)
	switch {
	case callKeys[key] != 0:
		m.act(game.Action{Kind: callKeys[key]})
	case !isItem:
	case len(m.uses(item)) > 0:
		m.aiming, m.notice = item, remark{}
	case m.View.ItemUsed:
		m.notice = m.remark(m.format().terms().itemLimitKey)
	default:
		m.notice = m.remark("table.notNow")
	}
}

func (m *model) aim(key string) {
	uses := m.uses(m.aiming)
	use, chosen := numbered(uses, key)
	switch {
	case key == "esc", key == "backspace":
		m.aiming = 0
	case key == "enter" && len(uses) == 1:
		m.act(uses[0])
	case chosen && use.Target != 0:
		m.act(use)
	}
}

// numbered returns the choice that a digit stands for.
func numbered[T any](choices []T, key string) (choice T, ok bool) {
	if len(key) != 1 || key[0] < '1' || int(key[0]-'1') >= len(choices) {
		return choice, false
	}
	return choices[key[0]-'1'], true
}
