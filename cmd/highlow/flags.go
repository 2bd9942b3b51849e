package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/internal/ui/report"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
)

const (
	maxMatches    = 1_000_000
	defaultServer = "http://localhost:8080"
)

func addServerFlag(flags *pflag.FlagSet, server *string) {
	flags.Var(checkedValue("URL", server, checkServer), "server", "address of the server's page")
}

func addInvitationFlag(flags *pflag.FlagSet, invitation *string) {
	flags.Var(checkedValue("CODE", invitation, checkClubInvitation), "invitation", "become a member of a club that admits only those")
}

func addPrinterFlag(flags *pflag.FlagSet, usage string) *report.Printer {
	printer := &report.Printer{Out: os.Stdout}
	flags.BoolVar(&printer.JSON, "json", false, usage)
	return printer
}

// addRulesFlags leaves the sets at zero unless they are given, since the Z format has none.
func addRulesFlags(cmd *cobra.Command) *peer.Settings {
	flags := cmd.Flags()
	settings := peer.Settings{}.WithDefaults()
	flags.Var(formatValue(&settings.Format), "format", "kind of match: sets, or z for a race through five stages")
	flags.Var(namedValue("STYLE", &settings.Draft), "draft", "how items are drafted: ranked or alternating")
	flags.Var(countValue(&settings.Sets, 1, 3), "sets", "sets needed to win, 1 to 3; not with --format z")
	settings.Sets = 0
	yield(flags, "format", "sets")
	cmd.PreRunE = func(*cobra.Command, []string) error { return checkRules(flags, &settings) }
	return &settings
}

func addMatchFlags(cmd *cobra.Command) *peer.Settings {
	flags := cmd.Flags()
	settings := addRulesFlags(cmd)
	flags.Var(clockValue(&settings.Clock), "clock", "time for an action: a duration, seconds or off")
	flags.Var(clockValue(&settings.DraftClock), "draft-clock", "time for a ranking or a pick")
	flags.Var(clockValue(&settings.ReadyClock), "ready-clock", "time for a ready check")
	flags.BoolVar(&settings.Odds, "odds", false, "play matches in which screens may show the odds of a call")
	return settings
}

// checkRules refuses sets for a Z match, unless the format was typed and the
// sets only come from the environment.
func checkRules(flags *pflag.FlagSet, settings *peer.Settings) error {
	if settings.Format == game.FormatZ && flags.Changed("format") && !flags.Changed("sets") {
		settings.Sets = 0
	}
	if settings.Format == game.FormatZ && settings.Sets != 0 {
		return usageError{hint.With(errors.New("--sets cannot be used with --format z"),
			"a Z match has no sets: the first player to reach stage 5 wins")}
	}
	*settings = settings.WithDefaults()
	return nil
}

func dirOrDefault(dataDir string) string { return cmp.Or(dataDir, datadir.Default()) }

// storageFlags say where a player keeps things.
type storageFlags struct{ dataDir, records string }

func addStorageFlags(flags *pflag.FlagSet, dataDirUsage string) *storageFlags {
	var f storageFlags
	flags.StringVar(&f.dataDir, "data-dir", "", dataDirUsage)
	flags.StringVar(&f.records, "records", "", "keep records in `DIR` instead of the data directory")
	return &f
}

// addReadingFlags is for a command that only reads the records.
func addReadingFlags(flags *pflag.FlagSet) *storageFlags {
	var f storageFlags
	flags.StringVar(&f.dataDir, "data-dir", "", "read the records of this `DIR`")
	flags.StringVar(&f.records, "records", "", "read the records in `DIR` instead")
	return &f
}

func (f *storageFlags) recordsDir() string {
	return cmp.Or(f.records, datadir.RecordsIn(dirOrDefault(f.dataDir)))
}

func (f *storageFlags) openRecords() (datadir.Records, error) {
	return datadir.OpenRecords(f.recordsDir())
}

// peerFlags say where, whom and what to play.
type peerFlags struct {
	flags    *pflag.FlagSet
	config   rtc.Config
	settings *peer.Settings
	join     string
	// tournament is an id once [peerFlags.dialConfig] has been called.
	tournament string
}

// notInTournament are the flags of what a tournament chooses.
var notInTournament = []string{
	"room", "join", "invite", "matches", "stay", "humans-only", "format", "draft", "sets", "clock", "draft-clock", "ready-clock", "odds",
}

