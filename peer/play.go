package peer

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"fmt"
	"io"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
)

// Config says who plays a match. A bot sets Player; a screen sets OnUpdate and
// Commands.
type Config struct {
	Name string             // 1 to 24 characters, without control characters; if empty, the pairing's or "Anonymous"
	Key  ed25519.PrivateKey // a fresh one if nil

	// Player makes every choice, and is shown to the opponent as a bot. If it
	// fails or chooses what is illegal, Play resigns and returns the error. Before
	// it returns, Play waits up to a second for a choice that it has called off.
	Player game.Player
	// OnUpdate is called on Play's goroutine, and must not block.
	OnUpdate func(Update)
	// Commands are carried out as they come.
	Commands <-chan Command
	// Paced is for a screen that takes time to show what happens. Each clock then
	// waits for it, for up to ten seconds: see [Update.ShowBy].
	Paced bool
	// Rematches keeps Play running after a result, until the opponent leaves or
	// the context ends, and starts a new match whenever both offer one.
	Rematches bool

	Store  Store  // without one, a crash loses the match
	Resume *Saved // the match to go on with, as the store kept it

	Rand io.Reader // crypto/rand if nil; anything else is for tests only
}

// Play plays a match over conn, which it leaves open, and returns its result.
//
// The result holds the record so far even with an error. If ctx ends in
// mid-match, the match stays in the store and can be resumed; to give it up,
// send [CommandResign] first.
func Play(ctx context.Context, conn Conn, cfg Config) (Result, error) {
	p := &play{Config: cfg, conn: conn, adviser: newAdviser(cfg.Player)}
	defer p.adviser.dismiss()
	if p.Rand == nil {
		p.Rand = rand.Reader
	}
	for resume := cfg.Resume; ; resume = nil {
		if err := p.begin(resume); err != nil {
			return Result{Outcome: Outcome{Winner: game.Nobody, Reason: ReasonUnfinished}, Seat: conn.Pairing().Seat}, err
		}
		err := p.run(ctx)
		if err != nil || ctx.Err() != nil || !p.Rematches || p.latest.Rematch != [2]bool{true, true} {
			result := p.session.Result()
			result.Record = result.Record[:len(result.Record)-p.unstored]
			return result, cmp.Or(p.playerErr, err)
		}
	}
}

type play struct {
	Config
	conn    Conn
	pipe    Pipe // nil while there is none
	line    Pipe // to the referee, likewise
	adviser *adviser

	saved     Saved
	session   *session
	latest    Update
	ended     bool // the store has been told
	playerErr error
	// unstored is the size of a write that failed. A resumed match may sign other
	// messages in their place, so those bytes must go nowhere.
	unstored int
}

func (p *play) begin(resume *Saved) error {
	fresh := make([]byte, ed25519.SeedSize+digest.Size)
	if _, err := io.ReadFull(p.Rand, fresh); err != nil {
		return fmt.Errorf("no random bytes for a match: %w", err)
	}
	if p.Key == nil {
		p.Key = ed25519.NewKeyFromSeed(fresh[:ed25519.SeedSize])
	}
	saved := p.nextMatch(resume, fresh[ed25519.SeedSize:])
	session, err := newSession(p.Key, saved, p.Rand, time.Now())
	if err != nil {
		return err
	}
	session.follow(p.session)
	session.paced = p.Paced
	if saved.Record, saved.Clocks, saved.Pairing.Away = session.Record(), nil, false; p.Store != nil {
		if err := p.Store.Begin(saved); err != nil {
			return fmt.Errorf("saving the match: %w", err)
		}
	}
	p.saved, p.session, p.latest, p.ended = saved, session, Update{}, false
	if p.pipe != nil {
		session.Handle(ConnEvent{Kind: PipeOpened, Pipe: p.pipe}, time.Now())
	}
	if p.line != nil {
		session.Handle(ConnEvent{Kind: RefereeFound, Pipe: p.line}, time.Now())
	}
	return nil
}

