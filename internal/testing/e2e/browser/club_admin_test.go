package browser

import (
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func TestAnAdminRunsAClubForMembers(t *testing.T) {
	t.Parallel()
	Require(t)
	dir := t.TempDir()
	_, url := rig.StartServer(t, "--data-dir", dir)
	admin, guest := newPlayer(t, Chromium, withAxe(t, phone)), newPlayer(t, Chromium, Options{})
	admin.Excuse("status of 4")
	guest.Excuse("status of 403")
	logged := func(action string) { admin.See(id("admin-log") + " [data-action=" + action + "]") }

	admin.Open(url + "/#/club/admin")
	command := strings.Fields(admin.Text(id("command")))
	rig.Start(t, append(command[1:], "--data-dir", dir)...).Wait(0)
	admin.Click(id("retry"))
	admin.Type(id("club-name"), markup)
	admin.Press("Enter")
	logged("name")
	admin.See("[data-state=done]")
	admin.Click(id("members-only"))
	logged("members")
	admin.Click(id("invite"))
	link := admin.Text(id("invitation"))
	logged("invite")

	guest.Open(url + "/")
	guest.rename("Ren")
	guest.Click(id("quick"))
	guest.Type("[data-code=members_only] "+id("club-invitation"), "NOSUCH")
	guest.Press("Enter")
	guest.See("[data-state=bad_invitation]")
	guest.visit(strings.TrimPrefix(link, url+"/"))
	guest.Read(screen("join"), "You are invited to "+markup)
	guest.Click(id("join"))
	guest.See(screen("joined"))
	players := rig.Start(t, "club", "players", "--data-dir", dir)
	players.Await(&players.Stdout, `Ren +0 matches  member`)

	admin.Click(id("members-only"))
	admin.Await(`$$('[data-action=members]').length === 2`)
	guest.meetRatedBot(url, "Sora")
	guest.loseToBot()
	guest.Click(id("leave"))

	admin.Reload()
	admin.Click(id("backup"))
	backup := admin.Download("*.db")
	admin.Click(id("export"))
	admin.Download("*.zip")
	admin.Click(id("void"))
	admin.See(".match-row[data-void]")
	admin.Eval(`Object.assign($('[data-id=search]'), {value: 'REN'}).dispatchEvent(new Event('input'))`, nil) // as one paste
	admin.Await(`$$('.account').length === 1`)
	admin.Click(id("rename"))
	admin.Type(id("new-name"), "sora")
	admin.Press("Enter")
	admin.See("dialog [data-state=name_taken]")
	admin.Type(id("new-name"), oddName)
	admin.Press("Enter")
	admin.Read(".account", oddName)
	admin.Click(id("ban"))
	admin.Click(id("confirm"))
	logged("ban")
	admin.inspect(id("unban"))
	guest.Click(id("quick"))
	guest.See("[data-code=banned]")

	admin.Choose(id("backup-file"), backup)
	admin.Click(id("confirm"))
	admin.See(id("restored"))
	admin.Read(".match-row:not([data-void])", "Ren")
	if admin.Has(id("unban")) {
		t.Error("the ban outlived the restore")
	}
}
