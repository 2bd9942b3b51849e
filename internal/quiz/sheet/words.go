package sheet

import (
	"slices"
	"strings"

	"github.com/logic-highlow/highlow/internal/quiz"
)

// What headers call their columns.
var (
	playerTitles = []string{"player", "プレイヤー", "プレイヤー名", "解答者", "回答者", "名前", "氏名"}
	resultTitles = []string{"result", "結果", "正誤", "判定"}
	nameTitles   = append([]string{"name"}, playerTitles...)
	noteTitles   = []string{"text", "note", "サブテキスト", "順位", "備考"}
	belongTitles = []string{"belong", "school", "club", "所属"}
)

// fold gives a word in lower case and half width, and a mark without the
// selector that makes it an emoji.
func fold(word string) string {
	return strings.ToLower(strings.Map(func(r rune) rune {
		switch {
		case r >= '！' && r <= '～':
			return r - '！' + '!'
		case r == '\ufe0e' || r == '\ufe0f':
			return -1
		}
		return r
	}, word))
}

// column returns the first column with the best of the titles, or -1.
func column(cells, titles []string) int {
	for _, title := range titles {
		for i, cell := range cells {
			if fold(cell) == title {
				return i
			}
		}
	}
	return -1
}

var (
	correctWords = []string{"correct", "o", "○", "◯", "〇", "⭕", "正解"}
	wrongWords   = []string{"wrong", "x", "×", "✕", "✖", "✗", "❌", "誤答", "不正解"}
	throughWords = []string{"through", "skip", "-", "スルー", "スキップ"}
)

// resultOf returns a cell that it does not know as it is, for the board to refuse.
func resultOf(cell string) (result quiz.Result, known bool) {
	switch word := fold(cell); {
	case slices.Contains(correctWords, word):
		return quiz.Correct, true
	case slices.Contains(wrongWords, word):
		return quiz.Wrong, true
	case slices.Contains(throughWords, word):
		return quiz.Through, true
	}
	return quiz.Result(cell), false
}

func rowOf(player, cell string) quiz.Row {
	result, _ := resultOf(cell)
	if result == quiz.Through && (fold(player) == "-" || fold(player) == "(スルー)") {
		player = "" // as Score Watcher writes nobody
	}
	return quiz.Row{Player: unguard(player), Result: result}
}

// isFormula holds for what a spreadsheet would compute. It looks past
// apostrophes, so that unguard can tell guard's from a name's own.
func isFormula(text string) bool {
	return strings.IndexAny(strings.TrimLeft(text, "'"), "=+-@＝＋－＠") == 0
}

func guard(text string) string {
	if isFormula(text) {
		return "'" + text
	}
	return text
}

func unguard(cell string) string {
	if isFormula(cell) {
		return strings.TrimPrefix(cell, "'")
	}
	return cell
}
