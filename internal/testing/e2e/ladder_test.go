package e2e

import (
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	highlowbot "github.com/logic-highlow/highlow/bot"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
)

func needShell(t *testing.T) { rig.Need(t, "a POSIX shell", exec.Command("/bin/sh", "-c", ":").Run()) }

// firstLegal is a loop's body that answers $view with its first legal action.
const firstLegal = `a=${view#*'"legal":['}; echo "${a%%\}*}}"`

func TestEachOfABotsMatchesIsResumed(t *testing.T) {
	_, url := rig.StartServer(t)
	dir := t.TempDir()
	bot := startBot(t, url, "--data-dir", dir, "--concurrency", "3", "--matches", "3")
	opponents := []*opponent{stallingOpponent(t, url), stallingOpponent(t, url), stallingOpponent(t, url)}
	bot.Kill()

	bot = startBot(t, url, "--data-dir", dir) // which asks for only one
	bot.Await(&bot.Stderr, `(?s)(slot \d: resuming the match against Ren.*){3}`)
	var hashes []string
	for _, o := range slices.Backward(opponents) {
		close(o.goOn)
		hashes = append(hashes, rig.Receive(t, o.result).StateHash)
	}
	bot.Wait(0)
	lines := bot.Lines(3)
	for _, line := range lines {
		if line.Reason != "played" || !slices.Contains(hashes, line.StateHash) || line.Players[line.Seat] != lines[0].Players[lines[0].Seat] {
			t.Errorf("%+v, and the opponents have %v", line, hashes)
		}
	}
	rig.Verify(t, lines...)
	if left, _ := filepath.Glob(filepath.Join(dir, "match*")); len(left) > 0 {
		t.Errorf("%v are left", left)
	}
}

func TestSlotsShareTheMatchesAndAFailureLetsTheOthersFinish(t *testing.T) {
	needShell(t)
	_, url := rig.StartServer(t, "--house-bots", "4", "--house-level", "random")
	bot := startBot(t, url, "--house", "--concurrency", "3", "--matches", "5", "--sets", "1")
	bot.Wait(0)
	rig.Verify(t, bot.Lines(5)...)

	// The copy that is second to be asked for a ranking dies.
	mark := filepath.Join(t.TempDir(), "first")
	program := `while read -r view; do case $view in *'"phase":"rank"'*) [ "$won" ] || mkdir ` + mark + ` || exit 3; won=1;; esac; ` + firstLegal + `; done`
	bot = startBot(t, url, "--concurrency", "3", "--matches", "0", "--exec", program)
	survivor := stallingOpponent(t, url)
	startBot(t, url).Wait(0)
	close(survivor.goOn)
	bot.Wait(1)
	if lines := bot.Lines(2); lines[0].Reason != "resigned" || lines[1].Reason != "played" {
		t.Errorf("%+v", lines)
	}
	bot.Await(&bot.Stderr, "highlow: .*the program ended .exit status 3")
}

func TestABotThatStaysOutlastsItsServerAndItsProgram(t *testing.T) {
	needShell(t)
	server, url, again := restartable(t)
	server.Kill()
	mark := filepath.Join(t.TempDir(), "crashed")
	program := `echo want results; while read -r view; do case $view in
		*'"reason"'*) echo "$view" >&2;;
		*'"phase":"play"'*) mkdir ` + mark + ` 2>/dev/null && exit 3; echo high;;
		*) ` + firstLegal + `;; esac; done`
	bot := startBot(t, url, "--stay", "--exec", program)
	bot.Await(&bot.Stderr, "no server at .*; trying again")
	again()
	opponent := startBot(t, url, "--matches", "2")
	opponent.Wait(0)
	end := bot.Await(&bot.Stderr, `(?s)the program ended .*; trying again.*\n(\{"seat".*\})\n`)[1]
	bot.Interrupt(0)

	var told struct {
		game.View
		Reason string
	}
	rig.Check(t, json.Unmarshal([]byte(end), &told))
	lines := bot.Lines(2)
	if last := told.Events[len(told.Events)-1]; lines[0].Reason != "resigned" || told.Reason != "played" || told.Phase != game.PhaseOver ||
		int(told.Winner) != lines[1].Winner || last.Kind != game.EventMatchWon || slices.ContainsFunc(told.Events, func(e game.Event) bool { return e.Kind == game.EventOffered }) {
		t.Errorf("after %+v it was told %s", lines, end)
	}
}

func TestEvenABotThatStaysGivesUpOnWhatNoWaitMends(t *testing.T) {
	host, dir := t.TempDir(), t.TempDir()
	_, url := rig.StartServer(t, "--data-dir", host, "--club", "members")
	for _, how := range []string{"--rated", "--challenges-only"} {
		stranger := startBot(t, url, "--stay", how, "--data-dir", dir)
		stranger.Wait(1)
		stranger.Await(&stranger.Stderr, "only members.*\nhint: .*--invitation")
	}
}

