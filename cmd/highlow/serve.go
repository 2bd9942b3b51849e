package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/server/club"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/internal/server/daemon"
	"github.com/logic-highlow/highlow/internal/server/housebot"
	"github.com/logic-highlow/highlow/internal/server/natsurl"
	"github.com/logic-highlow/highlow/internal/server/referee"
	"github.com/logic-highlow/highlow/internal/ui/report"
	"github.com/logic-highlow/highlow/signaling"
)

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the server that pairs players",
		Long: `Run the server that pairs players, serves the page, relays for those who cannot
reach each other, referees, and keeps a club with a leaderboard. With no flags
it serves a LAN, and prints the addresses to share and the ports to open.`,
		Example: `  highlow serve
  highlow serve --tls-domain example.org
  highlow serve --listen 127.0.0.1:8080 --public-url https://example.org/highlow --trusted-proxy 127.0.0.1`,
		Args: noArguments,
	}
	f := addServeFlags(cmd.Flags())
	cmd.RunE = func(*cobra.Command, []string) error { return f.run(untilInterrupted()) }
	return cmd
}

func (f *serveFlags) run(ctx context.Context) error {
	if err := f.settle(); err != nil {
		return usageError{err}
	}
	log := f.logger()
	f.config.Logger = log
	bots, err := housebot.New(f.houseBots, f.houseLevel, log)
	if err != nil {
		return usageError{fmt.Errorf("--house-level: %w", err)}
	}
	if f.houseBots > 0 {
		f.config.OnOffer = bots.Offer
	}
	if err := f.readSecret(); err != nil {
		return err
	}
	judge := referee.New(&f.config)
	kept, whyNoClub, err := f.openClub(ctx, judge)
	if kept != nil {
		defer kept.Close()
		bots.Key = club.HouseKey(f.config.Secret, f.houseLevel)
	}
	defer judge.Close()
	if err != nil {
		return err
	}
	server, relayMoved, err := f.newServer()
	if err != nil {
		return err
	}
	h, err := daemon.Listen(f.listen.address, server, log)
	if err != nil {
		_ = server.Close()
		return err
	}
	defer h.Close()
	h.Limit(f.config)
	if h.Show(judge); kept != nil {
		kept.Guard(server)
		h.Keep(kept)
	}
	h.Advertise(f.config.PublicURL)
	if err := f.equip(h); err != nil {
		return err
	}
	if relayMoved { // said only now, as a server that cannot start uses no port
		log.Warn("the relay's usual port is taken, so it uses a free one; choose one with --turn-listen", "taken", f.turnListen.address)
	}
	switch {
	case kept == nil:
		log.Info("this server keeps no club, so no match is rated", "reason", whyNoClub)
	case kept.MembersOnly():
		log.Info("the club is for members only")
	default:
		log.Info("the club is open to everybody")
	}

	if f.houseBots > 0 {
		local, err := h.ListenLocally()
		if err != nil {
			return err
		}
		// The bots go first, so that their opponents get a result and no countdown.
		playing, stop := context.WithCancel(ctx)
		defer stop()
		var botsLeft context.CancelFunc
		ctx, botsLeft = context.WithCancel(context.WithoutCancel(ctx))
		go func() {
			defer botsLeft()
			bots.Run(playing, local)
		}()
	}
	_ = report.Printer{Out: os.Stdout}.Lines(h.Welcome(f.config.PublicURL, f.relay.PublicIP)...) // players can come without it
	return h.Serve(ctx)
}

func (f *serveFlags) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: logLevels[f.logLevel]}
	if f.logFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}

func (f *serveFlags) readSecret() (err error) {
	flag := "--secret-file"
	if f.secretFile != "" {
		f.config.Secret, err = datadir.ReadSecret(f.secretFile)
	} else {
		flag = "--data-dir"
		f.config.Secret, err = datadir.Secret(dirOrDefault(f.dataDir))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", flag, err)
	}
	return nil
}

// openClub returns either the club, or why the server keeps none.
func (f *serveFlags) openClub(ctx context.Context, judge *referee.Referee) (_ *club.Club, whyNot string, _ error) {
	switch {
	case f.club == "off":
		return nil, "--club is off", nil
	case f.config.NATS != "" && f.database == "":
		return nil, "nodes on --nats need a --database in common", nil
	}
	config := club.Config{Database: clubAddress(f.database, f.dataDir), MembersOnly: f.club == "members"}
	if f.houseBots > 0 {
		config.HouseLevel = f.houseLevel
	}
	kept, err := club.Open(ctx, config, &f.config, judge)
	switch {
	case err == nil:
		return kept, "", nil
	case f.database != "":
		return nil, "", fmt.Errorf("--database: %w", err)
	case errors.Is(err, store.ErrUnwritable) && !config.MembersOnly && !store.MayBeMembersOnly(ctx, config.Database):
		return nil, err.Error(), nil
	}
	return nil, "", err
}

// newServer moves the relay off its default port if that is taken, as it is by
// a second server on one machine. Players learn the port from the server.
func (f *serveFlags) newServer() (server *signaling.Server, relayMoved bool, err error) {
	server, err = signaling.New(f.config)
	if relayMoved = daemon.PortTaken(err) && !f.turnListen.given; relayMoved {
		f.config.Relay.Listen = ":0"
		server, err = signaling.New(f.config)
	}
	if errors.Is(err, natsurl.ErrConnect) {
		return nil, false, fmt.Errorf("--nats: %w", err)
	}
	if err != nil {
		return nil, false, daemon.ListenError("--turn-listen", err)
	}
	return server, relayMoved, nil
}

// equip adds the optional ports, and TLS.
func (f *serveFlags) equip(d *daemon.Daemon) error {
	if f.metricsListen.on() {
		if err := d.ListenMetrics(f.metricsListen.address, version()); err != nil {
			return err
		}
	}
	if f.redirectListen.on() {
		if err := d.ListenRedirect(f.redirectListen.address, f.config.PublicURL); err != nil {
			if f.redirectListen.given {
				return err
			}
			f.config.Logger.Warn("plain http will not lead to the page", "error", err)
		}
	}
	switch {
	case f.acme.Domain != "":
		f.acme.Dir = filepath.Join(dirOrDefault(f.dataDir), "acme")
		return d.UseACME(f.acme)
	case f.tlsCert != "":
		return d.UseCertificate(f.tlsCert, f.tlsKey)
	}
	return nil
}
