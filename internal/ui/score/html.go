package score

import (
	"errors"
	"io"
	"strings"

	"golang.org/x/net/html"
)

const maxTagBytes = 1 << 20

// isHTML holds for a copied table, as a clipboard's text/html has it.
func isHTML(text string) bool {
	start := strings.ToLower(text[:min(len(text), maxTagBytes)])
	return strings.HasPrefix(strings.TrimLeft(start, "\ufeff \t\r\n"), "<") && strings.Contains(start, "<table")
}

// cellsOfHTML returns a table's rows, as a spreadsheet would copy them.
func cellsOfHTML(text string) (string, error) {
	var rows strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(text))
	tokens.SetMaxBuf(maxTagBytes)
	inCell := false
	endCell := func() {
		if inCell {
			rows.WriteString("\"\t")
		}
		inCell = false
	}
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken && inCell {
			rows.WriteString(strings.ReplaceAll(string(tokens.Text()), `"`, `""`))
		}
		switch tag, _ := tokens.TagName(); string(tag) {
		case "td", "th":
			if endCell(); kind == html.StartTagToken {
				rows.WriteByte('"')
				inCell = true
			}
		case "tr", "table":
			if endCell(); kind == html.StartTagToken && rows.Len() > 0 {
				rows.WriteByte('\n')
			}
		}
	}
	if endCell(); !errors.Is(tokens.Err(), io.EOF) {
		return "", errors.New("malformed HTML: a tag or a text is longer than 1 MiB")
	}
	return rows.String(), nil
}