func (p *play) nextMatch(resume *Saved, secret []byte) Saved {
	if resume != nil {
		saved := *resume
		saved.Record, saved.Pairing.Away = append([]byte{}, saved.Record...), p.conn.Pairing().Away
		return saved
	}
	saved := Saved{Version: savedVersion, Pairing: p.conn.Pairing(), Bot: p.Player != nil, Secret: secret}
	saved.Name, saved.Pairing.Name = cmp.Or(p.Name, saved.Pairing.Name, "Anonymous"), ""
	if signed := p.saved.Pairing.Signed; signed != "" { // which a conn that was resumed is not told
		saved.Pairing.Signed, saved.Rematch = signed, p.saved.Rematch+1
	}
	if saved.Pairing.Signed != "" {
		saved.Version = savedVersionSigned
	}
	return saved
}

// run plays one match, and returns when there is nothing to stay for.
func (p *play) run(ctx context.Context) error {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		out := p.session.Flush()
		if err := p.carryOut(ctx, out); err != nil {
			return err
		}
		if out.Done && !p.awaitsRematch() {
			return nil
		}
		if timer.Stop(); !out.Wake.IsZero() {
			timer.Reset(time.Until(out.Wake))
		}
		select {
		case e := <-p.conn.Events():
			p.handle(e)
		case c, open := <-p.Commands:
			if !open {
				p.Commands = nil
			} else if err := p.session.Do(c, time.Now()); err != nil {
				p.refuse(err)
			}
		case a := <-p.adviser.advice:
			p.follow(ctx, a)
		case <-timer.C:
			p.session.Tick(time.Now())
		case <-ctx.Done():
			return p.leave(ctx)
		}
	}
}

func (p *play) leave(ctx context.Context) error {
	for _, message := range p.session.Leave() {
		p.line.Send(message)
	}
	if p.latest.Result != nil {
		return p.end()
	}
	return context.Cause(ctx)
}

func (p *play) awaitsRematch() bool {
	u := &p.latest
	return p.Rematches && p.session.hasRematch() && p.playerErr == nil && u.Path != "" && u.Rematch != [2]bool{true, true}
}

func (p *play) handle(e ConnEvent) {
	switch e.Kind {
	case PipeOpened:
		p.pipe = e.Pipe
	case PipeLost, OpponentLeft, ConnFailed:
		p.pipe = nil
	case RefereeFound, RefereeLost:
		p.line = e.Pipe
	default:
	}
	p.session.Handle(e, time.Now())
}

func (p *play) carryOut(ctx context.Context, out output) error {
	if len(out.Record) > 0 && p.Store != nil {
		if err := p.Store.Append(out.Record); err != nil {
			p.unstored = len(out.Record)
			return fmt.Errorf("saving the match: %w", err)
		}
	}
	for _, frame := range out.Frames {
		p.pipe.Send(frame)
	}
	if out.ClosePipe && p.pipe != nil {
		p.pipe.Close()
		p.pipe = nil
	}
	for _, message := range out.Referee {
		p.line.Send(message)
	}
	for _, u := range out.Updates {
		p.latest = u
		p.adviser.observe(u)
		if p.OnUpdate != nil {
			p.OnUpdate(u)
		}
	}
	p.adviser.ask(ctx)
	if store, ok := p.Store.(ClockStore); ok && out.Clocks != nil {
		store.KeepClocks(out.Clocks)
	}
	if out.Done || isFinal(out.Err) {
		return cmp.Or(p.end(), out.Err)
	}
	return out.Err
}

func (p *play) end() error {
	if p.ended || p.Store == nil {
		return nil
	}
	p.ended = true
	if err := p.Store.End(p.session.Result()); err != nil {
		return fmt.Errorf("saving the result: %w", err)
	}
	return nil
}

func (p *play) refuse(err error) {
	if p.OnUpdate != nil {
		u := p.latest
		u.View.Events, u.Emotes, u.Refused = []game.Event{}, [2]Emote{}, err.Error()
		p.OnUpdate(u)
	}
}

// follow plays the bot's choice, or resigns for a bot that has failed.
func (p *play) follow(ctx context.Context, a advice) {
	if !p.adviser.take(a) || ctx.Err() != nil {
		return
	}
	err := a.err
	if err == nil {
		if err = p.session.Do(Command{Kind: CommandAct, Action: a.action}, time.Now()); err != nil {
			err = fmt.Errorf("it cannot %v: %w", a.action, err)
		}
	}
	if err != nil {
		p.playerErr = fmt.Errorf("the player failed: %w", err)
		_ = p.session.Do(Command{Kind: CommandResign}, time.Now()) // refused only if the match is over anyway
	}
}
