package sheet

// A Doubt says how something was read that could have been meant otherwise. The
// catalogue words it by its code.
type Doubt struct {
	Code    string `json:"code"`
	Subject string `json:"subject"`
}

// The codes of a doubt, with what its subject is.
const (
	Guessed     = "guessed"      // an encoding
	Numbered    = "numbered"     // the first number, which is not taken for a name
	OneRow      = "one_row"      // how many players it is taken for
	Title       = "title"        // the first player, above whom rows are passed over
	ExtraCell   = "extra_cell"   // the first that is passed over
	OneName     = "one_name"     // a name that holds a comma of another kind
	Renamed     = "renamed"      // the new name of a player who had none of their own
	OwnStages   = "own_stages"   // those of a log, which are kept
	OtherStages = "other_stages" // those of a log, which are replaced
)

// A Warn hears of doubts. It may be nil.
type Warn func(Doubt)

func (w Warn) of(code, subject string) {
	if w != nil {
		w(Doubt{code, subject})
	}
}
