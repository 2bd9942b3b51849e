package sheet

import (
	"bytes"
	"unicode/utf8"
)

const byteOrderMark = "\ufeff"

// The encodings of hosts' files, as a browser's TextDecoder names them. Their
// tables stay out of this package, which is part of the browser's engine.
const (
	UTF8     = "utf-8"
	UTF16LE  = "utf-16le"
	UTF16BE  = "utf-16be"
	ShiftJIS = "shift_jis"
	Western  = "windows-1252"
)

// EncodingOf tells a file's encoding from its bytes.
func EncodingOf(file []byte) string {
	switch zero := bytes.IndexByte(file[:min(len(file), 1024)], 0); {
	case bytes.HasPrefix(file, []byte(byteOrderMark)), bytes.HasPrefix(file, []byte(zipSignature)):
		return UTF8
	case bytes.HasPrefix(file, []byte{0xff, 0xfe}):
		return UTF16LE
	case bytes.HasPrefix(file, []byte{0xfe, 0xff}):
		return UTF16BE
	case zero >= 0 && len(file)%2 == 0 && bytes.Count(file, []byte{0}) > len(file)/16:
		return byteOrder(file)
	case utf8.Valid(file) || isDamagedUTF8(file):
		return UTF8
	case looksWestern(file):
		return Western
	}
	return ShiftJIS
}

// byteOrder goes by the side on which ASCII has its zeros.
func byteOrder(file []byte) string {
	var zeros [2]int
	for i, b := range file {
		if b == 0 {
			zeros[i%2]++
		}
	}
	if zeros[0] > zeros[1] {
		return UTF16BE
	}
	return UTF16LE
}

// isDamagedUTF8 keeps one bad byte from turning every name into other characters.
func isDamagedUTF8(file []byte) bool {
	var sound, broken int
	for _, r := range string(file) {
		if r == utf8.RuneError {
			broken++
		} else if r >= 0x800 {
			sound++
		}
	}
	return sound > broken
}

// looksWestern finds accented letters inside words, and none of the bytes with
// which kana and the common kanji start in Shift_JIS.
func looksWestern(file []byte) (accented bool) {
	isLetter := func(i int) bool { return i >= 0 && i < len(file) && file[i]|0x20 >= 'a' && file[i]|0x20 <= 'z' }
	run := 0
	for i, b := range file {
		if run++; b < 0x80 {
			run = 0
			continue
		}
		apostrophe := b == 0x92 && isLetter(i-1) && isLetter(i+1) && isLetter(i+2)
		if run > 2 || b < 0xa0 && !apostrophe {
			return false
		}
		accented = accented || isLetter(i-1) || isLetter(i+1) && isLetter(i+2)
	}
	return accented
}
