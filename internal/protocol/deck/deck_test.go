package deck

import (
	"bytes"
	"testing"

	"github.com/logic-highlow/highlow/internal/protocol/digest"
)

var all = []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}

type table struct {
	*Deck
	t     *testing.T
	seeds [2]digest.Hash
	hands [2]*Hand
}

func seedOf(n int) digest.Hash { return digest.Sum("test", digest.Int(n)) }

func deal(t *testing.T, seeds [2]digest.Hash) *table {
	d := New()
	tb := &table{d, t, seeds, [2]*Hand{d.Hand(0, seeds[0]), d.Hand(1, seeds[1])}}
	tb.shuffle(all)
	return tb
}

func (tb *table) ok(fault *Fault) {
	tb.t.Helper()
	if fault != nil {
		tb.t.Fatalf("%+v", fault)
	}
}

func (tb *table) shuffle(slots []int) {
	for seat, h := range tb.hands {
		tb.ok(tb.AddPass(Origin{Seat: seat}, slots, h.Pass(slots)))
	}
}

// show has the other seat send its shares of from, as if they were of slots.
func (tb *table) show(viewer int, slots, from []int) *Fault {
	tb.ok(tb.AddShares(Origin{Seat: 1 - viewer}, slots, tb.hands[1-viewer].Shares(from), nil))
	return tb.hands[viewer].Read()
}

func (tb *table) audit() ([]Layout, *Fault) {
	return tb.Audit([2]*digest.Hash{&tb.seeds[0], &tb.seeds[1]}, -1)
}

func TestCardsOpenAsTheAuditLaysThem(t *testing.T) {
	tb := deal(t, [2]digest.Hash{seedOf(1), seedOf(2)})
	tb.ok(tb.show(0, all, all))
	dealt := tb.hands[0].Known()
	tb.ok(tb.hands[1].Read())
	if tb.hands[1].Known() != (Layout{}) {
		t.Error("a private look showed the other seat a card")
	}

	tb.shuffle(all[3:])
	tb.ok(tb.show(1, all[3:], all[3:]))
	tb.ok(tb.hands[0].Read())
	if got := tb.hands[0].Known(); got != (Layout{dealt[0], dealt[1], dealt[2]}) {
		t.Errorf("after a reshuffle seat 0 knows %v", got)
	}
	reshuffled := tb.hands[1].Known()
	copy(reshuffled[:], dealt[:3])

	layouts, fault := tb.audit()
	if tb.ok(fault); len(layouts) != 2 || layouts[0] != dealt || layouts[1] != reshuffled || dealt == reshuffled {
		t.Errorf("audit %v, opened %v and %v", layouts, dealt, reshuffled)
	}
}

func TestShareOfAnotherSlot(t *testing.T) {
	tb := deal(t, [2]digest.Hash{seedOf(1), seedOf(2)})
	tb.ok(tb.show(0, []int{1}, []int{2})) // it opens to a card, so only the audit can tell
	if _, fault := tb.audit(); fault == nil || fault.Seat != 1 || fault.Rule != BadShare {
		t.Errorf("audit: %+v", fault)
	}
	if _, fault := tb.Audit([2]*digest.Hash{&tb.seeds[0], nil}, -1); fault != nil {
		t.Errorf("the honest seat fails its audit: %+v", fault)
	}
	if tb.show(0, []int{1}, []int{1}) == nil {
		t.Error("one slot opened to two cards")
	}

	tb = deal(t, tb.seeds)
	tb.ok(tb.show(0, []int{1}, []int{1}))
	if tb.show(0, []int{2}, []int{1}) == nil {
		t.Error("two slots opened to one card")
	}
}

// A hand that made its pass looks up what a restored one must multiply for.
func TestARestoredHandAgreesWithTheOneThatDealt(t *testing.T) {
	tb := deal(t, [2]digest.Hash{seedOf(1), seedOf(2)})
	for range 2 {
		for seat, dealt := range tb.hands {
			restored := tb.Hand(seat, tb.seeds[seat])
			tb.ok(tb.show(seat, all[3:], all[3:]))
			if tb.ok(restored.Read()); restored.Known() != dealt.Known() || !bytes.Equal(restored.Shares(all), dealt.Shares(all)) {
				t.Errorf("seat %d differs after %d shuffles", seat, tb.Shuffles())
			}
			// A bare face is no share, whatever it is looked up among.
			if card := dealt.card(tb.Shuffles()-1, faces()[0]); card != 0 {
				t.Errorf("seat %d opens a bare face to %d", seat, card)
			}
		}
		tb.shuffle(all[3:])
	}
}

// With one seat's seed fixed, the other's alone must make every card equally
// likely in every slot.
func TestOneHonestSeatMakesTheDealUniform(t *testing.T) {
	if testing.Short() {
		t.Skip("long sweeps are left out with -short")
	}
	opened := func(t *testing.T, seeds [2]digest.Hash) Layout {
		tb := deal(t, seeds)
		tb.ok(tb.show(0, all, all))
		return tb.hands[0].Known()
	}
	// The same order without the multiplications, which allows far more deals.
	permuted := func(_ *testing.T, seeds [2]digest.Hash) Layout {
		cards := Layout{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}
		permute(&keys{seed: seeds[0]}, 0, cards[:])
		permute(&keys{seed: seeds[1]}, 0, cards[:])
		return cards
	}
	if seeds := [2]digest.Hash{seedOf(1), seedOf(2)}; opened(t, seeds) != permuted(t, seeds) {
		t.Fatal("the shortcut deals other cards")
	}
	for fixed := range 2 {
		for deals, cardsOf := range map[int]func(*testing.T, [2]digest.Hash) Layout{200: opened, 50_000: permuted} {
			var counts [Size][Size + 1]float64
			for n := range deals {
				seeds := [2]digest.Hash{seedOf(n), seedOf(n)}
				seeds[fixed] = seedOf(-1)
				for slot, card := range cardsOf(t, seeds) {
					counts[slot][card]++
				}
			}
			expected, chi2 := float64(deals)/Size, 0.0
			for _, slot := range counts {
				for _, n := range slot[1:] {
					chi2 += (n - expected) * (n - expected) / expected
				}
			}
			// Nine tenths of the sum follow chi-squared with 81 degrees of freedom,
			// which passes 126 once in a thousand times.
			chi2 *= 0.9
			if t.Logf("seat %d fixed, %d deals: chi-squared %.1f", fixed, deals, chi2); chi2 > 126 {
				t.Error("the deal is biased")
			}
		}
	}
}

// A batch that failed honest decks would go unnoticed but for its cost.
func TestBatchHoldsExactlyWhenEveryClaimDoes(t *testing.T) {
	tb := deal(t, [2]digest.Hash{seedOf(1), seedOf(2)})
	tb.ok(tb.show(0, all[:2], all[:2]))
	tb.shuffle(all[2:])
	tb.ok(tb.show(1, all[2:4], all[2:4]))
	holds := func() bool {
		var b batch
		for _, e := range tb.entries {
			b.addEntry(&e, &keys{seed: tb.seeds[e.Seat]})
		}
		return b.holds()
	}
	for i, e := range tb.entries {
		// Swapped points leave an unweighted sum as it was.
		if e.sent[0], e.sent[1] = e.sent[1], e.sent[0]; holds() {
			t.Errorf("it holds with two points of entry %d swapped", i)
		}
		e.sent[0], e.sent[1] = e.sent[1], e.sent[0]
	}
	if !holds() {
		t.Error("it fails an honest deck")
	}
}
