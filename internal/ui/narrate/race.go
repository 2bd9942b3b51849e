package narrate

import "github.com/logic-highlow/highlow/game"

// raceLine tells the events of the Z format alone.
func (n Narrator) raceLine(e game.Event, who string) string {
	switch e.Kind {
	case game.EventRoundBegan:
		return n.say("Draft %d", "第%dドラフト", e.Number)
	case game.EventCorrect:
		return n.say("It is %d: right, %d so far.", "%dで正解、%d回目。", e.Card, e.Number)
	case game.EventWrong:
		if e.Number == 0 {
			return n.say("It is %d: wrong.", "%dで誤答。", e.Card)
		}
		return n.say("It is %d: wrong, miss %d.", "%dで誤答、%d回目。", e.Card, e.Number)
	case game.EventRests:
		return n.say("%s rests for one question.", "%sは1回休み。", who)
	case game.EventOut:
		return n.say("%s is out.", "%sは失格。", who)
	case game.EventCleared:
		if e.Number == game.WinningStage {
			return n.say("%s clears the last stage!", "%sが最終ステージをクリア！", who)
		}
		return n.say("%s clears, and is on stage %d.", "%sがクリアしてステージ%dへ。", who, e.Number)
	case game.EventWiped:
		return n.say("%s is reset from %d right and %d wrong.", "%sの%d○%d×はリセット。", who, e.Score[0], e.Score[1])
	case game.EventReturned:
		return n.say("%s is back in.", "%sが復活。", who)
	case game.EventRevived:
		return n.pick("Both are out, so both are back with no counts.", "両者失格のため、○×を戻して2人とも復活。")
	case game.EventThrough:
		return n.say("Nobody may answer, and %d goes through.", "解答できる人がいないため、%dはスルー。", e.Card)
	case game.EventRanked:
		return n.say("The decks have run out, and %s ranks higher.", "全デッキが終了。判定で%sが上位。", who)
	default:
		return ""
	}
}
