package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/internal/server/daemon"
	"github.com/logic-highlow/highlow/internal/server/natsurl"
	"github.com/logic-highlow/highlow/internal/server/quota"
	"github.com/logic-highlow/highlow/signaling"
)

var logLevels = map[string]slog.Level{"debug": slog.LevelDebug, "info": slog.LevelInfo, "warn": slog.LevelWarn, "error": slog.LevelError}

// Any other comma may belong to a password.
var commaBeforeICEServer = regexp.MustCompile(`(?i),\s*((stun|turn)s?:)`)

type serveFlags struct {
	listen, turnListen, redirectListen, metricsListen listenValue

	config              signaling.Config
	relay               signaling.RelayConfig
	iceServers          []string
	acme                daemon.ACME
	tlsCert, tlsKey     string
	houseBots           int
	houseLevel          string
	dataDir, secretFile string
	club, database      string
	logLevel, logFormat string
}

func addServeFlags(flags *pflag.FlagSet) *serveFlags {
	f := &serveFlags{
		listen:         listenValue{address: ":8080"},
		turnListen:     listenValue{address: ":3478", optional: true},
		redirectListen: listenValue{optional: true},
		metricsListen:  listenValue{optional: true},
		config:         signaling.Config{MaxClients: quota.DefaultClients, MaxClientsPerAddress: quota.DefaultPerAddress},
		club:           "on",
		logLevel:       "info",
		logFormat:      "text",
	}
	flags.SortFlags = false
	flags.Var(&f.listen, "listen", "address of the page; :443 with --tls-domain; port 0 takes any free one")
	flags.Var(checkedValue("URL", &f.config.PublicURL, checkPublicURL), "public-url", "where players reach the page, if it is behind a proxy")
	flags.Var(networksValue(&f.config.TrustedProxies), "trusted-proxy", "believe X-Forwarded-For from this address or network; may be repeated")

	flags.Var(&f.turnListen, "turn-listen", "address of STUN and the relay, UDP and TCP, or off")
	flags.Var(ipValue(&f.relay.PublicIP), "public-ip", "where players reach the relay, if the server is in a container or behind a NAT")
	flags.Var(portsValue(&f.relay.MinPort, &f.relay.MaxPort), "relay-ports", "UDP ports that the relay may hold; they need not be open in a firewall")
	// Checked later, because a flag's refusal quotes it, password and all.
	flags.StringArrayVar(&f.iceServers, "ice-server", nil, "also offer the STUN or TURN server at `URL`; may be repeated")

	flags.Var(checkedValue("NAME", &f.acme.Domain, checkDomain), "tls-domain", "get and renew a certificate for this name, accepting the authority's terms")
	flags.Var(checkedValue("ADDRESS", &f.acme.Email, checkEmail), "acme-email", "where the authority may write about the certificate")
	flags.Var(checkedValue("URL", &f.acme.Directory, checkDirectory), "acme-directory", "use this authority instead of Let's Encrypt")
	flags.StringVar(&f.acme.RootFile, "acme-root", "", "trust that authority by the root certificate in `FILE`")
	flags.StringVar(&f.tlsCert, "tls-cert", "", "serve the certificate chain in `FILE`, read again when it changes")
	flags.StringVar(&f.tlsKey, "tls-key", "", "its private key's `FILE`")
	for _, automatic := range []string{"tls-domain", "acme-email", "acme-directory", "acme-root"} {
		yield(flags, automatic, "tls-cert")
	}
	yield(flags, "tls-cert", "tls-domain")
	yield(flags, "tls-key", "tls-domain")
	flags.Var(&f.redirectListen, "redirect-listen", "address that sends plain http to the page, or off; port 80 if --tls-domain is on 443")

	flags.Var(countValue(&f.config.MaxClients, 2, 10_000_000), "max-clients", "most players connected at once")
	flags.Var(countValue(&f.config.MaxClientsPerAddress, 2, 1_000_000), "max-clients-per-address", "most players from one address; its other limits grow with this")
	flags.BoolVar(&f.config.NoRateLimit, "no-rate-limit", false, "lift the limits on rates and on each address, for load tests")
	flags.Var(countValue(&f.houseBots, 0, 10_000), "house-bots", "bots that play whoever asks, or has waited five seconds for anyone else")
	flags.StringVar(&f.houseLevel, "house-level", "expert", "the `LEVEL` of those bots: "+strings.Join(bot.Levels, ", "))
	flags.StringVar(&f.dataDir, "data-dir", "", "keep the secret, the club and certificates in `DIR` instead of the default data directory")
	flags.StringVar(&f.secretFile, "secret-file", "", "take the secret from `FILE`, of 32 or more bytes")
	flags.StringVar(&f.config.NATS, "nats", "", "act as one with every server that has the same secret, through the NATS server at `URL`")

	flags.Var(oneOfValue("MODE", &f.club, "on", "members", "off"), "club", "keep names, results and ratings: on, members (by invitation only) or off")
	addDatabaseFlag(flags, &f.database, "keep the club in the PostgreSQL at `URL`, which nodes can share")

	flags.Var(&f.metricsListen, "metrics-listen", "address that serves Prometheus metrics at /metrics")
	flags.Var(oneOfValue("LEVEL", &f.logLevel, "debug", "info", "warn", "error"), "log-level", "least level to log: debug, info, warn or error")
	flags.Var(oneOfValue("FORMAT", &f.logFormat, "text", "json"), "log-format", "text or json")
	return f
}

