package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/logic-highlow/highlow/internal/datadir"
	"github.com/logic-highlow/highlow/internal/host"
	"github.com/logic-highlow/highlow/internal/house"
	"github.com/logic-highlow/highlow/signaling"
)

type serveFlags struct {
	listen     string
	dataDir    string
	secretFile string
	houseBots  int
	houseLevel string
	config     signaling.Config
}

func serveCommand() *cobra.Command {
	f := serveFlags{listen: ":8080", houseLevel: "expert", config: signaling.Config{MaxClients: 20_000}}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the server that pairs players",
		Long: `Run the server that pairs players and helps them to reach each other. It holds
no game state: all that it keeps is the secret that signs their tickets.`,
		Example: `  highlow serve
  highlow serve --listen 127.0.0.1:8080 --public-url https://example.org/highlow`,
		Args: noArguments,
		RunE: func(*cobra.Command, []string) error { return f.run(untilInterrupted()) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(checkedValue("ADDR", &f.listen, checkListen), "listen", "address to listen on; port 0 takes any free one")
	flags.StringVar(&f.config.PublicURL, "public-url", "", "the `URL` at which players reach the server, if it is behind a proxy")
	flags.Var(countValue(&f.config.MaxClients, 2, 10_000_000), "max-clients", "most players connected at once")
	flags.BoolVar(&f.config.NoRateLimit, "no-rate-limit", false, "let clients send as fast as they like, for load tests")
	flags.Var(countValue(&f.houseBots, 0, 10_000), "house-bots", "bots that play whoever has waited five seconds for anyone else")
	flags.StringVar(&f.houseLevel, "house-level", f.houseLevel, "the `LEVEL` of those bots")
	flags.StringVar(&f.dataDir, "data-dir", "", "make and keep the secret in `DIR` instead of the default data directory")
	flags.StringVar(&f.secretFile, "secret-file", "", "take the secret from `FILE`, of 32 or more bytes")
	return cmd
}

func checkListen(address string) error {
	_, port, _ := net.SplitHostPort(address)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return errors.New("want HOST:PORT or :PORT, such as :8080")
	}
	return nil
}

func (f *serveFlags) run(ctx context.Context) (err error) {
	if f.secretFile != "" {
		f.config.Secret, err = datadir.ReadSecret(f.secretFile)
	} else {
		f.config.Secret, err = datadir.Secret(cmp.Or(f.dataDir, datadir.Default()))
	}
	if err != nil {
		return err
	}
	f.config.Logger = slog.New(slog.NewTextHandler(os.Stderr, nil))
	bots, err := house.New(f.houseBots, f.houseLevel, f.config.Logger)
	if err != nil {
		return usageError{fmt.Errorf("--house-level: %w", err)}
	}
	if f.houseBots > 0 {
		f.config.OnLongWait = bots.Offer
	}
	server, err := signaling.New(f.config)
	if err != nil {
		return usageError{err}
	}
	h, err := host.Listen(f.listen, server, f.config.Logger)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go bots.Run(ctx, h.URL())
	return h.Serve(ctx)
}
