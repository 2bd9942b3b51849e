// Package examples_test runs the example bots as their readers would.
package examples_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func quoted(path string) string { return `"` + path + `"` }

func pythonBot(t *testing.T) string {
	python := "python3"
	if runtime.GOOS == "windows" {
		python = "python"
	}
	rig.Need(t, "Python 3", exec.Command(python, "--version").Run())
	return python + " " + quoted(rig.Path("examples/python/bot.py"))
}

func buildGoBot(t *testing.T) string {
	binary := filepath.Join(t.TempDir(), "bot.exe")
	_, err := rig.Go(nil, "build", "-o", binary, "./examples/go")
	rig.Check(t, err)
	return binary
}

func startBot(t *testing.T, url string, flags ...string) *rig.Process {
	return rig.Start(t, append([]string{"bot", "--loopback", "--json", "--server", url}, flags...)...)
}

// The seed makes the count the same on every run.
func beatsRandom(t *testing.T, winsField string, flags ...string) {
	arena := rig.Start(t, append([]string{"arena", "--json", "--matches", "40"}, flags...)...)
	arena.Wait(0)
	var counts map[string]any
	rig.Check(t, json.Unmarshal([]byte(arena.Stdout.String()), &counts))
	if wins, _ := counts[winsField].(float64); wins < 30 {
		t.Errorf("it won %v of 40 matches against random", wins)
	}
}

func TestPythonBot(t *testing.T) {
	command := pythonBot(t)
	beatsRandom(t, "a_wins", "--exec", command, "--b", "random")
	beatsRandom(t, "b_wins", "--b-exec", command, "--a", "random", "--draft", "alternating")
	beatsRandom(t, "a_wins", "--exec", command, "--b", "random", "--format", "z")

	arena := rig.Start(t, "arena", "--json", "--exec", command, "--b", "casual", "--paired", "--sequential", "--seed", "1")
	arena.Wait(0)
	arena.Await(&arena.Stdout, `"verdict":"a"`)

	_, url := rig.StartServer(t)
	python, casual := startBot(t, url, "--matches", "2", "--exec", command), startBot(t, url, "--matches", "2")
	python.Wait(0)
	casual.Wait(0)
	for _, result := range python.Lines(2) {
		if rig.Verify(t, result); result.Reason != "played" {
			t.Errorf("the match was %s", result.Reason)
		}
	}
}

func TestGoBot(t *testing.T) {
	binary := buildGoBot(t)
	beatsRandom(t, "a_wins", "--a-exec", quoted(binary)+" -stdio", "--b", "random")
	beatsRandom(t, "a_wins", "--a-exec", quoted(binary)+" -stdio", "--b", "random", "--format", "z")

	_, url := rig.StartServer(t)
	gopher, casual := rig.Run(t, exec.Command(binary, "-loopback", "-server", url)), startBot(t, url)
	gopher.Wait(0)
	casual.Wait(0)
	gopher.Await(&gopher.Stdout, `won \(played\)`)
	rig.Verify(t, casual.Lines(1)...)

	gopher, casual = rig.Run(t, exec.Command(binary, "-loopback", "-server", url, "-format", "z")), startBot(t, url, "--format", "z")
	gopher.Wait(0)
	casual.Wait(0)
	gopher.Await(&gopher.Stdout, `won \(played\), with stages`)

	dir := t.TempDir()
	gopher, casual = rig.Run(t, exec.Command(binary, "-loopback", "-server", url, "-data-dir", dir)), startBot(t, url, "--think", "10ms")
	rig.Until(t, "a deck is saved", func() bool {
		saved, err := os.Stat(filepath.Join(dir, "match"))
		return err == nil && saved.Size() > 4000
	})
	gopher.Kill()
	rig.Run(t, exec.Command(binary, "-loopback", "-server", url, "-data-dir", dir)).Wait(0)
	casual.Wait(0)
	casual.Await(&casual.Stdout, `"reason":"played".*"resumes":1.*"name":"Gopher"`)
}

func TestGoBotImportsOnlyPublicPackages(t *testing.T) {
	imports, err := rig.Go(nil, "list", "-f", "{{.Imports}}", "./examples/go")
	if rig.Check(t, err); strings.Contains(imports, "/internal/") {
		t.Errorf("it imports %s", imports)
	}
}

func TestAMistypedCommandWaitsForNobody(t *testing.T) {
	_, url := rig.StartServer(t)
	bot := startBot(t, url, "--exec", "no-such-program")
	bot.Wait(1)
	bot.Await(&bot.Stderr, `the program ended .* line 1 .*\nhint: `)
}

func TestAnIllegalAnswerResigns(t *testing.T) {
	rig.Need(t, "a POSIX shell", exec.Command("/bin/sh", "-c", ":").Run())
	_, url := rig.StartServer(t)
	broken, casual := startBot(t, url, "--exec", "while read -r view; do echo ready; done"), startBot(t, url)
	broken.Wait(1)
	casual.Wait(0)
	broken.Await(&broken.Stderr, `line 2 of the program's output, "ready", is not legal now.*\nhint: `)
	result := casual.Lines(1)[0]
	if rig.Verify(t, result); result.Reason != "resigned" || result.Winner != result.Seat {
		t.Errorf("the opponent got %+v", result)
	}
}
