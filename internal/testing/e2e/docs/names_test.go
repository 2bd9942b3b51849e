package docs

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

var (
	invocation = regexp.MustCompile(`(?:^|[ /])highlow((?: [a-z]+)+)([^|;]*)`)
	fileHeader = regexp.MustCompile(`^highlow [a-z]+ \d$`)
	longFlag   = regexp.MustCompile(` (--[a-z-]+)`)

	goCommand = regexp.MustCompile(`\bgo (?:test|run)(?: -short)?((?: \./[\w/-]+)+)(.*)`)
	selection = regexp.MustCompile(` -(?:run|bench|fuzz) '?([^ '/]+)`)
	ownFlag   = regexp.MustCompile(` -([a-z-]+)`)
	testName  = regexp.MustCompile(`(?m)^func ((?:Test|Benchmark|Fuzz)\w+)`)
	goFlags   = []string{"bench", "benchtime", "count", "cpuprofile", "fuzz", "fuzzminimizetime", "fuzztime", "run", "timeout", "update", "v"}
)

// flagsByCommand reads the listing that the command's own tests keep true.
func flagsByCommand(t *testing.T) map[string][]string {
	all, command := map[string][]string{}, ""
	for line := range strings.Lines(read(t, "cmd/highlow/testdata/commands.golden").text) {
		if found := invocation.FindStringSubmatch(line); found != nil && strings.HasPrefix(line, "highlow") {
			command = found[1]
			all[command] = []string{"--help"}
		}
		all[command] = append(all[command], firstGroups(longFlag, line)...)
	}
	return all
}

// This covers the commands that no test can run, and those in the midst of a sentence.
func TestEveryCommandAndFlagExists(t *testing.T) {
	flags := flagsByCommand(t)
	for _, p := range pages(t) {
		for _, code := range p.code() {
			code, _, _ = strings.Cut(code, " # ")
			found := invocation.FindStringSubmatch(code)
			if found == nil || fileHeader.MatchString(code) {
				continue
			}
			command := found[1]
			for command != "" && flags[command] == nil { // its last words are arguments
				command = command[:strings.LastIndex(command, " ")]
			}
			unknown := func(flag string) bool { return !slices.Contains(flags[command], flag) }
			if command == "" || slices.ContainsFunc(firstGroups(longFlag, found[2]), unknown) {
				t.Errorf("%s: %s", p.name, code)
			}
		}
	}
}

func TestEveryTestAndBenchmarkExists(t *testing.T) {
	for _, p := range pages(t) {
		for _, code := range p.code() {
			code, _, _ = strings.Cut(code, " # ")
			found := goCommand.FindStringSubmatch(code)
			if found == nil || strings.Contains(code, "./cmd/highlow ") && strings.Contains(code, "go run") {
				continue
			}
			source := sourceOf(t, append(strings.Fields(found[1]), "internal/testing/rig"))
			for _, pattern := range firstGroups(selection, found[2]) {
				if pattern != "^$" && !slices.ContainsFunc(firstGroups(testName, source), regexp.MustCompile(pattern).MatchString) {
					t.Errorf("%s: nothing matches %s in %s", p.name, pattern, code)
				}
			}
			for _, flag := range firstGroups(ownFlag, found[2]) {
				if !slices.Contains(goFlags, flag) && !strings.Contains(source, `("`+flag+`",`) {
					t.Errorf("%s: there is no -%s in %s", p.name, flag, code)
				}
			}
		}
	}
}

func sourceOf(t *testing.T, packages []string) (source string) {
	for _, dir := range packages {
		files, _ := filepath.Glob(rig.Path(dir + "/*.go"))
		if len(files) == 0 {
			t.Errorf("there is no package %s", dir)
		}
		for _, file := range files {
			source += read(t, dir+"/"+filepath.Base(file)).text
		}
	}
	return source
}
