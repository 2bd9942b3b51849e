package execbot

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/logic-highlow/highlow/game"
)

// parseReply reads an action, as a JSON object or in words.
func parseReply(text string) (game.Action, error) {
	if text = withoutMark(text); !strings.HasPrefix(text, "{") {
		return game.ParseAction(text)
	}
	var object struct {
		game.Action
		Ranking []game.Item `json:"ranking"` // an array would drop a fourth item unseen
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&object); err != nil {
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return game.Action{}, fmt.Errorf("%q cannot be a JSON %s", strings.TrimPrefix(mismatch.Field, "Action."), mismatch.Value)
		}
		return game.Action{}, err
	}
	action := object.Action
	switch {
	case decoder.InputOffset() < int64(len(text)):
		return game.Action{}, errors.New("more follows the object")
	case action.Kind == 0:
		return game.Action{}, errors.New(`it has no "kind"`)
	case object.Ranking != nil && len(object.Ranking) != len(action.Ranking):
		return game.Action{}, fmt.Errorf("a ranking has %d items, not %d", len(action.Ranking), len(object.Ranking))
	}
	copy(action.Ranking[:], object.Ranking)
	return action, nil
}
