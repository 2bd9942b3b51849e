package signaling

import (
	"bytes"
	"encoding/json"

	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/client/link"
)

// A request is a join message that has been checked.
type request struct {
	name       string
	room       string // "" for the queue
	settings   string // canonical JSON
	clientID   string
	existing   bool
	bot        bool
	humansOnly bool
}

func parseRequest(m link.Message) (request, *refusal) {
	r := request{
		name:       names.Clean(m.Name, link.Anonymous),
		clientID:   m.Client,
		existing:   m.Existing,
		bot:        m.Bot,
		humansOnly: m.HumansOnly,
	}
	if len(m.Client) > link.MaxClientID {
		return r, errBadMessage
	}
	if m.Room != "" || m.Existing {
		var err error
		if r.room, err = link.RoomCode(m.Room); err != nil {
			return r, errBadRoom
		}
	}
	var ok bool
	if r.settings, ok = canonicalSettings(m.Settings); !ok {
		return r, errBadSettings
	}
	return r, nil
}

// canonicalSettings spells equal objects alike: sorted keys and no spaces.
func canonicalSettings(raw json.RawMessage) (string, bool) {
	if len(raw) == 0 || string(raw) == "{}" || string(raw) == "null" {
		return "{}", true
	}
	if len(raw) > link.MaxSettings {
		return "", false
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	var settings map[string]any
	if decoder.Decode(&settings) != nil {
		return "", false
	}
	text, err := json.Marshal(settings)
	return string(text), err == nil && len(text) <= link.MaxSettings
}

// suits reports whether the queue may pair two requests of equal settings.
func (r *request) suits(other *request) bool {
	return (!r.humansOnly || !other.bot) && (!other.humansOnly || !r.bot)
}

func (r *request) sameClient(other *request) bool {
	return r.clientID != "" && r.clientID == other.clientID
}
