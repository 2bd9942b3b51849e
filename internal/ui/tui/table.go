package tui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/logic-highlow/highlow/game"
)

const cardWidth = 6

// felt returns the view whose cards are on show.
func (m *model) felt() *game.View { return cmp.Or(m.spentDeck, &m.View) }

func (m *model) tablePage(width, height int) []string {
	top := slices.Concat([]string{m.playerBar(m.them(), width)}, m.inventory(m.them(), width))
	bottom := slices.Concat([]string{m.playerBar(m.me(), width)}, m.inventory(m.me(), width))
	felt := append(m.cardRows(), m.tracker(), cmp.Or(join(dot, m.flash(), m.effects()), m.legend()))
	spare := height - len(top) - len(felt) - len(bottom)
	if m.hasSidebar() {
		return slices.Concat(top, middle(felt, width, len(felt)+spare), bottom)
	}
	logHeight := min(spare, max(4, spare-2))
	log := atLeast(lastLines(m.logLines(width), logHeight), logHeight)
	return slices.Concat(top, middle(felt, width, len(felt)+spare-logHeight), log, bottom)
}

// cardRows lays the deck out in the order it is turned, then the Void, and the pot
// or the question's number.
func (m *model) cardRows() []string {
	v := m.felt()
	var discards, base, deck, void []string
	for _, card := range v.Discards {
		discards = append(discards, drawCard(lipgloss.RoundedBorder(), faint, strconv.Itoa(int(card)), false))
	}
	upcoming := v.Deck
	if v.Base != 0 {
		base = []string{drawCard(lipgloss.ThickBorder(), strong, strconv.Itoa(int(v.Base)), false)}
	} else {
		upcoming = make([]game.Slot, game.DeckSize)
	}
	for _, slot := range upcoming {
		deck = append(deck, drawSlot(slot, cardBack))
	}
	for _, slot := range v.Void {
		void = append(void, drawSlot(slot, plainStyle.Foreground(lipgloss.Magenta)))
	}
	label, number := m.format().stake()
	counter := []string{drawCard(lipgloss.DoubleBorder(), gold, number, false)}
	row := lipgloss.JoinHorizontal(lipgloss.Top, zone(m.say("table.discards"), discards), zone(m.say("table.base"), base),
		zone(m.say("table.deck"), deck), " ", zone(m.say("table.void"), void), " ", zone(label, counter))
	return strings.Split(row, "\n")
}

// zone lets the label use the margins too, since it may be wider than one card.
func zone(label string, cards []string) string {
	if len(cards) == 0 {
		return "  "
	}
	row := plainStyle.Padding(0, 1).Render(lipgloss.JoinHorizontal(lipgloss.Top, cards...))
	return centre(faint.Render(label), lipgloss.Width(row)) + "\n" + row
}

func drawSlot(slot game.Slot, back lipgloss.Style) string {
	if slot.FaceUp {
		back = plainStyle
	} else if slot.Card != 0 {
		back = mine
	}
	return drawCard(lipgloss.RoundedBorder(), back, face(slot, "░░░░"), slot.Spied)
}

func drawCard(b lipgloss.Border, style lipgloss.Style, text string, spied bool) string {
	const inside = cardWidth - 2
	corner := cmp.Or(when(spied, theirs.Render("*")), style.Render(b.TopRight))
	return style.Render(b.TopLeft+strings.Repeat(b.Top, inside)) + corner + "\n" +
		style.Render(b.Left+centre(text, inside)+b.Right) + "\n" +
		style.Render(b.BottomLeft+strings.Repeat(b.Bottom, inside)+b.BottomRight)
}

// tracker shows which of the ten cards may still come.
func (m *model) tracker() string {
	v := m.felt()
	line := faint.Render(m.say("table.tracker")) + " "
	for card := game.Card(1); card <= game.NumCards; card++ {
		number, mark := strconv.Itoa(int(card)), faint.Render(" · ")
		isKnown := func(slot game.Slot) bool { return slot.Card == card && !slot.FaceUp }
		switch {
		case card == v.Base:
			mark = strong.Render("[" + number + "]")
		case v.Base == 0 || slices.Contains(v.Unknown, card):
			mark = " " + number + " "
		case slices.ContainsFunc(slices.Concat(v.Deck, v.Void[:]), isKnown):
			mark = mine.Render("(" + number + ")")
		}
		line += pad(mark, 4)
	}
	return line
}

func (m *model) legend() string {
	v := m.felt()
	slots := slices.Concat(v.Deck, v.Void[:])
	known := slices.ContainsFunc(slots, func(s game.Slot) bool { return s.Card != 0 && !s.FaceUp })
	spied := slices.ContainsFunc(slots, func(s game.Slot) bool { return s.Spied })
	return faint.Render(join(choiceGap, when(known, "( ) "+m.say("table.card.known")), when(spied, "* "+m.say("table.spied"))))
}

func (m *model) effects() string {
	line := m.effectsLine()
	return when(line != "", gold.Render(line))
}

func (m *model) flash() string { return when(!m.Anew, m.format().flash()) }
