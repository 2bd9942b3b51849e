package peer

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/deck"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
	"github.com/logic-highlow/highlow/internal/testing/golden"
)

// A publishedRecord is one line of testdata/records/verdicts.json.
type publishedRecord struct {
	File      string    `json:"file"`
	About     string    `json:"about"`
	Verdict   Verdict   `json:"verdict"`
	Winner    game.Seat `json:"winner"`
	Owing     *[2]bool  `json:"owing,omitzero"`
	Seat      *int      `json:"seat,omitzero"`
	Message   *int      `json:"message,omitzero"`
	Rule      string    `json:"rule,omitzero"`
	StateHash string    `json:"state_hash,omitzero"`
}

func (p publishedRecord) judged(report Report) publishedRecord {
	p = publishedRecord{File: p.File, About: p.About, Verdict: report.Verdict, Winner: report.Winner}
	switch report.Verdict {
	case Cheat:
		p.Seat, p.Message, p.Rule = new(int(report.Violation.Seat)), &report.Violation.Message, report.Violation.Rule
	case Unfinished:
		p.Owing, p.StateHash = &report.Owing, report.StateHash
	default:
		p.StateHash = report.StateHash
	}
	return p
}

// A recordRecipe makes a record whose name begins with its verdict.
type recordRecipe struct {
	name, about string
	make        func(r *rogue) []byte
}

func recordRecipes() []recordRecipe {
	stored := func(play func(r *rogue)) func(*rogue) []byte {
		return func(r *rogue) []byte { play(r); return r.victim.saved.Record }
	}
	at := func(r *rogue, kind string) { r.advanceUntil(func() bool { return r.owes() == kind }) }
	tried := func(name string) func(*rogue) []byte {
		cheats := allCheats()
		c := cheats[slices.IndexFunc(cheats, func(c cheat) bool { return c.name == name })]
		return stored(func(r *rogue) {
			r.advanceUntil(func() bool { return c.when(r) })
			c.try(r)
		})
	}
	edited := func(change func(r *rogue, frames [][]byte) [][]byte) func(*rogue) []byte {
		return func(r *rogue) []byte {
			at(r, wire.Pass)
			return fileOf(change(r, framesOf(r.t, r.victim.saved.Record)))
		}
	}
	unchanged := edited(func(_ *rogue, frames [][]byte) [][]byte { return frames })
	return []recordRecipe{
		{"valid-played", "one set, played out", stored((*rogue).behave)},
		{"valid-loser-keeps-seed", "the loser's last seed is missing", func(r *rogue) []byte {
			r.advanceUntil(r.decided)
			frames := framesOf(r.t, r.victim.saved.Record) // they end with the honest side's seed
			if r.me.Result().Winner == game.Nobody {
				frames[len(frames)-1] = r.sign(r.seat, r.backdated(r.honest(), len(r.theirs())-1))
			}
			return fileOf(frames)
		}},
		{"valid-resigned", "a resignation in mid-deck, and its close", stored(func(r *rogue) {
			at(r, wire.Act)
			r.post(r.parting(wire.Resign))
		})},
		{"valid-resignations-cross", "both resign at once, and seat 0's counts", stored(func(r *rogue) {
			m := r.parting(wire.Resign)
			r.do(r.seat.Other(), Command{Kind: CommandResign})
			r.post(m)
			r.behave()
		})},
		{"unfinished-no-close", "a resignation that is not answered", stored(func(r *rogue) {
			at(r, wire.Act)
			r.victimDoes(Command{Kind: CommandResign})
		})},
		{"unfinished-winner-keeps-seed", "the deciding card, but no seed from the winner", func(r *rogue) []byte {
			r.behave()
			won := r.view().Chains[r.victim.result.Winner]
			frames := framesOf(r.t, r.victim.saved.Record)
			return fileOf(frames[:slices.IndexFunc(frames, func(f []byte) bool { return bytes.Equal(f, won[len(won)-1].Frame) })])
		}},
		{"unfinished-cut", "cut in the middle of an entry", func(r *rogue) []byte { file := unchanged(r); return file[:len(file)-50] }},
		{"cheat-" + ledger.Equivocation, "two messages with one number", tried("take back the last message")},
		{"cheat-" + ledger.WrongState, "a state that the history does not give", tried("name a false state or winner")},
		{"cheat-" + ledger.OutOfTurn, "a reveal before both commits", tried("reveal before the opponent has committed")},
		{"cheat-" + ledger.Malformed, "a commit that carries a card", tried("smuggle a card")},
		{"cheat-" + ledger.FalseReveal, "a copied commitment", tried("copy the commitment, and then the reveal")},
		{"cheat-" + ledger.IllegalAction, "a ranking with an item twice", tried("rank an item twice")},
		{"cheat-" + ledger.FalseSeed, "a resignation with another seed", tried("resign with a false seed")},
		{"cheat-" + ledger.FalseAccusation, "an accusation after honest shares", stored(func(r *rogue) {
			at(r, wire.Act)
			r.post(r.parting(wire.Accuse))
		})},
		{"cheat-" + deck.BadPass, "a pass with a repeated point", tried("repeat a point in a pass")},
		{"cheat-" + deck.BadPass + "-audited", "a stacked deck, which only its audit shows", stored(func(r *rogue) {
			at(r, wire.Pass)
			r.shuffleWith(digest.Hash{1}, digest.Hash{2})
			r.behave()
		})},
		{"cheat-" + deck.BadPass + "-lone-seed", "a stacked deck, and only the cheat's own seed", func(r *rogue) []byte {
			at(r, wire.Pass)
			r.shuffleWith(digest.Hash{1}, digest.Hash{2})
			at(r, wire.Seed)
			frames := framesOf(r.t, r.victim.saved.Record)
			frames[len(frames)-1] = r.sign(r.seat, r.backdated(r.honest(), len(r.theirs())-1))
			return fileOf(frames)
		}},
		{"cheat-" + ledger.OutOfTurn + "-close", "a seat closes its own resignation", edited(func(r *rogue, frames [][]byte) [][]byte {
			resign := r.parting(wire.Resign)
			r.post(resign)
			m := r.blank(wire.Close)
			m.Ack = resign.Ack
			return append(frames, r.sign(r.seat, resign), r.sign(r.seat, m))
		})},
		{"cheat-" + deck.BadShare, "a share of no card, and the accusation", tried("share a point that is no card")},
		{"cheat-" + deck.FalseCard, "another card named, and the accusation", tried("name another card")},
		{"corrupt-checksum", "one bit is changed", func(r *rogue) []byte { file := unchanged(r); file[len(file)/2] ^= 1; return file }},
		{"corrupt-signature", "one bit of a signature is changed, and the checksum mended", edited(func(_ *rogue, frames [][]byte) [][]byte {
			frames[4][len(frames[4])-20] ^= 1
			return frames
		})},
		{"corrupt-repeat", "a message is there twice", edited(func(_ *rogue, frames [][]byte) [][]byte { return append(frames, frames[2]) })},
		{"corrupt-spliced", "one seat signs another commit, and keeps the answers to the first", edited(func(r *rogue, frames [][]byte) [][]byte {
			m := r.mine()[0].Message
			m.Value = spoiled(m.Value)
			frames[slices.IndexFunc(frames, func(f []byte) bool { return bytes.Equal(f, r.mine()[0].Frame) })] = r.sign(r.seat, m)
			return frames
		})},
	}
}

