package narrate

// Cheat says what a player did to break the protocol's rule of that name.
func (n Narrator) Cheat(rule string) string {
	switch rule {
	case "equivocation":
		return n.pick("They tried to change a move already made.", "一度出した手を変えようとしました。")
	case "wrong-state":
		return n.pick("They claimed a table that the moves do not give.", "実際とは違う盤面を主張しました。")
	case "out-of-turn":
		return n.pick("They moved out of turn.", "自分の番ではないのに動きました。")
	case "illegal-action":
		return n.pick("They made a move that the rules forbid.", "ルールで認められない手を出しました。")
	case "false-reveal":
		return n.pick("They changed a choice after sealing it.", "確定した選択をあとから変えました。")
	case "false-seed":
		return n.pick("They lied about how they had shuffled.", "シャッフルの方法を偽りました。")
	case "bad-pass":
		return n.pick("They tampered with the deck.", "山札に細工をしました。")
	case "bad-share":
		return n.pick("They tampered with a card as it was shown.", "カードを開くときに細工をしました。")
	case "false-card":
		return n.pick("They named a card that was not the one turned.", "めくったカードを偽りました。")
	case "false-accusation":
		return n.pick("They accused an honest player.", "正しくプレイした相手を告発しました。")
	}
	return n.pick("They signed a message that makes no sense.", "不正な形式のメッセージを送りました。")
}
