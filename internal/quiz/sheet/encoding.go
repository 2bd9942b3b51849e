package sheet

import (
	"strings"
	"unicode/utf8"
)

const byteOrderMark = "\ufeff"

// The encodings that are told from a file's bytes, as a browser's TextDecoder names
// them. Their tables stay out of this package, which is part of the browser's engine.
const (
	UTF8     = "utf-8"
	UTF16LE  = "utf-16le"
	UTF16BE  = "utf-16be"
	ShiftJIS = "shift_jis"
	Western  = "windows-1252"
)

// EncodingOf tells a file's encoding: by its byte order mark, or else as the host
// has named it, or else from its bytes. It warns of what is only a guess.
func EncodingOf(file, named string, warn Warn) string {
	switch {
	case strings.HasPrefix(file, byteOrderMark), strings.HasPrefix(file, zipSignature):
		return UTF8
	case strings.HasPrefix(file, "\xff\xfe"):
		return UTF16LE
	case strings.HasPrefix(file, "\xfe\xff"):
		return UTF16BE
	case named != "":
		return named
	case strings.Contains(head(file), "\x00") && len(file)%2 == 0 && strings.Count(file, "\x00") > len(file)/16:
		return byteOrder(head(file))
	case utf8.ValidString(file) || isDamagedUTF8(file):
		return UTF8
	}
	japanese, western := weigh(file)
	switch {
	case japanese:
		return ShiftJIS
	case western:
		warn.of(Guessed, "Windows-1252")
		return Western
	}
	warn.of(Guessed, "Shift_JIS")
	return ShiftJIS
}

// byteOrder goes by the side on which ASCII has its zeros.
func byteOrder(file string) string {
	var zeros [2]int
	for i := range len(file) {
		if file[i] == 0 {
			zeros[i%2]++
		}
	}
	if zeros[0] > zeros[1] {
		return UTF16BE
	}
	return UTF16LE
}

// isDamagedUTF8 keeps one bad byte from turning every name into other characters.
func isDamagedUTF8(file string) bool {
	var sound, broken int
	for _, r := range file {
		if r == utf8.RuneError {
			broken++
		} else if r >= 0x800 {
			sound++
		}
	}
	return sound > broken
}

// weigh reads a file as Shift_JIS. It is Japanese if it has a word that Western text
// would not spell, and looks Western if it has bytes that are no Shift_JIS or that
// stand inside a word of Latin letters.
func weigh(file string) (japanese, western bool) {
	at := func(i int) byte {
		if i < 0 || i >= len(file) {
			return 0
		}
		return file[i]
	}
	isLetter := func(i int) bool { return at(i)|0x20 >= 'a' && at(i)|0x20 <= 'z' }
	isPair := func(i int) bool {
		lead, trail := at(i), at(i+1)
		return (lead > 0x80 && lead < 0xa0 || lead >= 0xe0 && lead <= 0xfc) && trail >= 0x40 && trail <= 0xfc && trail != 0x7f
	}
	isCommon := func(i int) bool { return isPair(i) && at(i) <= 0x98 } // kana, or an everyday kanji
	isQuoteAndLetter := func(i int) bool { return at(i) >= 0x91 && at(i) <= 0x94 && isLetter(i+1) }

	for i := 0; i < len(file); i++ {
		if file[i] < 0x80 {
			continue
		}
		if isCommon(i) && isCommon(i+2) && !isLetter(i-1) && !isLetter(i+4) && (!isQuoteAndLetter(i) || !isQuoteAndLetter(i+2)) {
			return true, false
		}
		halfWidthKana := file[i] > 0xa0 && file[i] < 0xe0
		western = western || !isPair(i) && !halfWidthKana ||
			isLetter(i-1) && (isLetter(i-2) || file[i] == 0x92 && isLetter(i+1)) || isLetter(i+1) && isLetter(i+2)
		if isPair(i) {
			i++
		}
	}
	return false, western
}