// settle fills in the defaults that depend on other flags, and refuses settings
// that contradict each other.
func (f *serveFlags) settle() error {
	if f.acme.Domain != "" && !f.listen.given {
		f.listen.address = ":443"
	}
	if f.acme.Domain != "" && !f.redirectListen.given && f.listen.port() == 443 {
		f.redirectListen.address = net.JoinHostPort(f.listen.host(), "80")
	}
	if err := cmp.Or(f.checkTLS(), f.checkRelay(), f.checkPorts(), f.checkNATS(), f.checkClub()); err != nil {
		return err
	}
	f.acme.Domain, f.acme.Directory = strings.ToLower(f.acme.Domain), cmp.Or(f.acme.Directory, daemon.LetsEncrypt)
	if f.acme.Domain != "" && f.listen.port() != 0 {
		f.config.Hosts = []string{f.acme.Domain, net.JoinHostPort(f.acme.Domain, strconv.Itoa(f.listen.port()))}
	}
	if f.turnListen.on() {
		f.relay.Listen, f.config.Relay = f.turnListen.address, &f.relay
	}
	for i, text := range strings.Fields(commaBeforeICEServer.ReplaceAllString(strings.Join(f.iceServers, " "), " $1")) {
		server, err := signaling.ParseICEServer(text)
		if err != nil {
			return fmt.Errorf("--ice-server number %d: %w", i+1, err)
		}
		f.config.ICEServers = append(f.config.ICEServers, server)
	}
	return nil
}

func refuse(problem, advice string) error { return hint.With(errors.New(problem), "%s", advice) }

func (f *serveFlags) checkTLS() error {
	files, automatic := f.tlsCert != "" || f.tlsKey != "", f.acme.Domain != ""
	public, _ := url.Parse(f.config.PublicURL)
	switch {
	case files && automatic:
		return refuse("--tls-domain cannot be used with --tls-cert or --tls-key", "either let highlow get a certificate, or give it yours")
	case files && (f.tlsCert == "" || f.tlsKey == ""):
		return refuse("--tls-cert and --tls-key need each other", "give both; they may name the same file")
	case !automatic && f.acme != daemon.ACME{}:
		return refuse("--acme-email, --acme-directory and --acme-root need --tls-domain", "name the domain that the certificate is for")
	case f.acme.RootFile != "" && f.acme.Directory == "":
		return refuse("--acme-root needs --acme-directory", "name the authority that has this root")
	case !files && !automatic && f.redirectListen.on():
		return refuse("--redirect-listen needs --tls-domain or --tls-cert", "without TLS, --listen already serves plain http")
	case (files || automatic) && public.Scheme == "http":
		return refuse("--public-url is plain http, but the server speaks TLS", "begin it with https://, or leave it out")
	case automatic && public.Host != "" && !strings.EqualFold(public.Hostname(), f.acme.Domain):
		return refuse("--public-url and --tls-domain name different hosts", "browsers would refuse the certificate; make them agree")
	}
	return nil
}

func (f *serveFlags) checkRelay() error {
	switch port := f.turnListen.port(); {
	case !f.turnListen.on() && f.relay.PublicIP.IsValid():
		return refuse("--public-ip is the relay's address, but --turn-listen is off", "leave out one of them")
	case !f.turnListen.on() && f.relay.MaxPort != 0:
		return refuse("--relay-ports are the relay's, but --turn-listen is off", "leave out one of them")
	case port != 0 && int(f.relay.MinPort) <= port && port <= int(f.relay.MaxPort):
		return refuse("--relay-ports include the port of --turn-listen", "choose a range apart from it, such as 49152-50151")
	}
	return nil
}

// checkNATS is not the flag's own check, whose refusal would quote the password.
func (f *serveFlags) checkNATS() error {
	if _, err := natsurl.Hosts(f.config.NATS); err != nil && f.config.NATS != "" {
		return fmt.Errorf("--nats: %w", err)
	}
	return nil
}

func (f *serveFlags) checkClub() error {
	if f.club == "members" && f.config.NATS != "" && f.database == "" {
		return refuse("--club members with --nats needs --database", "the nodes must share their list of members")
	}
	return checkDatabase(f.database)
}

func (f *serveFlags) checkPorts() error {
	flags := []string{"--listen", "--turn-listen", "--redirect-listen", "--metrics-listen"}
	addresses := []listenValue{f.listen, f.turnListen, f.redirectListen, f.metricsListen}
	for i, a := range addresses {
		for j, b := range addresses[:i] {
			if a.overlaps(b) {
				return refuse(fmt.Sprintf("%s and %s both use port %d", flags[j], flags[i], a.port()), "give each its own")
			}
		}
	}
	return nil
}