func TestABotThatStaysWaitsOutAClubsOtherRefusals(t *testing.T) {
	codes := make(chan string, 2)
	codes <- "club_full"
	codes <- "banned"
	club := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, fmt.Sprintf(`{"code":%[1]q,"message":%[1]q}`, <-codes), http.StatusForbidden)
	}))
	defer club.Close()
	defer close(codes)
	bot := startBot(t, club.URL, "--stay", "--challenges-only")
	bot.Wait(1)
	bot.Await(&bot.Stderr, "club_full; trying again\nhighlow: banned")
}

func TestAProgramThatDiesAtEachEndStopsEvenABotThatStays(t *testing.T) {
	needShell(t)
	t.Parallel()
	_, url := rig.StartServer(t, "--house-bots", "1")
	bot := startBot(t, url, "--stay", "--house", "--sets", "1", "--exec",
		`echo want results; while read -r view; do case $view in *'"reason"'*) exit 3;; esac; `+firstLegal+`; done`)
	bot.Wait(1)
	bot.Await(&bot.Stderr, `hint: .*"over"`)
}

// A challenger speaks to the club as the page does.
type challenger struct {
	*testing.T
	url, token string
	key        ed25519.PrivateKey
}

func (c *challenger) ask(method, path string, body, answer any) {
	c.Helper()
	text, _ := json.Marshal(body)
	request, _ := http.NewRequestWithContext(c.Context(), method, c.url+"/v1/club/"+path, bytes.NewReader(text))
	request.Header.Set(clubapi.TokenHeader, c.token)
	response, err := http.DefaultClient.Do(request)
	rig.Check(c, err)
	defer func() { _ = response.Body.Close() }()
	if rig.Check(c, json.NewDecoder(response.Body).Decode(answer)); response.StatusCode != http.StatusOK {
		c.Fatalf("%s %s: %s", method, path, response.Status)
	}
}

func newChallenger(t *testing.T, url string) *challenger {
	public, key, _ := ed25519.GenerateKey(nil)
	c, host := &challenger{T: t, url: url, key: key}, strings.TrimPrefix(url, "http://")
	var said struct{ Challenge, Token string }
	c.ask("GET", "login", nil, &said)
	c.ask("POST", "login", map[string]any{"key": public, "challenge": said.Challenge, "host": host, "proof": identity.Login.Prove(key, said.Challenge, host), "join": true}, &said)
	c.token = said.Token
	return c
}

// challenge opens a room and invites the bot of that name, once it is online.
func (c *challenger) challenge(name, room string, settings peer.Settings) <-chan *rtc.Conn {
	type listed struct {
		Key, Name string
		Bot       bool
	}
	var online struct{ Players []listed }
	rig.Until(c, "the bot is online", func() bool {
		c.ask("GET", "online", nil, &online)
		online.Players = slices.DeleteFunc(online.Players, func(p listed) bool { return p.Name != name || !p.Bot })
		return len(online.Players) > 0
	})
	open, met := make(chan int, 8), make(chan *rtc.Conn, 1)
	go func() {
		conn, _ := rtc.Dial(c.Context(), rtc.Config{
			Server: c.url, Name: "Aoi", Room: room, Key: c.key, Rated: settings.Clock >= 0, Settings: settings, Loopback: true,
			OnWaiting: func(online int) { open <- online },
		})
		met <- conn
	}()
	rig.Receive(c, open)
	c.ask("POST", "challenges", map[string]any{"to": online.Players[0].Key, "room": room, "format": settings.Format}, new(any))
	return met
}

func TestABotAcceptsTheChallengesThatItCanPlay(t *testing.T) {
	for _, how := range []string{"--challenges", "--challenges-only"} {
		t.Run(how, func(t *testing.T) {
			t.Parallel()
			server, url := rig.StartServer(t)
			bot := startBot(t, url, how, "--name", "Kai", "--data-dir", t.TempDir())
			bot.Await(&bot.Stderr, "waiting for challenges")
			server.Interrupt(0)
			rig.StartServer(t, "--listen", strings.TrimPrefix(url, "http://")) // with a new club

			newChallenger(t, url).challenge("Kai", "ROOM1", peer.Settings{Settings: game.Settings{Format: game.FormatZ}})
			bot.Await(&bot.Stderr, "declined a challenge from Player: it is for the format z")
			aoi := newChallenger(t, url)
			_ = rig.Receive(t, aoi.challenge("Kai", "ROOM2", peer.Settings{Clock: peer.NoClock})).Close()
			bot.Await(&bot.Stderr, "declined a challenge .*every clock on")
			var inbox struct{ Sent struct{ Declined bool } }
			rig.Until(t, "the challenger hears of it", func() bool {
				aoi.ask("GET", "inbox", nil, &inbox)
				return inbox.Sent.Declined
			})

			aoi = newChallenger(t, url) // as one who was declined must wait
			conn := rig.Receive(t, aoi.challenge("Kai", "ROOM3", peer.Settings{}))
			defer func() { _ = conn.Close() }()
			player, _ := highlowbot.New(highlowbot.Casual, 1)
			result, err := peer.Play(t.Context(), conn, peer.Config{Key: aoi.key, Player: player})
			rig.Check(t, err)
			if bot.Wait(0); !bot.Lines(1)[0].Club.Counted || result.Players[result.Seat].Name != "Aoi" {
				t.Errorf("the bot has %+v, and its challenger %+v", bot.Lines(1), result.Outcome)
			}
		})
	}
}
