package engine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/practice"
)

// guidedSeed deals a deck that fits guidedDeck. When a change of the rules
// breaks that, TestGuidedDeckFitsTheRules names a seed that does.
const guidedSeed practice.Seed = "413221"

const guidedItem = game.XRay

var (
	high = game.Action{Kind: game.High}
	low  = game.Action{Kind: game.Low}
)

// A lesson is one choice of the guided deck. Its tip takes every number from the
// view, so that it outlives the seed.
type lesson struct {
	seat   game.Seat
	action game.Action // zero if the choice is free
	tip    text
}

var guidedDeck = []lesson{
	{learner, high, text{
		"The cards are 1 to 10, one of each. Is the next one higher or lower than {base}? Call HIGH.",
		"カードは1から10が1枚ずつ。次は{base}より大きい？小さい？ まずはHIGHをコール。",
	}},
	{learner, low, text{
		"Right! Each right call adds a point to the pot. Few cards beat {base}, so call LOW.",
		"的中！ 当てるたびにポットが1点増えます。{base}より大きいカードは少ないのでLOW。",
	}},
	{learner, game.Action{Kind: game.Fold}, text{
		"The tracker shows {higher} unseen cards above {base} and {lower} below. Risky! FOLD to bank the pot.",
		"トラッカーを見ると、残りは上に{higher}枚、下に{lower}枚。危ないのでFOLDしてポットを得点に。",
	}},
	{seat: house, action: high},
	{seat: house, action: low},
	{learner, game.Action{Kind: game.Use, Item: guidedItem}, text{
		"A bust! One wrong call hands over the whole pot. Play it safe: use your {item} item.",
		"相手がバスト！ 外すとポットは丸ごと相手のもの。アイテムの{item}で安全にいきましょう。",
	}},
	{learner, low, text{
		"Only you can see that the next card is {next}. You may use one item a turn. Call LOW.",
		"次は{next}。見えているのはあなただけです。アイテムは1ターンに1つ。LOWをコール。",
	}},
	{learner, high, text{
		"One card is left, but four are unseen: three lie in the Void, out of play. HIGH is likelier.",
		"山札は残り1枚、見ていないカードは4枚。3枚はヴォイドにあって出てきません。HIGHが有利。",
	}},
	{seat: learner, tip: text{
		"That is the game! Reach {goal} points, or lead after {decks} decks, to win the set. Over to you.",
		"基本はこれだけ！ {goal}点先取か、{decks}デッキ終了時のリードでセット獲得。あとは自由にどうぞ。",
	}},
}

func guidedMoves() (moves []practice.Move) {
	for _, l := range guidedDeck {
		moves = append(moves, practice.Move{Seat: l.seat, Action: l.action})
	}
	return moves
}

func (l lesson) allows(a game.Action) bool { return l.action == game.Action{} || l.action == a }

// teach gives f the tip, and leaves it only the actions that the tip asks for.
func (l lesson) teach(f *frame) {
	v := &f.View
	v.Legal = slices.DeleteFunc(slices.Clone(v.Legal), func(a game.Action) bool { return !l.allows(a) })

	lower, _ := slices.BinarySearch(v.Unknown, v.Base)
	var next game.Card
	if len(v.Deck) > 0 {
		next = v.Deck[0].Card
	}
	fill := func(name, value string) {
		f.Tip = text{strings.ReplaceAll(f.Tip.EN, name, value), strings.ReplaceAll(f.Tip.JA, name, value)}
	}
	f.Tip = l.tip
	fill("{item}", guidedItem.Name())
	for name, n := range map[string]int{
		"{base}": int(v.Base), "{next}": int(next), "{lower}": lower, "{higher}": len(v.Unknown) - lower,
		"{goal}": game.PointsPerSet, "{decks}": game.DecksPerSet,
	} {
		fill(name, strconv.Itoa(n))
	}
}

// skipDraft plays both seats up to the first call: the learner asks for the
// first three items offered, and the house for the rest.
func skipDraft(table *game.Table) error {
	ready := game.Action{Kind: game.Ready}
	if err := cmp.Or(table.Apply(learner, ready), table.Apply(house, ready)); err != nil {
		return err
	}
	offer := table.View(learner).Offer
	return cmp.Or(
		table.Apply(learner, game.Action{Kind: game.Rank, Ranking: [3]game.Item(offer)}),
		table.Apply(house, game.Action{Kind: game.Rank, Ranking: [3]game.Item(offer[3:])}),
	)
}
