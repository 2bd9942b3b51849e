package engine

import (
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/internal/play/coach"
	"github.com/logic-highlow/highlow/internal/play/master/values"
	"github.com/logic-highlow/highlow/internal/play/model"
	"github.com/logic-highlow/highlow/internal/rules/z"
	"github.com/logic-highlow/highlow/peer"
)

type text struct {
	EN string `json:"en"`
	JA string `json:"ja"`
}

func translate(in func(lang string) string) text { return text{in("en"), in("ja")} }

type catalog struct {
	Items        itemCards       `json:"items"`
	Targets      map[string]text `json:"targets"`
	Emotes       []peer.Emote    `json:"emotes"`
	Levels       []string        `json:"levels"`
	PointsPerSet int             `json:"points_per_set"`
	DecksPerSet  int             `json:"decks_per_set"`
	DecksPerZ    int             `json:"decks_per_z"`
	Stages       []z.Stage       `json:"stages"`
	Values       string          `json:"values"` // the master's file
	MaxProgress  int             `json:"max_progress"`
}

func newCatalog() catalog {
	targets := map[string]text{}
	for target := game.Void1; target <= game.Down; target++ {
		targets[target.String()] = translate(target.Label)
	}
	for _, item := range game.Items() {
		targets[item.Target().String()] = translate(item.Target().Label)
	}
	return catalog{
		game.Items(), targets, peer.Emotes(), bot.Levels, game.PointsPerSet, game.DecksPerSet, game.DecksPerRace, z.Standard,
		values.Name(model.Rules), coach.MaxProgress,
	}
}

// itemCards is a JSON object in the rules' order, which a map would lose.
type itemCards []game.Item

func (items itemCards) MarshalJSON() ([]byte, error) {
	type card struct {
		Name string `json:"name"`
		Kind string `json:"kind"`
		Text text   `json:"text"`
	}
	object := []byte{'{'}
	for i, item := range items {
		if i > 0 {
			object = append(object, ',')
		}
		object = append(append(object, encode(item)...), ':')
		object = append(object, encode(card{item.Name(), item.Kind(), translate(item.Text)})...)
	}
	return append(object, '}'), nil
}
