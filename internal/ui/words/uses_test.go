package words

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/peer"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// filesByKey reads the keys itself, since a JSON decoder would hide a repeated one.
func filesByKey(t *testing.T) map[string]string {
	files := map[string]string{}
	for _, file := range must(filepath.Glob("*.json")) {
		for _, match := range regexp.MustCompile(`(?m)^  "(.+?)":`).FindAllStringSubmatch(string(must(os.ReadFile(file))), -1) {
			if other, taken := files[match[1]]; taken {
				t.Errorf("%s is in %s, and again in %s", match[1], other, file)
			}
			files[match[1]] = file
		}
	}
	return files
}

// scripts returns one of the page's modules, and all that load with it.
func scripts(entry string) []string {
	imported := regexp.MustCompile(`(?m)^(?:import|export) .* from '(.+)';`)
	all := []string{filepath.Join("../../../web/static/js", entry)}
	for i := 0; i < len(all); i++ {
		for _, match := range imported.FindAllStringSubmatch(string(must(os.ReadFile(all[i]))), -1) {
			if script := filepath.Join(filepath.Dir(all[i]), match[1]); !slices.Contains(all, script) {
				all = append(all, script)
			}
		}
	}
	return all
}

func goFiles(pattern string) []string {
	return slices.DeleteFunc(must(filepath.Glob(pattern)), func(file string) bool { return strings.HasSuffix(file, "_test.go") })
}

// A use is a string in the source that names a key, or a family of keys.
type use struct {
	written string
	keys    []string // those that it can stand for
	// values is the rest of the line, if the string is a call's first argument.
	values string
}

var (
	dotted       = regexp.MustCompile(`(\b(?:say|t|tIfKnown)\(|words\.Say\([^,]+, )?["'\x60](([a-z]+\.)(?:[\w.-]|\$\{.*?\})*)["'\x60]`)
	variablePart = regexp.MustCompile(`\.(\$\{.*?\}|$)`) // as JavaScript writes it, or Go
)

// slashed makes a path of a key, so that a star stands for one part of it.
func slashed(key string) string { return strings.ReplaceAll(key, ".", "/") }

func usesIn(source string, files map[string]string) (uses []use) {
	for line := range strings.Lines(string(must(os.ReadFile(source)))) {
		for _, match := range dotted.FindAllStringSubmatch(line, -1) {
			u, inCall, inSection := use{written: match[2]}, match[1] != "", false
			pattern := variablePart.ReplaceAllString(u.written, ".*")
			for key := range files {
				inSection = inSection || strings.HasPrefix(key, match[3])
				if must(path.Match(slashed(pattern), slashed(key))) {
					u.keys = append(u.keys, key)
				}
			}
			if inCall {
				_, u.values, _ = strings.Cut(line, match[0])
			}
			if inCall || inSection { // or it is something else, such as a file's name
				uses = append(uses, u)
			}
		}
	}
	return uses
}

// lacks returns the placeholders that a call does not fill, as far as its line shows.
func (u use) lacks() []string {
	if u.values == "" || u.keys[0] != u.written || regexp.MustCompile(`^, \w+\)`).MatchString(u.values) {
		return nil
	}
	return slices.DeleteFunc(placeholders(catalogue()[u.written]["en"]), func(name string) bool {
		return regexp.MustCompile(`^,.*["{ ]` + name + `[":, ]`).MatchString(u.values)
	})
}

func TestTheCatalogueHasJustWhatIsAskedOfIt(t *testing.T) {
	files, used := filesByKey(t), map[string]bool{}
	for _, reader := range []struct {
		sources []string
		has     string // the files that are there when its code runs
	}{
		{scripts("main.js"), "home.json"},
		{scripts("views/kit.js"), "home.json match.json"},
		{scripts("views/scoreboard.js"), "home.json scoreboard.json"},
		{scripts("views/watch.js"), "home.json match.json watch.json"},
		{scripts("views/club.js"), "home.json club.json"},
		{scripts("views/tournament.js"), "home.json club.json tournament.json"},
		{slices.Concat(goFiles("../narrate/*.go"), goFiles("../engine/*.go")), "narrator.json"},
		{slices.Concat(goFiles("../tui/*.go"), goFiles("../report/*.go"), goFiles("../score/*.go")), "home.json match.json scoreboard.json terminal.json"},
	} {
		for _, source := range reader.sources {
			for _, u := range usesIn(source, files) {
				if len(u.keys) == 0 {
					t.Errorf("%s asks for %s, which the catalogue lacks", source, u.written)
				} else if lacks := u.lacks(); len(lacks) > 0 {
					t.Errorf("%s asks for %s without %v", source, u.written, lacks)
				}
				for _, key := range u.keys {
					if used[key] = true; !strings.Contains(reader.has, files[key]) {
						t.Errorf("%s asks for %s of %s, but has only %s", source, key, files[key], reader.has)
					}
				}
			}
		}
	}
	for key := range catalogue() {
		if !used[key] {
			t.Errorf("nothing asks for %s", key)
		}
	}
}

func TestEveryEmoteHasWords(t *testing.T) {
	for _, emote := range peer.Emotes() {
		if Say("en", "table.emote."+string(emote)) == "" {
			t.Errorf("%s has none", emote)
		}
	}
}
