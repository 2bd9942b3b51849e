package tui

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/typed"
	"github.com/logic-highlow/highlow/internal/play/playout"
	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/internal/play/tournament"
	"github.com/logic-highlow/highlow/internal/ui/report"
	"github.com/logic-highlow/highlow/peer"
)

// RunPlain plays with line prompts until the player quits, the input ends or ctx
// does; each suspends a match. It takes a line only when it has asked for one,
// so a script can be piped in.
func RunPlain(ctx context.Context, config Config) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	p := &plain{story: newStory(config.Lang), visit: enter(ctx, config.Venue), out: report.Printer{Out: config.Out}}
	p.converse(ctx, readLines(ctx, config.In))
	for _, n := range p.visit.leave(false) {
		if _, isParting := n.(parted); isParting {
			p.learn(n) // it is this player who left
		} else {
			p.hear(n)
		}
	}
	p.endDrill()
	p.print(slices.Concat(p.tournamentFarewell(), p.failure(), []string{when(p.suspended, p.say("terminal.suspended"))})...)
	return cmp.Or(p.err, p.ioErr)
}

type plain struct {
	story
	visit *visit
	out   report.Printer
	ioErr error

	prompted bool // for the present choice
	awaiting bool // the outcome of a command that is no action
	muted    bool
}

type input struct {
	line string
	err  error
}

