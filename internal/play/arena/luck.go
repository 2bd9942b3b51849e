package arena

import (
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/market"
	"github.com/logic-highlow/highlow/internal/play/master"
	"github.com/logic-highlow/highlow/internal/play/model"
)

// A luckMeter adds up what the cards and tosses of a dealt match give seat 0, in its
// chance to win. Each counts for the master's guess at the position after it, less the
// mean of that guess over all that could have come. So luck averages zero however poor
// the guess, which the coach's does not: a result less its luck favours no style.
type luckMeter struct {
	luck float64 // of the match so far

	values   *master.Values
	judge    *master.Judge
	dealer   model.Dealer
	joint    model.Outlook // of one who is shown every look
	weight   float64       // of the present set, in the match
	rankings [2]game.Action
}

// newLuckMeter returns one for matches of a format, under the rules that the master knows.
func newLuckMeter(format game.Format) (*luckMeter, error) {
	values, err := master.Learned()
	if err != nil {
		return nil, err
	}
	return &luckMeter{values: values, judge: master.NewJudge(values.Of(format == game.FormatZ))}, nil
}

// apply is [game.Table.Apply], and measures all that the table then deals.
func (m *luckMeter) apply(table *game.Table, seat game.Seat, a game.Action) error {
	before, cards := table.State(), table.Cards()
	if err := table.Apply(seat, a); err != nil {
		return err
	}
	switch after := table.State(); {
	case before.Phase() == game.PhasePlay:
		if a.Item == game.Scramble {
			cards = table.Cards()
		}
		m.play(a, cards)
	case after.Phase() == game.PhasePlay:
		m.rankings[seat] = a
		onlooker := game.NewKnowledge(0)
		m.endDraft(onlooker.View(before), onlooker.View(after).Items)
	default:
		m.rankings[seat] = a
		return nil
	}
	for p := &m.joint; p.Phase == model.Dealing || p.Phase == model.Playing && !p.Chooses(); {
		if p.Phase == model.Dealing {
			cards = table.Cards()
		}
		m.play(model.Turn, cards)
	}
	return nil
}

func (m *luckMeter) endDraft(v game.View, hands [2][]game.Item) {
	stakes, p := m.values.StakesIn(&v), model.PositionOf(&v)
	p.Phase, p.Hands = model.Dealing, [2]model.Hand{model.HandOf(hands[0]...), model.HandOf(hands[1]...)}
	m.weight, m.joint = stakes.Won-stakes.Lost, model.Outlook{Position: p, Seat: game.Nobody}
	if v.Phase == game.PhaseRank {
		mean := m.judge.Market(p, 0, v.Offer, 0).AfterRankings(market.RankingOf(v.Offer, m.rankings[0]), market.RankingOf(v.Offer, m.rankings[1]))
		m.luck += m.weight * (m.guess(&p) - mean)
	}
}

func (m *luckMeter) play(a game.Action, cards game.Layout) {
	outcomes, mark := m.dealer.Outcomes(&m.joint, a)
	defer m.dealer.Release(mark)
	if !m.joint.Play(a, cards) {
		panic("arena: the model refused the table's own card")
	}
	if len(outcomes) == 1 {
		return
	}
	var mean, guess float64
	for i := range outcomes {
		if i == 0 || outcomes[i].Position != outcomes[i-1].Position {
			guess = m.guess(&outcomes[i].Position)
		}
		mean += outcomes[i].Chance * guess
	}
	m.luck += m.weight * (m.guess(&m.joint.Position) - mean)
}

// guess returns seat 0's chance in the eyes of the mover or, if only the other has a secret, in theirs.
func (m *luckMeter) guess(p *model.Position) float64 {
	seat := max(p.Turn, 0)
	if p.Seen[seat]&^p.Seen[seat.Other()] == 0 && !p.Shared() {
		seat = seat.Other()
	}
	chance := m.judge.Chance(&model.Outlook{Position: p.As(seat), Seat: seat}, 0)
	if seat == 1 {
		return 1 - chance
	}
	return chance
}
