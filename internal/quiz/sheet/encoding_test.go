package sheet

import "testing"

func TestAnEncodingIsKnownOrCalledAGuess(t *testing.T) {
	const guessedWestern, guessedJapanese = Western + " guessed Windows-1252", ShiftJIS + " guessed Shift_JIS"
	for want, files := range map[string][]string{
		UTF8 + " ":     {"", "山田,o", "山田\xff,o"},
		UTF16LE + " ":  {"\xff\xfea\x00", "a\x00,\x00"},
		UTF16BE + " ":  {"\xfe\xff\x00a", "\x00a\x00,"},
		ShiftJIS + " ": {"\x8e\x52\x93\x63,o", "Team\x90\xc2,o\n\x82\xa0\x82\xa8,x"}, // 山田; Team青 and あお
		guessedJapanese: {
			"A\x91\x67,o", "\xe9\x44,o", "\xb1\xb5\xb2,o", // A組, 颯, ｱｵｲ
			"\xbb\xb3\xc5\xc4,o", // 山田 in EUC-JP
			"The \x93A\x94s,o",   // The “A”s
		},
		guessedWestern: {
			"Ren\xe9e,o", "\xc9mile,o", "Zo\xeb,o", "O\x92Neil,o", "Sam\x92s Team,o", "J\x92s,o", "Guns\x92n\x92Roses,o",
			"\x93Ace\x94,o", "A \x96 B,o", "\x8ai\x9aka,o", "Wait\x85,o", "5\x80,o",
		},
	} {
		for _, file := range files {
			var doubts heard
			if got := EncodingOf(file, "", doubts.warn) + " " + doubts.String(); got != want {
				t.Errorf("%q is %s, want %s", file, got, want)
			}
		}
	}
}

func TestOnlyAByteOrderMarkOverrulesANamedEncoding(t *testing.T) {
	for file, want := range map[string]string{"Sam\x92s": "gbk", "\xc3\xbd": "gbk", "\ufeffAoi": UTF8, "\xff\xfea\x00": UTF16LE} {
		var doubts heard
		if got := EncodingOf(file, "gbk", doubts.warn); got != want || doubts != nil {
			t.Errorf("%q is %s, with the doubts %q", file, got, doubts)
		}
	}
}
