package game

// The items. Their numbers are hashed into every state, so new ones go last.
const (
	XRay Item = iota + 1
	VoidScan
	Trace
	Leak
	Swap
	Spoof
	Scramble
	Firewall
	LockIn
	Overclock
	Tarpit
	Backdoor
)

var catalog = [...]itemSpec{
	XRay: {
		id: "xray", name: "X-RAY", kind: "intel",
		text:  text{"You alone see the next card.", "次のカードを自分だけが見る。"},
		steps: []step{{op: look, zone: nextCard}},
	},
	VoidScan: {
		id: "voidscan", name: "VOID SCAN", kind: "intel",
		text:  text{"You alone see the face-down Void cards.", "裏向きのヴォイドを自分だけが見る。"},
		needs: []condition{{test: voidHidden}},
		steps: []step{{op: look, zone: hiddenVoid}},
	},
	Trace: {
		id: "trace", name: "TRACE", kind: "intel",
		text: text{
			"You alone see the deck's last two cards. Needs four or more left.",
			"山札の最後の2枚を自分だけが見る。残り4枚以上で使える。",
		},
		needs: []condition{{test: cardsLeft, n: 4}},
		steps: []step{{op: look, zone: lastTwo}},
	},
	Leak: {
		id: "leak", name: "LEAK", kind: "intel",
		text:  text{"Turn the Void face up for both.", "ヴォイドを表にして両者に公開する。"},
		needs: []condition{{test: voidHidden}},
		steps: []step{{op: expose, zone: hiddenVoid}},
	},
	Swap: {
		id: "swap", name: "SWAP", kind: "mod",
		text: text{
			"Exchange the base with a Void card. Both are then face up.",
			"ベースをヴォイドの1枚と交換する。どちらも表になる。",
		},
		aim:   aimAtVoid,
		steps: []step{{op: expose, zone: targetCard}, {op: swapBase}},
	},
	Spoof: {
		id: "spoof", name: "SPOOF", kind: "mod",
		text: text{
			"For the next call, whoever makes it, the base counts as 2½ higher or lower.",
			"次のコールでは、誰の番でもベースを2.5高く、または低く数える。",
		},
		aim:   aimUpOrDown,
		steps: []step{{op: shiftBase, n: 5}},
	},
	Scramble: {
		id: "scramble", name: "SCRAMBLE", kind: "mod",
		text: text{
			"Shuffle all face-down cards. Then you alone see the first face-down Void card.",
			"裏向きのカードをすべて混ぜ、裏向きのヴォイドの1枚目を自分だけが見る。",
		},
		needs: []condition{{test: voidHidden}},
		steps: []step{{op: shuffle, zone: allHidden}, {op: look, zone: firstHiddenVoid}},
	},
	Firewall: {
		id: "firewall", name: "FIREWALL", kind: "guard",
		text:  text{"If you bust this turn, nobody gets the pot.", "このターンにバストしても、ポットは相手に渡らない。"},
		steps: []step{{op: shieldPot}},
	},
	LockIn: {
		id: "lockin", name: "LOCK-IN", kind: "guard",
		text:  text{"Bank the pot and keep the turn.", "ポットを得点にして、ターンを続ける。"},
		needs: []condition{{test: mayBank}},
		steps: []step{{op: bankPot}},
	},
	Overclock: {
		id: "overclock", name: "OVERCLOCK", kind: "attack",
		text: text{
			"Your next call this turn is worth one more, to you or to the opponent.",
			"このターンの次のコールは1点増し。外せば相手に1点多く渡る。",
		},
		steps: []step{{op: raiseStake, n: 1}},
	},
	Tarpit: {
		id: "tarpit", name: "TARPIT", kind: "attack",
		text: text{
			"Next turn, the opponent cannot FOLD or LOCK-IN until the pot holds three.",
			"相手は次のターン、ポットが3になるまでFOLDもLOCK-INもできない。",
		},
		needs: []condition{{test: cardsLeft, n: 2}},
		steps: []step{{op: trapOpponent, n: 3}},
	},
	Backdoor: {
		id: "backdoor", name: "BACKDOOR", kind: "attack",
		text: text{
			"Take one of the opponent's items. They alone see the face-down Void.",
			"相手のアイテムを1つ奪う。代わりに相手だけが裏向きのヴォイドを見る。",
		},
		aim:   aimAtItem,
		steps: []step{{op: steal}, {op: show, zone: hiddenVoid}},
	},
}