func TestPublishedRecordsKeepTheirVerdicts(t *testing.T) {
	t.Parallel()
	dir, recipes := filepath.Join("testdata", "records"), recordRecipes()
	check := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	var list []publishedRecord
	if golden.Writable(filepath.Join(dir, "verdicts.json")) {
		check(os.MkdirAll(dir, 0o755))
		for i, recipe := range recipes {
			file := recipe.make(newRogue(t, 1, oneSet, game.Seat(i%2)))
			p := publishedRecord{File: recipe.name + ".hlr", About: recipe.about}
			check(os.WriteFile(filepath.Join(dir, p.File), file, 0o644))
			list = append(list, p.judged(mustVerify(t, file)))
		}
		text, _ := json.MarshalIndent(list, "", "  ")
		check(os.WriteFile(filepath.Join(dir, "verdicts.json"), append(text, '\n'), 0o644))
	}
	text, err := os.ReadFile(filepath.Join(dir, "verdicts.json"))
	check(err)
	if check(json.Unmarshal(text, &list)); len(list) != len(recipes) {
		t.Errorf("%d records are listed, not %d", len(list), len(recipes))
	}
	for _, p := range list {
		file, err := os.ReadFile(filepath.Join(dir, p.File))
		check(err)
		want, _ := json.Marshal(p)
		got, _ := json.Marshal(p.judged(mustVerify(t, file)))
		if !bytes.Equal(got, want) || !bytes.HasPrefix([]byte(p.File), []byte(string(p.Verdict)+"-"+p.Rule)) {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
