package main

import (
	"os"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// setting returns a flag's value as a command would see it, given one variable.
func setting(t *testing.T, command, name, text string) (string, error) {
	flags := subcommand(rootCommand(), command).Flags()
	flag := flags.Lookup(name)
	t.Setenv(variableOf(flag), text)
	if err := readEnvironment(flags); err != nil {
		return "", err
	}
	err := resolvePaths(flags)
	return flag.Value.String(), err
}

func TestVariablesAreReadAsTheyAreMeant(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"HOME", "USERPROFILE", "home"} {
		t.Setenv(name, "/home/aoi")
	}
	for _, c := range []struct{ command, flag, text, want string }{
		{"serve", "data-dir", `"/no/data"`, "/no/data"},
		{"serve", "data-dir", "'/no/my data' \r", "/no/my data"},
		{"serve", "data-dir", "\ufeff“/no/data”\n", "/no/data"},
		{"serve", "data-dir", `""`, ""},
		{"serve", "data-dir", "~", "/home/aoi"},
		{"serve", "secret-file", `"~/x"`, "/home/aoi/x"},
		{"serve", "tls-key", "$HOME/x", "/home/aoi/x"},
		{"serve", "tls-cert", "${HOME}/x", "/home/aoi/x"},
		{"serve", "acme-root", `%USERPROFILE%\x`, `/home/aoi\x`},
		{"bot", "records", `$env:USERPROFILE\x`, `/home/aoi\x`},
		{"bot", "records", "./~aoi's #2/$HOME", "./~aoi's #2/$HOME"},
		{"serve", "listen", "\":9090\"\r", ":9090"},
		{"serve", "listen", " ", ":8080"},
		{"serve", "turn-listen", "OFF", "off"},
		{"serve", "no-rate-limit", "Yes", "true"},
		{"serve", "no-rate-limit", `"off"`, "false"},
		{"serve", "log-level", "DEBUG", "DEBUG"},
		{"serve", "nats", `'nats://a:b@c'`, "nats://a:b@c"},
		{"bot", "name", `"Aoi" and "Ren"`, `"Aoi" and "Ren"`},
		{"bot", "exec", "\"my bot\"\r", `"my bot"`},
	} {
		t.Run(c.flag, func(t *testing.T) {
			if got, err := setting(t, c.command, c.flag, c.text); got != c.want || err != nil {
				t.Errorf("%q became %q, %v; want %q", c.text, got, err, c.want)
			}
		})
	}
}

func TestAPathInDoubtIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	for text, want := range map[string]string{
		`"/data`: "stray quote", `C:\my data"`: "stray quote", `"/data" # mine`: "stray quote", "/data # mine": "comment",
		"/data\rHIGHLOW_LISTEN=:80": "another line", "~aoi/x": "~aoi, which stands for nothing", "$NOT_SET/x": "$NOT_SET, which",
	} {
		if _, err := setting(t, "serve", "data-dir", text); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "HIGHLOW_DATA_DIR") {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestAVariableYieldsToATypedRival(t *testing.T) {
	for _, c := range [][3]string{
		{"play", "vs", "--join=K7QD"}, {"play", "vs", "--rated"}, {"play", "invite", "--join=K7QD"}, {"play", "invite", "--house"},
		{"play", "tournament", "--invite"}, {"bot", "house", "--tournament=K7QD2MXP"}, {"bot", "room", "--challenges"},
		{"serve", "tls-domain", "--tls-cert=x"}, {"serve", "tls-key", "--tls-domain=game.test"},
	} {
		t.Run(c[1], func(t *testing.T) {
			flags := subcommand(rootCommand(), c[0]).Flags()
			flag := flags.Lookup(c[1])
			t.Setenv(variableOf(flag), "1")
			rig.Check(t, flags.Parse(c[2:]))
			if err := readEnvironment(flags); err != nil || flag.Value.String() != flag.DefValue {
				t.Errorf("%v: got %v, %v", c, flag.Value, err)
			}
		})
	}
}

func TestAProxyMayBeInQuotes(t *testing.T) {
	t.Setenv("HTTPS_PROXY", `"http://proxy.test:3128"`)
	rig.Check(t, readEnvironment(doctorCommand().Flags()))
	if got := os.Getenv("HTTPS_PROXY"); got != "http://proxy.test:3128" {
		t.Errorf("got %q", got)
	}
}

func TestICEServersMayHaveCommasBetween(t *testing.T) {
	f := addServeFlags(pflag.NewFlagSet("", pflag.ContinueOnError))
	f.iceServers = []string{"turn:a.test?secret=x,y,stun:b.test, stun:c.test"}
	rig.Check(t, f.settle())
	if got := f.config.ICEServers; len(got) != 3 || got[0].Secret != "x,y" || got[1].URL != "stun:b.test" {
		t.Errorf("got %v", got)
	}
}