// addPeerFlags comes after the command's own flags that say whom to play.
func addPeerFlags(cmd *cobra.Command) *peerFlags {
	flags := cmd.Flags()
	f := &peerFlags{flags: flags, config: rtc.Config{Server: defaultServer}}
	addServerFlag(flags, &f.config.Server)
	flags.Var(checkedValue("CODE", &f.config.Room, checkInvitation), "room", "join this private room, or open it")
	flags.Var(checkedValue("CODE", &f.join, checkInvitation), "join", "join a room that is open, by its code or invitation link")
	flags.BoolVar(&f.config.House, "house", false, "play one of the server's own bots, at once")
	flags.StringVar(&f.config.Name, "name", "", "the `NAME` that the opponent sees")
	flags.BoolVar(&f.config.Rated, "rated", false, "play for a rating in the server's club; such matches are public")
	addInvitationFlag(flags, &f.config.Invitation)
	flags.BoolVar(&f.config.Spectators, "spectators", false, "let anybody with the link watch the room that you open")
	flags.Var(checkedValue("ID", &f.tournament, checkTournament), "tournament", "enter this tournament, by its id or link, and play every round")
	f.settings = addMatchFlags(cmd)
	flags.BoolVar(&f.config.RelayOnly, "relay-only", false, "play through the server, so that the opponent learns no address")
	flags.BoolVar(&f.config.Loopback, "loopback", false, "keep WebRTC on the loopback interface, for players on one machine")
	rivals(flags, "vs", "house", "tournament", "room", "join")
	rivals(flags, "vs", "house", "tournament", "invite")
	rivals(flags, "house", "humans-only")
	yield(flags, "invite", "room", "join") // but not they to it: a link there still names the server
	yield(flags, "tournament", notInTournament...)
	return f
}

func checkServer(page string) error {
	_, err := link.SocketURL(page)
	return err
}

func checkInvitation(text string) error {
	_, page, err := link.ParseInvitation(text)
	if page != "" {
		return checkServer(page)
	}
	return err
}

func checkTournament(text string) error {
	_, page, err := clubapi.ParseTournament(text)
	if page != "" {
		return checkServer(page)
	}
	return err
}

func checkClubInvitation(text string) error {
	if code := link.ClubInvitation(text); code == "" || len(code) > link.MaxInvitation {
		return errors.New(`want the code or the link that "highlow club invite" gave`)
	}
	return nil
}

// dialConfig settles flags that overlap.
func (f *peerFlags) dialConfig(defaultName string) (rtc.Config, error) {
	config := f.config
	config.Name, config.Settings = names.Clean(config.Name, defaultName), *f.settings
	config.Invitation = link.ClubInvitation(config.Invitation)
	if config.House && f.flags.Changed("house") {
		if err := refuseBeside(f.flags, "house", "the server chooses the bot", "room", "join", "invite", "tournament", "humans-only"); err != nil {
			return config, err
		}
	}
	if f.tournament != "" {
		return f.forTournament(config)
	}
	if config.Room != "" && f.join != "" {
		return config, usageError{hint.With(errors.New("--room and --join cannot be used together"),
			"--room opens the room if nobody has; --join never does")}
	}
	if f.join != "" {
		config.Room, config.Existing = f.join, true
	}
	if err := driver.CheckRatedClocks(config.Settings); err != nil && config.Rated && !config.Existing {
		return config, usageError{err}
	}
	if config.Room == "" {
		invite := f.flags.Lookup("invite") // which a bot lacks
		if f.flags.Changed("spectators") && config.Spectators && (invite == nil || invite.Value.String() == "false") {
			return config, usageError{hint.With(errors.New("--spectators needs a room of your own"), "add --room CODE; a rated match can always be watched")}
		}
		return config, nil
	}
	code, page, err := link.ParseInvitation(config.Room)
	config.Room, config.Server = code, serverOf(f.flags, config.Server, page)
	return config, err
}

// refuseBeside returns a usage error if any of the others was typed.
func refuseBeside(flags *pflag.FlagSet, flag, advice string, others ...string) error {
	for _, other := range others {
		if flags.Changed(other) {
			return usageError{hint.With(fmt.Errorf("--%s and --%s cannot be used together", flag, other), "%s", advice)}
		}
	}
	return nil
}

func (f *peerFlags) forTournament(config rtc.Config) (rtc.Config, error) {
	if err := refuseBeside(f.flags, "tournament", "a tournament chooses the opponents, and the settings", notInTournament...); err != nil {
		return config, err
	}
	id, page, err := clubapi.ParseTournament(f.tournament)
	f.tournament, config.Room, config.Rated, config.Server = id, "", true, serverOf(f.flags, config.Server, page)
	return config, err
}

// serverOf goes by the page of a link, if there is one, unless a server was typed.
func serverOf(flags *pflag.FlagSet, server, page string) string {
	if page == "" || flags.Changed("server") || addsNothing(page, server) {
		return server
	}
	return page
}

// addsNothing reports whether an invitation's page is the server that is set
// already, whose address may have the login that invitations lack.
func addsNothing(page, server string) bool {
	_, login := link.CutLogin(page)
	invited, err := link.SocketURL(page)
	set, _ := link.SocketURL(server)
	return login == nil && err == nil && invited == set
}
