// Package report prints matches and records, as words or as lines of JSON.
// Whatever a file or a player is called, nothing printed can steer a terminal.
package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/ui/words"
)

// A Printer writes results in one of the two forms.
type Printer struct {
	Out  io.Writer
	JSON bool
	Lang string // of replays, analyses and histories: "ja", or anything else for English
}

func (p Printer) say(key string, values ...any) string { return words.Say(p.Lang, key, values...) }

// Lines prints each string as exactly one line of text.
func (p Printer) Lines(lines ...string) error {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(escape(line) + "\n")
	}
	_, err := io.WriteString(p.Out, text.String())
	return err
}

// Result prints value as JSON, or else the lines.
func (p Printer) Result(value any, lines ...string) error {
	if p.JSON {
		return p.printJSON(value)
	}
	return p.Lines(lines...)
}

// escape spells out control characters and broken UTF-8, as Go source would.
func escape(line string) string {
	var text strings.Builder
	inFlag := false // a region's is spelled with tags, which elsewhere hide text
	for len(line) > 0 {
		r, size := utf8.DecodeRuneInString(line)
		character := line[:size]
		inFlag = r == '🏴' || inFlag && names.IsTag(r)
		if !showable(r) && !inFlag || r == utf8.RuneError && size == 1 {
			character = strings.Trim(strconv.QuoteToASCII(character), `"`)
		}
		text.WriteString(character)
		line = line[size:]
	}
	return text.String()
}

// printJSON also escapes the controls that JSON allows in a string.
func (p Printer) printJSON(value any) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	var line bytes.Buffer
	for _, r := range string(encoded) {
		if showable(r) {
			line.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&line, `\u%04x`, unit)
		}
	}
	line.WriteByte('\n')
	_, err = line.WriteTo(p.Out)
	return err
}

// showable lets the two joiners through, which emoji and some scripts need.
func showable(r rune) bool {
	return unicode.IsGraphic(r) || r == '\u200c' || r == '\u200d' || names.IsRecentEmoji(r)
}
