// Package words is the catalogue of what the page and the terminal say, in
// English and Japanese.
//
// An entry is a key with its text in each language, side by side. A text names
// its values in braces: "{name} has left." The files divide the entries by when
// they are needed, so that a browser fetches none before its time:
//
//	home.json        the home screen and its menus; it is part of the page itself
//	match.json       the screens that wait for the engine
//	scoreboard.json  the quiz scoreboard
//	club.json        the club's own screens
//	watch.json       the spectator's screens
//	narrator.json    package narrate, and so the engine; the coach's words are here
//	terminal.json    what only a terminal says
//
// Write a key whole, or as a fixed start and a value's name, as in
// "table.emote." + name. That is how the tests find which are used.
package words

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
)

// A text is one entry, by language.
type text map[string]string

var catalogue = sync.OnceValue(func() (all map[string]text) {
	files, _ := Files.ReadDir(".") // reading what is embedded cannot fail
	for _, file := range files {
		content, _ := Files.ReadFile(file.Name())
		if err := json.Unmarshal(content, &all); err != nil {
			panic("words: " + file.Name() + ": " + err.Error())
		}
	}
	return all
})

// Say returns a key's text in lang, or in English if there is no such language,
// or "" if there is no such key. The values alternate between a placeholder's
// name and what takes its place, which is never itself searched for braces.
func Say(lang, key string, values ...any) string {
	entry := catalogue()[key]
	var said strings.Builder
	for rest := cmp.Or(entry[lang], entry["en"]); rest != ""; {
		before, after, _ := strings.Cut(rest, "{")
		said.WriteString(before)
		var name string
		name, rest, _ = strings.Cut(after, "}")
		for i := 1; i < len(values); i += 2 {
			if values[i-1] == name {
				fmt.Fprint(&said, values[i])
			}
		}
	}
	return said.String()
}
