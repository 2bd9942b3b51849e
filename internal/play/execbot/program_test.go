//go:build unix

package execbot

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/hint"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, config Config) *Program {
	if config.Notify == nil {
		config.Notify = func(string) {}
	}
	p, err := Start(config)
	check(t, err)
	t.Cleanup(func() { _ = p.Close() })
	return p
}

func readyCheck(t *testing.T) game.View {
	table, err := game.NewTable(game.Settings{}, 1)
	check(t, err)
	return table.View(0)
}

func TestFaultsAreExplained(t *testing.T) {
	const instant = time.Nanosecond // for programs that would never answer
	for _, c := range []struct {
		name, command string
		timeout       time.Duration
		want          string
	}{
		{"dead", "read v; echo ready; read v; exit 3", 0, "ended (exit status 3) without answering line 2"},
		{"dead, with a child", "sleep 999 & exit 3", 0, "ended (exit status 3)"},
		{"illegal", "read v; echo fold; cat", 0, `line 1 of the program's output, "fold", is not legal now`},
		{"nonsense", `read v; printf '\033[2Jhello\n'; cat`, 0, `"\x1b[2Jhello", is not an action`},
		{"extra line", `read v; printf 'ready\nready\n'; cat`, 0, `line 2 of the program's output, "ready", was not asked for`},
		{"endless line", "cat /dev/zero", 0, "is longer than 4096 bytes"},
		{"flood", "yes ready", 0, "was not asked for"},
		{"no newline", "read v; printf ready; sleep 999", instant, "line 1 of its input within"},
		{"not reading", "sleep 999", instant, "line 1 of its input within"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := start(t, Config{Command: c.command, Timeout: c.timeout})
			var err error
			for err == nil {
				_, err = p.Choose(t.Context(), readyCheck(t))
			}
			if !strings.Contains(err.Error(), c.want) || hint.Of(err) == "" {
				t.Errorf("got %q with hint %q, want %q", err, hint.Of(err), c.want)
			}
			if _, again := p.Choose(t.Context(), readyCheck(t)); !errors.Is(again, err) {
				t.Errorf("the next choice gave %v", again)
			}
		})
	}
}

func TestFirstMistakesGetTheirOwnAdvice(t *testing.T) {
	for command, want := range map[string]string{
		`read v; echo "{'kind': 'ready'}"; cat`: "json.dumps",
		"no-such-program":                       "runs by itself",
	} {
		_, err := start(t, Config{Command: command}).Choose(t.Context(), readyCheck(t))
		if !strings.Contains(hint.Of(err), want) {
			t.Errorf("%s gave %v with hint %q, want %q", command, err, hint.Of(err), want)
		}
	}
}

func TestAFullPipeDoesNotBlock(t *testing.T) {
	p := start(t, Config{Command: "sleep 999", Timeout: time.Millisecond})
	v := readyCheck(t)
	v.Events = make([]game.Event, 50_000)
	if _, err := p.Choose(t.Context(), v); err == nil || !strings.Contains(err.Error(), "did not read line 1") {
		t.Errorf("got %v", err)
	}
}

func TestALateAnswerIsDropped(t *testing.T) {
	gate := filepath.Join(t.TempDir(), "gate")
	check(t, syscall.Mkfifo(gate, 0o600))
	var stderr strings.Builder
	var warnings []string
	p := start(t, Config{
		Command: "read v; read go <'" + gate + `'; echo high; read -r v; echo "$v" >&2; echo low`,
		Stderr:  &stderr, Notify: func(line string) { warnings = append(warnings, line) },
	})
	view := func(card game.Card) game.View {
		return game.View{SetNumber: 1, Legal: []game.Action{{Kind: game.High}, {Kind: game.Low}}, Events: []game.Event{{Card: card}}}
	}
	overdue, cancel := context.WithDeadline(t.Context(), time.Time{})
	defer cancel()
	for card := range game.Card(2) {
		if _, err := p.Choose(overdue, view(card+1)); !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("got %v", err)
		}
	}
	check(t, os.WriteFile(gate, []byte("\n"), 0o600))
	if got, err := p.Choose(t.Context(), view(3)); err != nil || got.Kind != game.Low {
		t.Errorf("got %v, %v; want low", got, err)
	}
	check(t, p.Close())
	if !strings.Contains(stderr.String(), `"card":2},{"kind":"none","seat":0,"card":3}]`) || len(warnings) != 2 {
		t.Errorf("its second question was %s, and the warnings %q", &stderr, warnings)
	}
}

