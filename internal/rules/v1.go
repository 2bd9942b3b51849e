package rules

import "github.com/logic-highlow/highlow/internal/rules/z"

// Numbers of version 1 that its solver's tables are sized by.
const (
	PointsPerSet  = 11
	DecksPerSet   = 3
	DecksPerZ     = 12
	DecksPerDraft = 3
)

var v1 = Ruleset{
	Items:        v1Items,
	PointsPerSet: PointsPerSet, DecksPerSet: DecksPerSet,
	Ladder: z.Standard, DecksPerZ: DecksPerZ, DecksPerDraft: DecksPerDraft,
}

var v1Items = []Item{
	{
		ID: "xray", Name: "X-RAY", Kind: "intel", Pools: InSets | InZ,
		Text:  Text{"You alone see the next card.", "次のカードを自分だけが見る。"},
		Steps: []Step{{Op: Look, Zone: NextCard}},
	},
	{
		ID: "voidscan", Name: "VOID SCAN", Kind: "intel", Pools: InSets | InZ,
		Text:  Text{"You alone see the face-down Void cards.", "裏向きのヴォイドを自分だけが見る。"},
		Needs: []Condition{{Test: VoidHidden}},
		Steps: []Step{{Op: Look, Zone: HiddenVoid}},
	},
	{
		ID: "trace", Name: "TRACE", Kind: "intel", Pools: InSets | InZ,
		Text: Text{
			"You alone see the deck's last two cards. Needs four or more left.",
			"山札の最後の2枚を自分だけが見る。残り4枚以上で使える。",
		},
		Needs: []Condition{{Test: CardsLeft, N: 4}},
		Steps: []Step{{Op: Look, Zone: LastTwo}},
	},
	{
		ID: "leak", Name: "LEAK", Kind: "intel", Pools: InSets | InZ,
		Text:  Text{"Turn the Void face up for both.", "ヴォイドを表にして両者に公開する。"},
		Needs: []Condition{{Test: VoidHidden}},
		Steps: []Step{{Op: Expose, Zone: HiddenVoid}},
	},
	{
		ID: "swap", Name: "SWAP", Kind: "mod", Pools: InSets | InZ,
		Text: Text{
			"Exchange the base with a Void card. Both are then face up.",
			"ベースをヴォイドの1枚と交換する。どちらも表になる。",
		},
		Aim:   AimAtVoid,
		Steps: []Step{{Op: Expose, Zone: TargetCard}, {Op: SwapBase}},
	},
	{
		ID: "spoof", Name: "SPOOF", Kind: "mod", Pools: InSets | InZ,
		Text: Text{
			"For the next call, whoever makes it, the base counts as 2½ higher or lower.",
			"次のコールでは、誰の番でもベースを2.5高く、または低く数える。",
		},
		Aim:   AimUpOrDown,
		Steps: []Step{{Op: ShiftBase, N: 5}},
	},
	{
		ID: "scramble", Name: "SCRAMBLE", Kind: "mod", Pools: InSets | InZ,
		Text: Text{
			"Shuffle all face-down cards. Then you alone see the first face-down Void card.",
			"裏向きのカードをすべて混ぜ、裏向きのヴォイドの1枚目を自分だけが見る。",
		},
		Needs: []Condition{{Test: VoidHidden}},
		Steps: []Step{{Op: Shuffle, Zone: AllHidden}, {Op: Look, Zone: FirstHiddenVoid}},
	},
	{
		ID: "firewall", Name: "FIREWALL", Kind: "guard", Pools: InSets,
		Text:  Text{"If you bust this turn, nobody gets the pot.", "このターンにバストしても、ポットは相手に渡らない。"},
		Steps: []Step{{Op: ShieldPot}},
	},
	{
		ID: "lockin", Name: "LOCK-IN", Kind: "guard", Pools: InSets,
		Text:  Text{"Bank the pot and keep the turn.", "ポットを得点にして、ターンを続ける。"},
		Needs: []Condition{{Test: MayBank}},
		Steps: []Step{{Op: BankPot}},
	},
	{
		ID: "overclock", Name: "OVERCLOCK", Kind: "attack", Pools: InSets,
		Text: Text{
			"Your next call this turn is worth one more, to you or to the opponent.",
			"このターンの次のコールは1点増し。外せば相手に1点多く渡る。",
		},
		Steps: []Step{{Op: RaiseStake, N: 1}},
	},
	{
		ID: "tarpit", Name: "TARPIT", Kind: "attack", Pools: InSets,
		Text: Text{
			"Next turn, the opponent cannot FOLD or LOCK-IN until the pot holds three.",
			"相手は次のターン、ポットが3になるまでFOLDもLOCK-INもできない。",
		},
		Needs: []Condition{{Test: CardsLeft, N: 2}},
		Steps: []Step{{Op: TrapOpponent, N: 3}},
	},
	{
		ID: "backdoor", Name: "BACKDOOR", Kind: "attack", Pools: InSets | InZ,
		Text: Text{
			"Take one of the opponent's items. They alone see the face-down Void.",
			"相手のアイテムを1つ奪う。代わりに相手だけが裏向きのヴォイドを見る。",
		},
		Aim:   AimAtItem,
		Steps: []Step{{Op: Steal}, {Op: Show, Zone: HiddenVoid}},
	},
}