func readLines(ctx context.Context, in io.Reader) <-chan input {
	lines := make(chan input)
	go func() {
		defer close(lines)
		for scanner, more := bufio.NewScanner(in), true; more; {
			if more = scanner.Scan(); !more && scanner.Err() == nil {
				return
			}
			select {
			case lines <- input{scanner.Text(), scanner.Err()}:
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}

func (p *plain) converse(ctx context.Context, lines <-chan input) {
	for !p.closed && p.ioErr == nil {
		var answers <-chan input
		if p.wantsLine() {
			answers = lines
			p.prompt()
		}
		select {
		case <-ctx.Done():
			return
		case <-p.visit.arrived:
			for _, n := range p.visit.take() {
				p.hear(n)
			}
		case in, open := <-answers:
			if in.err != nil {
				p.ioErr = fmt.Errorf("reading the input: %w", in.err)
			} else if !open || !p.obey(in.line) {
				return
			}
		}
	}
}

func (p *plain) wantsLine() bool {
	isSettled := p.bulletin == nil && p.Result != nil && (p.recordLine() != "" || p.parted)
	return !p.awaiting && (p.isAsked() || p.isDrill() || isSettled && (p.parted || !p.Rematch[p.me()]))
}

func (p *plain) print(lines ...string) {
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	p.ioErr = cmp.Or(p.ioErr, p.out.Lines(lines...))
}

func (p *plain) hear(n news) {
	before := p.story
	p.learn(n)
	if p.isDrill() {
		p.tellTask(n)
		return
	}
	p.startClock(p.visit)
	switch n := n.(type) {
	case lobby:
		p.awaiting, p.prompted = false, false
		if line := p.lobbyLine(); p.bulletin == nil && (n.Online == 0 || line != before.lobbyLine()) {
			invites := n.room != "" && n.Online > 0 && n.Opener == "" && !n.ServerLost
			p.print(line, when(invites, p.say("room.link")+": "+n.invitation()))
		}
	case bulletin:
		if line := p.seatLine(); line != before.seatLine() && n.seat.State != tournament.Finished {
			p.print(append(p.standingLines(), line)...)
		}
	case filed:
		p.print(p.recordLine())
	case parted:
		p.awaiting = false
	case frame:
		p.tellFrame(&before)
	}
	if line := p.rematchLine(); p.bulletin == nil && line != before.rematchLine() {
		p.print(line)
	}
}

func (p *plain) tellFrame(before *story) {
	if !p.hasMet() {
		return
	}
	if !before.hasMet() {
		p.print(p.format().standing(), p.settingsLine(), p.clocksLine(), p.say("terminal.anyTime", "commands", join(", ", "resign", when(p.isPractice(), "undo, hint"), "emote NAME", "mute", "quit")))
	}
	if line := p.connectionLine(); !before.hasMet() || line != before.connectionLine() {
		p.print(line)
	}
	if p.Anew || p.Refused != "" || p.Match != before.Match || p.View.State() != before.View.State() {
		p.prompted, p.awaiting = false, false
	}
	if p.Hint != nil {
		p.prompted, p.awaiting = false, false
	}
	if !p.Anew {
		for _, e := range p.View.Events {
			p.print(p.narrator().Line(e))
		}
	}
	if emote := p.Emotes[p.them()]; emote != "" && !p.muted {
		p.print(p.opponent() + ": " + p.say("table.emote."+string(emote)))
	}
	p.print(p.Refused, when(p.Lapses > before.Lapses || !sameNotice(before, &p.story), p.noticeLine(time.Now())))
	if p.Result != nil && before.Result == nil {
		p.prompted, p.awaiting = false, false
		p.print(p.resultLine())
	}
	for _, line := range p.clubLines() {
		p.print(when(!before.hasMet() || !slices.Contains(before.clubLines(), line), line))
	}
}

// tellTask begins an exercise with its deck so far, since the opponent's choices may tell.
func (p *plain) tellTask(n news) {
	if f, ok := n.(frame); !ok || f.Task == nil {
		return
	}
	p.prompted, p.awaiting = false, false
	if p.Task.Tried == nil && p.Task.Answer == nil {
		p.print(p.connectionLine(), p.format().standing())
		for _, e := range p.since(game.EventDeckBegan) {
			p.print(when(p.View.Base != 0, p.narrator().Line(e)))
		}
	}
}

func sameNotice(a, b *story) bool {
	first, _ := a.narrator().Notice(&a.Update)
	second, _ := b.narrator().Notice(&b.Update)
	return first == second
}

func (p *plain) prompt() {
	if p.prompted {
		return
	}
	if p.prompted = true; p.isAsked() && p.Hint == nil && (!p.isDrill() || p.Task.Tried == nil) {
		for _, line := range p.situation() {
			p.print("  " + line)
		}
		p.print(when(!p.Deadline.IsZero(), "  "+p.say("terminal.timeLeft", "time", timeLeft(p.Deadline, time.Now()))))
	}
	p.print(p.aside().Text, p.choices())
}

func (p *plain) choices() string {
	v := &p.View
	if p.Result != nil {
		return p.say("terminal.type", "choices", join(", ", when(p.canRematch(), "rematch"), "review", when(p.canRetry(), "retry"), when(!p.isPractice(), "new"), "quit"))
	}
	if p.isDrill() && p.Task.Answer != nil {
		return p.say("terminal.type", "choices", join(", ", when(p.Task.More, "next"), when(p.behind != nil, "back"), "quit"))
	}
	if v.Phase == game.PhaseRank {
		return p.say("terminal.typeRanking", "example", v.Default().String())
	}
	odds := map[game.ActionKind]string{game.High: p.odds(v.Odds.High), game.Low: p.odds(v.Odds.Low)}
	var choices []string
	for _, a := range v.Legal {
		choices = append(choices, a.String()+when(odds[a.Kind] != "", " ("+odds[a.Kind]+")"))
	}
	choices = append(choices, when(p.offers(playout.Command), "play out"), when(p.isDrill(), "answer"), when(p.behind != nil, "back"))
	return p.say("terminal.type", "choices", join(", ", choices...))
}

var answerWords = map[string]peer.CommandKind{
	"hint": practice.CommandHint, "answer": practice.CommandHint, "next": practice.CommandNext, "play out": playout.Command,
}

// obey carries out a line, and reports whether the player stays.
func (p *plain) obey(line string) bool {
	line = strings.ToLower(strings.Join(strings.Fields(typed.Narrow(line)), " "))
	emote, isEmote := strings.CutPrefix(line, "emote ")
	switch {
	case line == "quit":
		return false
	case line == "", line == "help":
		p.prompted = false
	case p.offers(answerWords[line]):
		p.awaiting = p.send(p.visit, peer.Command{Kind: answerWords[line]})
	case line == "review" && p.Result != nil:
		p.openReview()
		p.ioErr, p.prompted = p.out.Lines(p.reviewLines()...), false
	case line == "retry" && p.Result != nil && p.retry(p.visit):
		p.awaiting = true
	case line == "back" && p.behind != nil:
		p.endDrill()
		p.prompted = false
	case p.isDrill():
		p.act(line)
	case line == "mute":
		p.muted = !p.muted
	case isEmote && slices.Contains(peer.Emotes(), peer.Emote(emote)):
		p.visit.send(peer.Command{Kind: peer.CommandEmote, Emote: peer.Emote(emote)})
	case isEmote, line == "emote":
		var choices []string
		for _, e := range peer.Emotes() {
			choices = append(choices, "emote "+string(e))
		}
		p.print(p.say("terminal.type", "choices", join(", ", choices...)))
	case line == "resign" && p.isPlaying(), line == "undo" && p.CanUndo,
		line == "rematch" && p.canRematch(), line == "new" && p.Result != nil && !p.isPractice():
		p.awaiting = p.visit.send(peer.Command{Kind: peer.CommandKind(line)})
	default:
		p.act(line)
	}
	return true
}

func (p *plain) act(line string) {
	action, err := game.ParseAction(p.spellOut(line))
	if err != nil || !p.isAsked() || !p.View.Allows(action) {
		p.print(p.say("table.notNow"), p.choices())
		return
	}
	p.answered = p.send(p.visit, peer.Command{Kind: peer.CommandAct, Action: action})
	p.awaiting = p.isDrill()
}

// spellOut lets an item be typed as it is shown: by its name, or in a draft by its number.
func (p *plain) spellOut(line string) string {
	v := &p.View
	for _, item := range slices.Concat(v.Offer, v.Items[p.me()]) {
		line = strings.ReplaceAll(line, strings.ToLower(item.Name()), item.String())
	}
	words := strings.Fields(line)
	for i, word := range words {
		if item, ok := numbered(v.Offer, word); ok {
			words[i] = item.String()
		}
	}
	return strings.Join(words, " ")
}