func TestCloseReportsASurplusLine(t *testing.T) {
	var warning string
	p := start(t, Config{Command: "cat; echo bye", Notify: func(line string) { warning = line }})
	if check(t, p.Close()); !strings.Contains(warning, `"bye", was not asked for`) {
		t.Errorf("got %q", warning)
	}
}

// stubborn ignores the end of its input, and has a child. Standard error ends
// only once both are gone.
const stubborn = "trap '' TERM; sleep 999 & echo started >&2; wait"

func awaitEnd(t *testing.T, start func(stderr *os.File) (end func())) {
	r, w, err := os.Pipe()
	check(t, err)
	defer func() { _ = r.Close() }()
	end := start(w)
	check(t, w.Close())
	_, err = bufio.NewReader(r).ReadString('\n')
	check(t, err)
	end()
	_, err = io.ReadAll(r)
	check(t, err)
}

func TestCloseEndsTheGroup(t *testing.T) {
	awaitEnd(t, func(stderr *os.File) func() {
		p := start(t, Config{Command: stubborn, Stderr: stderr})
		return func() { check(t, p.Close()) }
	})
}

func TestTheGroupEndsWhenItsParentIsKilled(t *testing.T) {
	const asParent = "EXECBOT_TEST_PARENT"
	if os.Getenv(asParent) != "" {
		<-start(t, Config{Command: stubborn, Stderr: os.Stderr}).process.exited
		return
	}
	awaitEnd(t, func(stderr *os.File) func() {
		parent := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		parent.Env, parent.Stderr = append(os.Environ(), asParent+"=1"), stderr
		check(t, parent.Start())
		return func() { _, _ = parent.Process.Kill(), parent.Wait() }
	})
}

func TestOnlyAProgramThatAsksIsToldOfTheEnd(t *testing.T) {
	const answer = `while read -r line; do echo "$line" >&2; case $line in *'"over"'*) ;; *) echo ready;; esac; done`
	for greeting, lines := range map[string]int{"": 2, "echo want results;": 4, `printf '\357\273\277Want Results\r\n';`: 4} {
		var read strings.Builder
		p := start(t, Config{Command: greeting + answer, Stderr: &read})
		for range 2 {
			_, err := p.Choose(t.Context(), readyCheck(t))
			check(t, err)
			p.Finish(game.View{Phase: game.PhaseOver, Winner: 1}, "resigned")
		}
		check(t, p.Close())
		if text := read.String(); strings.Count(text, "\n") != lines || strings.Count(text, `"events":[],"reason":"resigned"}`) != lines-2 {
			t.Errorf("after %q it read %s", greeting, text)
		}
	}
}

func TestFaultsNameTheLinesAsTheProgramCountsThem(t *testing.T) {
	p := start(t, Config{Command: "echo want results; read v; echo ready; read v; read v; echo ready; read v; read v; echo fold; cat"})
	var err error
	for err == nil {
		_, err = p.Choose(t.Context(), readyCheck(t))
		p.Finish(game.View{}, "played")
	}
	if !strings.HasPrefix(err.Error(), "line 4 of the program's output") || !strings.HasPrefix(hint.Of(err), "the cause may be line 4 of its input") {
		t.Errorf("%v; %s", err, hint.Of(err))
	}
}

func TestAProgramThatDiesBetweenMatchesWaitsForNobody(t *testing.T) {
	for command, want := range map[string]string{
		"echo want results; read v; echo ready; read v; exit 3": `line 2 of its input: its "phase" is "over"`,
		"read v; echo ready; exit 3":                            "it must go on answering",
	} {
		p := start(t, Config{Command: command})
		fit := p.UnlessBroken(t.Context())
		_, err := p.Choose(fit, readyCheck(t))
		check(t, err)
		p.Finish(game.View{}, "played")
		if <-fit.Done(); !strings.Contains(hint.Of(context.Cause(fit)), want) {
			t.Errorf("%v; %s", context.Cause(fit), hint.Of(context.Cause(fit)))
		}
	}
}
