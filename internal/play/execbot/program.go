// Package execbot makes a player of a program in any language. The program
// reads a line of JSON for each choice, and writes a line with its action.
// docs/bot-protocol.md is the specification.
package execbot

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/logic-highlow/highlow/game"
)

// Config says what to run.
type Config struct {
	// Command is run by the system's shell.
	Command string
	// Timeout is how long a question may go unanswered; zero is for ever.
	Timeout time.Duration
	// Stderr takes the program's standard error.
	Stderr io.Writer
	// Notify is told of faults that do not end the program, a line at a time.
	Notify func(line string)
}

// A Program is a [game.Player] for any number of matches, one after another.
// It answers its questions in order, and only one is
// ever open, so a late answer cannot pass for the next. Its first failure ends
// it, and is the error of every later choice.
type Program struct {
	config  Config
	process *process
	lines   <-chan line

	asked        atomic.Int64 // questions
	wantsResults atomic.Bool

	mu      sync.Mutex // a cancelled choice may still be returning when the next begins
	told    int64      // lines of input
	endLine int64      // the last of those that told of a match's end
	inMatch bool
	broken  context.CancelCauseFunc
	open    *question
	unseen  []game.Event // of views that were never sent
	failure error
}

// A question is a view that is on its way, or waits for its answer.
type question struct {
	number  int64 // of its line
	sent    <-chan struct{}
	expired <-chan time.Time
}

var errClosed = errors.New("the program has been closed")

// Start starts the program, which must be closed. It also ends, with all that
// it started, if this process dies.
func Start(config Config) (*Program, error) {
	process, err := startProcess(config.Command, config.Stderr)
	if err != nil {
		return nil, fmt.Errorf("starting the program: %w", err)
	}
	p := &Program{config: config, process: process}
	p.lines = readLines(process.stdout, &p.asked, &p.wantsResults)
	return p, nil
}

// UnlessBroken returns a context that also ends if the program exits between matches, so
// that neither a mistyped command nor a dead program waits for an opponent. Call it first.
func (p *Program) UnlessBroken(ctx context.Context) context.Context {
	ctx, p.broken = context.WithCancelCause(ctx)
	go func() {
		<-p.process.exited
		p.mu.Lock()
		defer p.mu.Unlock()
		p.checkBetweenMatches()
	}()
	return ctx
}

func (p *Program) checkBetweenMatches() {
	if p.broken != nil && !p.inMatch && isClosed(p.process.exited) {
		p.broken(p.explain(endedFault(p.process.status, p.told+1), p.told))
	}
}

// explain points to a match's end, if that was the line before the one that failed.
func (p *Program) explain(fault error, lineBefore int64) error {
	if lineBefore > 0 && lineBefore == p.endLine {
		return afterEndFault(fault, lineBefore)
	}
	return fault
}

// Choose implements [game.Player]. If ctx ends first, the program lives on, and
// its answer is dropped when it comes.
func (p *Program) Choose(ctx context.Context, v game.View) (game.Action, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.failure != nil {
		return game.Action{}, p.failure
	}
	action, err := p.choose(ctx, &v)
	switch {
	case err == nil:
	case !errors.Is(err, context.Cause(ctx)):
		err = p.explain(err, p.told-1)
		p.failure = err
		p.process.kill()
	case isOverdue(ctx) && p.open != nil:
		p.config.Notify(lapseWarning(p.open.number))
	}
	return action, err
}

func (p *Program) choose(ctx context.Context, v *game.View) (game.Action, error) {
	if v.SetNumber == 0 {
		p.unseen = nil // they were another match's
	}
	p.unseen = append(p.unseen, v.Events...)
	if errors.Is(ctx.Err(), context.Canceled) { // perhaps because the match has ended, and the program was told so
		return game.Action{}, context.Cause(ctx)
	}
	if p.open != nil {
		if _, err := p.await(ctx); err != nil {
			return game.Action{}, err
		}
	}
	v.Events, p.unseen = append([]game.Event{}, p.unseen...), nil
	if err := p.ask(v); err != nil {
		return game.Action{}, err
	}
	answer, err := p.await(ctx)
	if err != nil {
		return game.Action{}, err
	}
	action, err := parseReply(answer.text)
	if err != nil {
		return game.Action{}, nonsenseFault(answer, err, v)
	}
	if !v.Allows(action) {
		return game.Action{}, illegalFault(answer, p.told, action, v)
	}
	return action, nil
}

func (p *Program) ask(v *game.View) error {
	text, err := json.Marshal(v)
	if err != nil {
		return err
	}
	p.asked.Add(1)
	p.told, p.inMatch = p.told+1, true
	p.open = &question{number: p.told, sent: p.process.write(text)}
	if p.config.Timeout > 0 {
		p.open.expired = time.After(p.config.Timeout)
	}
	return nil
}

// Finish tells a program how a match ended, if it has asked for that.
func (p *Program) Finish(v game.View, reason string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	v.Events, p.unseen = append(append([]game.Event{}, p.unseen...), v.Events...), nil
	if p.failure != nil {
		return
	}
	p.inMatch = false
	if p.checkBetweenMatches(); !p.wantsResults.Load() {
		return
	}
	text, _ := json.Marshal(struct { // the rules' views all have JSON
		game.View
		Reason string `json:"reason"`
	}{v, reason})
	p.told, p.endLine = p.told+1, p.told+1
	p.process.write(text)
}

// await returns the answer to the open question.
func (p *Program) await(ctx context.Context) (line, error) {
	number := p.open.number
	sent, lines, exited := p.open.sent, (<-chan line)(nil), (<-chan struct{})(nil)
	for {
		select {
		case <-sent:
			sent, lines = nil, p.lines
		case answer, more := <-lines:
			if more {
				p.open = nil
				return answer, answer.fault()
			}
			lines, exited = nil, p.process.exited
		case <-exited:
			return line{}, endedFault(p.process.status, number)
		case <-ctx.Done():
			return line{}, context.Cause(ctx)
		case <-p.open.expired:
			switch {
			case len(p.lines) > 0 && isClosed(p.open.sent): // it came while nobody was waiting
				answer := <-p.lines
				p.open = nil
				return answer, answer.fault()
			case isClosed(p.process.exited):
				return line{}, endedFault(p.process.status, number)
			case !isClosed(p.open.sent):
				return line{}, deafFault(number, p.config.Timeout)
			case exited != nil:
				return line{}, muteFault(number)
			}
			return line{}, silentFault(number, p.config.Timeout)
		}
	}
}

// isOverdue goes by the time, as a match may cancel ctx just as its deadline comes.
func isOverdue(ctx context.Context) bool {
	deadline, ok := ctx.Deadline()
	return ok && !time.Now().Before(deadline)
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// Close ends the program's input, gives it a moment to finish, and kills what is
// left. The error is always nil.
func (p *Program) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if errors.Is(p.failure, errClosed) {
		return nil
	}
	p.process.stop()
	// A process that left the group could hold the pipe open for ever.
	hangUp := time.AfterFunc(grace, func() { _ = p.process.stdout.Close() })
	defer hangUp.Stop()
	for l := range p.lines {
		if p.failure == nil && l.unasked {
			p.failure = l.fault()
			p.config.Notify("warning: " + p.failure.Error())
		}
	}
	_ = p.process.stdout.Close()
	p.failure = errClosed
	return nil
}
