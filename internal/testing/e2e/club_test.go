package e2e

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func TestATerminalPlaysAHouseBotForARating(t *testing.T) {
	host, aoi := t.TempDir(), t.TempDir()
	server, url := rig.StartServer(t, "--data-dir", host, "--club", "members", "--house-bots", "1")
	server.Await(&server.Stderr, "the club is for members only")
	invite := rig.Start(t, "club", "invite", "--data-dir", host)
	invite.Wait(0)
	play := []string{"play", "--plain", "--lang", "en", "--loopback", "--house", "--rated", "--name", "Aoi", "--server", url, "--data-dir", aoi}
	stranger := rig.Start(t, play...)
	stranger.Wait(1)
	stranger.Await(&stranger.Stderr, "only members.*\nhint: .*--invitation")

	p, keyboard := rig.StartTyping(t, append(play, "--invitation", strings.TrimSpace(invite.Stdout.String()))...)
	say := func(awaited, typed string) {
		p.Await(&p.Stdout, awaited)
		_, err := keyboard.Write([]byte(typed + "\n"))
		rig.Check(t, err)
	}
	say(`(?s)Rated, and public.*you 1500\?, House bot \(expert\) 1500\?; 0 - 0 so far`, "ready")
	say("On offer", "resign")
	say(`Your rating: 1453\? \(-47\)`, "quit")
	p.Wait(0)

	for as, want := range map[string]string{"": `skipped +pairing +the club admits only members`, aoi: `(?s)ok +club +.* 1 rated matches.*ok +direct`} {
		doctor := rig.Start(t, "doctor", "--loopback", "--server", url, "--as", as)
		doctor.Wait(0)
		doctor.Await(&doctor.Stdout, want)
	}

	response, err := http.Get(url + "/v1/club/leaderboard")
	rig.Check(t, err)
	defer func() { _ = response.Body.Close() }()
	var board struct{ Players []struct{ Key, Name string } }
	rig.Check(t, json.NewDecoder(response.Body).Decode(&board))
	key := rig.Start(t, "key", "--data-dir", aoi)
	if key.Wait(0); len(board.Players) != 1 || board.Players[0].Name != "Aoi" || board.Players[0].Key+"\n" != key.Stdout.String() {
		t.Errorf("the people's board is %+v", board)
	}
}

func TestAServerWithoutRoomKeepsNoClubUnlessItIsForMembers(t *testing.T) {
	disk := rig.SmallDisk(t, 2)
	secret := filepath.Join(t.TempDir(), "secret")
	rig.Check(t, os.WriteFile(secret, []byte(strings.Repeat("s", 32)), 0o600))
	flags := []string{"--data-dir", disk, "--secret-file", secret}
	for _, before := range [][]string{nil, {"members", "off"}, {"members", "on"}} {
		if before != nil {
			rig.Start(t, append([]string{"club"}, append(before, "--data-dir", disk)...)...).Wait(0)
		}
		free := rig.FillDisk(t, disk)
		server := rig.Start(t, append([]string{"serve", "--listen", "127.0.0.1:0", "--turn-listen", "off"}, flags...)...)
		if before != nil && before[1] == "on" {
			server.Wait(1)
		} else {
			server.Await(&server.Stderr, `(?s)keeps no club.*cannot write.*listening`)
			server.Interrupt(0)
		}
		free()
	}
}

func TestANewTournamentSaysHowToStartIt(t *testing.T) {
	_, url := rig.StartServer(t)
	dir := t.TempDir()
	create := rig.Start(t, "tournament", "create", "--name", "Friday", "--server", url, "--data-dir", dir)
	create.Wait(0)
	link := create.Await(&create.Stdout, `(http\S+)\n.*that link to "highlow tournament start", with the same --data-dir`)[1]
	start := rig.Start(t, "tournament", "start", link, "--data-dir", dir)
	start.Wait(1)
	start.Await(&start.Stderr, "needs two players") // which only its organiser is told
}

func TestAnEntrantWhoStopsIsToldHowToWithdraw(t *testing.T) {
	server, url := rig.StartServer(t)
	server.Await(&server.Stderr, "the club is open to everybody")
	create := rig.Start(t, "tournament", "create", "--name", "Friday", "--server", url)
	link := create.Await(&create.Stdout, `(http\S+)\n`)[1]
	for _, command := range [][]string{{"bot"}, {"play", "--lang", "en"}} {
		dir := t.TempDir()
		p, _ := rig.StartTyping(t, append(command, "--loopback", "--tournament", link, "--data-dir", dir)...)
		said := &p.Stdout
		if command[0] == "bot" {
			said = &p.Stderr
		}
		p.Await(said, "You are entered")
		p.Interrupt(1)
		advised := p.Await(said, `still entered.*\n.*: highlow (.*)\n`)[1]
		rig.Start(t, append(strings.Fields(advised), "--data-dir", dir)...).Wait(0)
	}
}
