package score

import (
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/quiz/sheet"
)

func TestEncodedFilesKeepTheirNames(t *testing.T) {
	for encoding, name := range map[string]string{sheet.ShiftJIS: "髙橋 ソ①", sheet.UTF16LE: "𠮷田", sheet.UTF16BE: "𠮷田", sheet.Western: "Renée"} {
		file, err := encodings[encoding].NewEncoder().String("player,result\r\n" + name + ",correct\r\n")
		if err != nil {
			t.Fatal(err)
		}
		warned := false
		b, err := Job{Log: Stdin, Stdin: strings.NewReader(file), Warn: func(string) { warned = true }}.Board()
		if err != nil || !b.Has(name) || warned != (encoding == sheet.Western) {
			t.Errorf("%s: the name is lost, or %v; warned: %v", encoding, err, warned)
		}
	}
}
