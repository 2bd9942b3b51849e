package main

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/server/club/board"
	"github.com/logic-highlow/highlow/internal/server/club/export"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/internal/ui/fit"
)

func clubTools() []clubTool {
	onPlayer := func(action, done string) func(host, []string) error {
		return func(h host, args []string) error { return h.act(store.Action{Action: action, Key: args[0]}, done) }
	}
	onMatch := func(action, done string) func(host, []string) error {
		return func(h host, args []string) error { return h.act(store.Action{Action: action, Match: args[0]}, done) }
	}
	invitation, replace := store.Action{Action: "invite", Uses: 1, Days: store.DefaultDays}, false
	return []clubTool{
		{use: "players", short: "List the keys that the club knows", run: host.listPlayers},
		{use: "ban KEY", example: "ban Troll", short: "End a key's sockets, and keep it out", run: onPlayer("ban", "banned")},
		{use: "unban KEY", example: "unban Troll", short: "Let a banned key in again", run: onPlayer("unban", "unbanned")},
		{
			use: "rename KEY NAME", example: `rename Troll "Guest 7"`, short: "Give a key a name that it cannot change",
			long: "Give a key a name that it cannot change, and free its old one. An empty NAME\nremoves the name, and lets the key choose again.",
			run: func(h host, args []string) error {
				return h.act(store.Action{Action: "rename", Key: args[0], Name: args[1]}, "renamed")
			},
		},
		{use: "void MATCH", example: "void 9f2c41d07a", short: "Take a result out of the ratings", run: onMatch("void", "voided")},
		{use: "unvoid MATCH", example: "unvoid 9f2c41d07a", short: "Put a voided result back", run: onMatch("unvoid", "unvoided")},
		{
			use: "invite", example: "invite --uses 30", short: "Make an invitation to a members-only club", makes: whereTold,
			flags: func(flags *pflag.FlagSet) {
				flags.Var(countValue(&invitation.Uses, 1, store.MaxUses), "uses", "keys that it makes members")
				flags.Var(countValue(&invitation.Days, 1, store.MaxDays), "days", "days that it lasts")
			},
			run: func(h host, _ []string) error { return h.invite(invitation) },
		},
		{
			use: "members on|off", example: "members on", short: "Admit only members, or everybody", run: host.setMembers,
			makes: func(args []string, toldWhere bool) bool { return toldWhere && args[0] == "on" },
		},
		{
			use: "name NAME", example: `name "Tuesday Club"`, short: "Name the club", makes: whereTold,
			run: func(h host, args []string) error {
				return h.act(store.Action{Action: "name", Name: args[0]}, "named the club")
			},
		},
		{
			use: "admin KEY", example: "admin Aoi", short: "Let a key use the admin page", run: onPlayer("admin", "named as an admin"),
			makes: func(args []string, toldWhere bool) bool { return toldWhere && isWholeKey(args[0]) }, // a new club knows no names
		},
		{use: "unadmin KEY", example: "unadmin Aoi", short: "Take the admin page from a key", run: onPlayer("unadmin", "no longer an admin:")},
		{use: "log", short: "List what the host and admins have done", run: host.listLog},
		{use: "backup FILE", example: "backup club-2027-01-31.db", short: "Copy the club to a new file", run: host.backup},
		{
			use: "restore FILE", example: "restore club-2027-01-31.db", short: "Put a backup in the club's place",
			makes:     func([]string, bool) bool { return !replace }, // or a mistyped place would pass for the server's
			howToMake: "leave out --replace",
			flags: func(flags *pflag.FlagSet) {
				flags.BoolVar(&replace, "replace", false, "do so even if the club has results")
			},
			run: func(h host, args []string) error { return h.restore(args[0], replace) },
		},
		{use: "export DIR", example: "export season", short: "Write the results as files that anybody can check", run: host.export},
	}
}

func isWholeKey(text string) bool {
	_, err := identity.Parse(text)
	return err == nil
}

func (h host) act(a store.Action, done string) error {
	entry, _, err := h.db.Do(h.ctx, "", a)
	if err != nil {
		return err
	}
	return h.Result(entry, strings.Join(strings.Fields(done+" "+entry.Subject+" "+entry.Detail), " "))
}

