package sheet

import (
	"slices"
	"strings"

	"github.com/logic-highlow/highlow/internal/base/spreadsheet"
	"github.com/logic-highlow/highlow/internal/base/typed"
	"github.com/logic-highlow/highlow/internal/quiz"
)

// What headers call their columns.
var (
	playerTitles = append([]string{
		"player", "プレイヤー", "プレイヤー名", "解答者", "回答者", "名前", "氏名",
		"name", "names", "player name", "full name", "team name", "選手名", "参加者名", "チーム名", "お名前", "なまえ",
	}, roleTitles...)
	resultTitles = []string{"result", "結果", "正誤", "判定"}
	nameTitles   = append([]string{"name"}, playerTitles...)
	noteTitles   = []string{"note", "text", "notes", "seed", "サブテキスト", "順位", "備考", "メモ"}
	belongTitles = []string{"belong", "school", "club", "所属", "学校", "学校名"}

	numberTitles = []string{"", "no", "no.", "id", "seat", "番号", "席", "席番号"}

	// These could also be somebody's note, and the last ones somebody's name.
	roleTitles     = []string{"players", "participant", "participants", "contestant", "contestants", "team", "teams", "選手", "参加者", "出場者", "チーム"}
	nameLikeTitles = []string{"player", "プレイヤー", "team", "チーム"}
)

// fold gives a word in lower case and half width, and a mark without the
// selector that makes it an emoji.
func fold(word string) string {
	return strings.ToLower(strings.TrimRight(typed.Narrow(word), "\ufe0e\ufe0f"))
}

// titleOf folds a header's cell, and takes off what makes a heading of it.
func titleOf(cell string) string { return strings.Trim(fold(cell), "#*:【】 ") }

// column returns the first column with the best of the titles, or -1.
func column(cells, titles []string) int {
	found, best := -1, len(titles)
	for i, cell := range cells {
		if rank := slices.Index(titles[:best], titleOf(cell)); rank >= 0 {
			found, best = i, rank
		}
	}
	return found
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
	return quiz.Row{Player: spreadsheet.Unguard(player), Result: result}
}
