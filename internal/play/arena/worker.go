package arena

import (
	"context"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/internal/play/recorded"
	"github.com/logic-highlow/highlow/peer"
)

// A match is a fixture that has been played.
type match struct {
	fixture
	winner int     // the side
	luck   float64 // A's
	fault  error   // by which the loser forfeited
	atOnce bool    // it did so before its first move
	counts Counts
	papers

	err error // if it could not be played, by no fault of a bot's
}

func (m *match) sideIn(seat game.Seat) int { return int(seat ^ m.seatOfA) }

// A worker plays one match at a time.
type worker struct {
	*Config
	sources map[int]Source // by bot
	meter   *luckMeter

	// Of the present match:
	table   *game.Table
	players [2]game.Player // by seat
	draws   *rand.Rand     // for RandomItems
	view    game.View
	tally   tally
	scribe  scribe
}

func (w *worker) play(ctx context.Context, f fixture) *match {
	m := &match{fixture: f}
	if m.err = context.Cause(ctx); m.err != nil {
		return m
	}
	if m.err = w.seat(m); m.err != nil {
		return m
	}
	faulty, fault := w.playOut(ctx)
	if m.fault = fault; fault != nil {
		if m.err = context.Cause(ctx); m.err != nil {
			return m
		}
		m.atOnce = !slices.ContainsFunc(w.scribe.moves, func(move recorded.Move) bool { return move.Seat == faulty })
		_ = w.table.Resign(faulty) // the match was not over
	}
	w.finish(m)
	if fault != nil {
		w.close(m.bots[m.sideIn(faulty)])
	}
	return m
}

// seat draws in an order that must never change, or a seed would give other matches.
func (w *worker) seat(m *match) (err error) {
	w.draws = rand.New(rand.NewPCG(w.Seed, m.deal))
	dealt, seeds := w.draws.Uint64(), [2]uint64{w.draws.Uint64(), w.draws.Uint64()}
	if w.Paired && m.seatOfA == 1 { // a seat's own lots are part of the deal
		seeds[0], seeds[1] = seeds[1], seeds[0]
	}
	for bot := range w.sources {
		if bot != m.bots[0] && bot != m.bots[1] {
			w.close(bot)
		}
	}
	for side, bot := range m.bots {
		if w.players[m.seatOfA^game.Seat(side)], err = w.player(bot, seeds[side]); err != nil {
			return err
		}
	}
	if w.LuckFree && w.meter == nil {
		if w.meter, err = newLuckMeter(w.Settings.Format); err != nil {
			return err
		}
	}
	w.tally.begin(m.seatOfA)
	w.scribe.begin(w.Config, dealt)
	w.table, err = game.NewTable(w.Settings, dealt)
	return err
}

func (w *worker) player(bot int, seed uint64) (game.Player, error) {
	if w.sources[bot] == nil {
		source, err := w.Bots[bot].Open()
		if err != nil {
			return nil, err
		}
		w.sources[bot] = source
	}
	return w.sources[bot].Player(seed)
}

func (w *worker) close(bot int) {
	if closer, ok := w.sources[bot].(io.Closer); ok {
		_ = closer.Close() // its matches are over
	}
	delete(w.sources, bot)
}

func (w *worker) closeAll() {
	for bot := range w.sources {
		w.close(bot)
	}
}

func (w *worker) look(seat game.Seat) *game.View {
	if w.table.ViewInto(&w.view, seat); seat == 0 { // so that each event is counted once
		w.tally.count(w.view.Events)
	}
	return &w.view
}

// playOut returns at the end of the match, or with the first fault.
func (w *worker) playOut(ctx context.Context) (game.Seat, error) {
	for {
		seat := game.Seat(0)
		if !w.table.Awaits(seat) {
			if seat = 1; !w.table.Awaits(seat) {
				return game.Nobody, nil
			}
		}
		action, err := w.choose(ctx, w.look(seat))
		switch {
		case err != nil:
		case w.meter != nil:
			err = w.meter.apply(w.table, seat, action)
		default:
			err = w.table.Apply(seat, action)
		}
		if err != nil {
			return seat, err
		}
		w.scribe.move(seat, action)
	}
}

func (w *worker) choose(ctx context.Context, view *game.View) (game.Action, error) {
	if w.RandomItems && len(view.Offer) > 0 {
		return view.Legal[w.draws.IntN(len(view.Legal))], nil
	}
	w.scribe.show(view)
	return w.players[view.Seat].Choose(ctx, *view)
}

func (w *worker) finish(m *match) {
	reason := peer.ReasonPlayed
	if m.fault != nil {
		reason = peer.ReasonResigned
	}
	for seat, player := range w.players {
		if player, listens := player.(bot.Finisher); listens {
			player.Finish(*w.look(game.Seat(seat)), string(reason))
		}
	}
	m.winner = m.sideIn(w.look(0).Winner)
	m.counts, m.papers = w.tally.counts, w.scribe.end(m)
	if w.meter != nil {
		m.luck, w.meter.luck = w.meter.luck*float64(1-2*m.seatOfA), 0
	}
}