func (h host) setMembers(args []string) error {
	if args[0] != "on" && args[0] != "off" {
		return usageError{fmt.Errorf("members takes on or off, not %.40q", args[0])}
	}
	err := h.act(store.Action{Action: "members", On: args[0] == "on"}, "members only:")
	if err == nil && args[0] == "off" {
		tell("A server that runs with --club members still refuses strangers, until it is started without that.")
	}
	return err
}

func (h host) invite(a store.Action) error {
	_, invitation, err := h.db.Do(h.ctx, "", a)
	if err != nil {
		return err
	}
	if err := h.Result(invitation, invitation.Code); err != nil || h.JSON {
		return err
	}
	players := fmt.Sprint(invitation.Uses, " players")
	if invitation.Uses == 1 {
		players = "one player"
	}
	tell(fmt.Sprintf("It admits %s, until %s.", players, invitation.Expires.Time().Local().Format(time.DateOnly)))
	tell(fmt.Sprintf("Players open PAGE#/club/join/%s, where PAGE is the address that the server prints.", invitation.Code))
	tell("In a terminal, they add --invitation " + invitation.Code)
	return nil
}

func (h host) listPlayers([]string) error {
	club, err := h.db.Changes(h.ctx, 0)
	if err != nil {
		return err
	}
	var tally board.Tally
	club.Apply(&tally)
	rated := tally.Board()
	for _, p := range rated.Players() {
		m := rated.Member(p)
		marks := map[string]bool{"bot": m.Bot, "member": m.Member, "admin": m.Admin, "banned": m.Banned, "name-locked": m.NameLocked}
		is := slices.DeleteFunc([]string{"bot", "member", "admin", "banned", "name-locked"}, func(mark string) bool { return !marks[mark] })
		line := fmt.Sprintf("%s  %s %5d matches  %s", m.Key, fit.Pad(m.Name, nameWidth), m.Matches, strings.Join(is, " "))
		if err := h.Result(m, strings.TrimSpace(line)); err != nil {
			return err
		}
	}
	if len(rated.Players()) == 0 {
		tell("nobody has played a rated match yet")
	}
	return nil
}

func (h host) listLog([]string) error {
	entries, err := h.db.Entries(h.ctx, 0, math.MaxInt32)
	for _, e := range slices.Backward(entries) {
		line := fmt.Sprintf("%s  %s: %s %s %s", e.Time.Time().Local().Format(time.DateTime), cmp.Or(e.Admin, "host"), e.Action, e.Subject, e.Detail)
		err = cmp.Or(err, h.Result(e, strings.TrimSpace(line)))
	}
	return err
}

func (h host) backup(args []string) error {
	if _, err := os.Lstat(args[0]); err == nil {
		return hint.With(fmt.Errorf("%s is there already", args[0]), "name a new file; a backup replaces nothing")
	}
	if err := h.db.Backup(h.ctx, args[0]); err != nil {
		return hint.With(fmt.Errorf("no backup was made: %w", err), "name a file in a folder that has room, and that you can write to")
	}
	_ = h.db.Note(h.ctx, "", "backup") // a full disk is the time for a backup
	return h.Result(map[string]string{"file": args[0]}, "backed up to "+args[0])
}

func (h host) restore(path string, replace bool) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	before, _ := h.db.Settings(h.ctx) // a damaged club is the one to restore
	if err := h.db.Restore(h.ctx, "", file, replace); err != nil {
		return fmt.Errorf("nothing was restored: %w", err)
	}
	switch after, err := h.db.Settings(h.ctx); {
	case err != nil || after.MembersOnly == before.MembersOnly:
	case after.MembersOnly:
		tell(`warning: the club is now for members only, as in the backup; "highlow club members off" opens it`)
	default:
		tell(`warning: the club is now open to everybody, as in the backup; "highlow club members on" closes it`)
	}
	return h.Result(map[string]string{"file": path}, "restored "+path)
}

func (h host) export(args []string) error {
	matches, err := export.WriteDir(h.ctx, h.db, args[0])
	if err != nil {
		return err
	}
	_ = h.db.Note(h.ctx, "", "export") // as for a backup
	return h.Result(map[string]any{"dir": args[0], "matches": matches}, fmt.Sprintf("exported %d matches to %s", matches, args[0]))
}
