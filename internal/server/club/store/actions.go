package store

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/server/club/board"
	"github.com/logic-highlow/highlow/internal/server/club/clubname"
)

// An Action is something that a host or an admin does. docs/club-api.md lists them.
type Action struct {
	Action string `json:"action"`
	Key    string `json:"key"`   // or the name, or the start of the key
	Match  string `json:"match"` // or the start of it
	Name   string `json:"name"`
	On     bool   `json:"on"`
	Uses   int    `json:"uses"`
	Days   int    `json:"days"`
}

// An Entry is a line of the log.
type Entry struct {
	ID      int32      `json:"-"`
	Time    board.Time `json:"time"`
	Admin   string     `json:"admin,omitzero"` // a key, or "" for a command
	Action  string     `json:"action"`
	Subject string     `json:"subject"`
	Detail  string     `json:"detail"`
}

// Do carries out an action and logs it, or does neither.
func (db *DB) Do(ctx context.Context, admin string, a Action) (e Entry, invitation Invitation, err error) {
	err = db.change(ctx, func(t *tx) {
		e = Entry{Admin: admin, Action: a.Action}
		switch a.Action {
		case "ban", "unban", "admin", "unadmin", "rename":
			e.Subject, e.Detail = t.actOnPlayer(a)
		case "void", "unvoid":
			e.Subject = t.findMatch(a.Match)
			if !t.exec(`UPDATE results SET voided = $2, revision = $3 WHERE match_id = $1 AND match_id IN (SELECT match_id FROM rulings WHERE match_id = $1 AND why = '')`,
				e.Subject, a.Action == "void", t.revision) {
				t.fail(Refuse(CodeBadRequest, "that match can never count"))
			}
		case "invite":
			invitation = t.invite(cmp.Or(a.Uses, 1), cmp.Or(a.Days, DefaultDays))
			e.Detail = fmt.Sprintf("for %d, until %s", invitation.Uses, invitation.Expires.Time().Format("2006-01-02"))
		case "name":
			e.Detail = t.nameClub(a.Name)
		case "members":
			t.exec(`UPDATE club SET members_only = $1`, a.On)
			e.Detail = map[bool]string{true: "on", false: "off"}[a.On]
		default:
			t.fail(Refuse(CodeBadRequest, "there is no action %.40q", a.Action))
		}
		e = t.log(e)
	})
	return e, invitation, err
}

func (t *tx) actOnPlayer(a Action) (key, name string) {
	found := t.find(a.Key)
	if found.ID == 0 && a.Action != "ban" && a.Action != "admin" {
		t.fail(Refuse(CodeNotFound, "the club does not know the key %s", found.Key))
	}
	p := t.edit(found, func(p *board.Player) {
		switch a.Action {
		case "ban", "unban":
			p.Banned = a.Action == "ban"
		case "admin", "unadmin":
			p.Admin = a.Action == "admin"
		default:
			t.rename(p, a.Name)
		}
	})
	if found.Name != p.Name {
		return p.Key, strings.TrimSpace(found.Name + " → " + p.Name)
	}
	return p.Key, p.Name
}

// rename frees the old names, since they may be why.
func (t *tx) rename(p *board.Player, name string) {
	name = names.NFC(strings.Join(strings.Fields(name), " "))
	if err := clubname.Check(name); err != nil && name != "" {
		t.fail(Refuse(link.CodeBadName, "%v", err))
	} else if slices.ContainsFunc(clubname.Owned(name), t.ownedByOthers(p)) {
		t.fail(Refuse(link.CodeNameTaken, "the name %q, or one that looks like it, belongs to another key", name))
	}
	p.Name, p.Former, p.Locked = name, "", name != ""
}

func (t *tx) nameClub(name string) string {
	name, ok := clubname.Title(name)
	if !ok {
		t.fail(Refuse(link.CodeBadName, "a club's name has up to %d characters, all of them visible", clubname.MaxTitle))
	}
	t.exec(`UPDATE club SET name = $1`, name)
	return name
}

var matchAtEnd = regexp.MustCompile(`(?:^|/)([0-9a-f]{8,64})(?:\.hlr)?$`)

// findMatch takes an id, its start, or a link that ends in one.
func (t *tx) findMatch(text string) (id string) {
	typed := matchAtEnd.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if typed == nil {
		t.fail(Refuse(CodeBadRequest, "%.80q is no match's id, which has 8 to 64 hex digits", text))
		return ""
	}
	var found int
	t.each([]any{&id}, func() { found++ }, `SELECT match_id FROM results WHERE match_id >= $1 AND match_id <= $2 LIMIT 2`,
		typed[1], typed[1]+strings.Repeat("f", 64-len(typed[1])))
	if found == 0 {
		t.fail(Refuse(CodeNotFound, "the club has no match %s", typed[1]))
	} else if found > 1 {
		t.fail(Refuse(CodeBadRequest, "more than one match begins with %s", typed[1]))
	}
	return id
}

func (t *tx) log(e Entry) Entry {
	e.ID, e.Time = t.nextID("log"), board.Time(t.now.Unix())
	t.exec(`INSERT INTO log VALUES ($1, $2, $3, $4, $5, $6)`, e.ID, int64(e.Time), e.Admin, e.Action, e.Subject, e.Detail)
	return e
}

// Note logs an action that changes nothing else.
func (db *DB) Note(ctx context.Context, admin, action string) error {
	return db.change(ctx, func(t *tx) { t.log(Entry{Admin: admin, Action: action}) })
}

// Entries returns the log's entries before an id, or the last ones before 0, newest first.
func (db *DB) Entries(ctx context.Context, before int32, limit int) (list []Entry, err error) {
	list = []Entry{}
	err = db.read(ctx, func(t *tx) {
		var e Entry
		t.each([]any{&e.ID, &e.Time, &e.Admin, &e.Action, &e.Subject, &e.Detail}, func() { list = append(list, e) },
			`SELECT id, done, admin, action, subject, detail FROM log WHERE id < $1 ORDER BY id DESC LIMIT $2`, cmp.Or(before, math.MaxInt32), limit)
	})
	return list, err
}
