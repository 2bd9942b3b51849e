package daemon

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/caddyserver/certmagic"
	"github.com/mholt/acmez/v3/acme"
	"go.uber.org/zap"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/wait"
)

// LetsEncrypt is the directory of the authority that most hosts want.
const LetsEncrypt = certmagic.LetsEncryptProductionCA

// ACME says how to get a certificate. It accepts the authority's terms.
type ACME struct {
	Domain    string
	Directory string // the authority's URL
	RootFile  string // vouches for the directory in place of the system's roots; optional
	Email     string // optional
	Dir       string // keeps the account and the certificate
}

type acmeManager struct {
	domain   string
	cache    *certmagic.Cache
	config   *certmagic.Config
	log      *slog.Logger
	failed   chan error
	refusals refusalFile
}

// UseACME serves the page over TLS with a certificate that [Daemon.Serve] gets and
// renews. Call [Daemon.ListenRedirect] first, and its port answers challenges too.
func (d *Daemon) UseACME(settings ACME) error {
	logger := zap.New(zapToSlog{d.log})
	template := certmagic.ACMEIssuer{
		CA: settings.Directory, Email: settings.Email, Agreed: true, Logger: logger,
		// Finding these ports taken, certmagic leaves the challenges to us.
		AltTLSALPNPort: d.page.address().Port, DisableHTTPChallenge: d.redirect == nil,
	}
	if ip := d.page.address().IP; !ip.IsUnspecified() {
		template.ListenHost = ip.String()
	}
	if d.redirect != nil {
		template.AltHTTPPort = d.redirect.address().Port
	}
	if settings.RootFile != "" {
		roots, err := readPEM("--acme-root", settings.RootFile)
		if err != nil {
			return hint.With(err, "%s", cmp.Or(hint.Of(err), "give the authority's root certificate as a PEM file"))
		}
		if template.TrustedRoots = x509.NewCertPool(); !template.TrustedRoots.AppendCertsFromPEM(roots) {
			return hint.With(fmt.Errorf("--acme-root: %s holds no certificate", settings.RootFile), "give a PEM file")
		}
	}
	if err := os.MkdirAll(settings.Dir, 0o700); err != nil {
		return hint.With(fmt.Errorf("--data-dir: cannot keep certificates: %w", err), "choose a directory that highlow may write to")
	}

	m := &acmeManager{domain: settings.Domain, log: d.log, failed: make(chan error, 1)}
	m.refusals = refusalFile(filepath.Join(settings.Dir, settings.Domain+".refusals"))
	m.cache = certmagic.NewCache(certmagic.CacheOptions{
		GetConfigForCert: func(certmagic.Certificate) (*certmagic.Config, error) { return m.config, nil },
		Logger:           logger,
	})
	m.config = certmagic.New(m.cache, certmagic.Config{
		Storage: &certmagic.FileStorage{Path: settings.Dir}, DefaultServerName: settings.Domain, OnEvent: m.hear, Logger: logger,
	})
	issuer := certmagic.NewACMEIssuer(m.config, template)
	m.config.Issuers = []certmagic.Issuer{issuer}

	d.acme, d.names = m, []string{settings.Domain}
	d.page.tls = &tls.Config{
		GetCertificate: m.config.GetCertificate,
		NextProtos:     append([]string{"h2", "http/1.1"}, m.config.TLSConfig().NextProtos...),
	}
	if d.redirect != nil {
		d.redirect.handler = issuer.HTTPChallengeHandler(d.redirect.handler)
	}
	return nil
}

// run fails only if there is no certificate at all, which is nearly always a
// wrong setting. A renewal that fails is logged and tried again.
func (m *acmeManager) run(ctx context.Context) error {
	defer m.cache.Stop()
	defer certmagic.CleanUpOwnLocks(context.WithoutCancel(ctx), m.config.Logger)
	if pause := m.refusals.pause(); pause > 0 {
		m.log.Warn("the authority keeps refusing a certificate, so it is asked again after a pause; to ask now, delete the file and restart",
			"pause", pause.Round(time.Second), "file", m.refusals)
		if wait.For(ctx, pause) != nil {
			return nil // the server is stopping
		}
	}
	err := m.config.ManageAsync(ctx, []string{m.domain})
	if err == nil {
		select {
		case err = <-m.failed:
		case <-ctx.Done():
		}
	}
	if ctx.Err() != nil {
		return nil // a shutdown breaks off the order
	}
	advice := "this machine must reach the authority, and be able to write to the data directory"
	if _, refused := errors.AsType[acme.Problem](err); refused {
		advice = "the name must lead to this machine, and port 443 or 80 must be open to the internet"
		if err := m.refusals.add(); err != nil {
			m.log.Warn("cannot count the authority's refusal", "error", err)
		}
	}
	return hint.With(fmt.Errorf("--tls-domain: no certificate for %s: %w", m.domain, err), "%s", advice)
}

func (m *acmeManager) hear(_ context.Context, event string, data map[string]any) error {
	switch event {
	case "cached_managed_cert":
		m.refusals.clear()
		m.log.Info("loaded the certificate", "names", data["sans"])
	case "cert_failed":
		if err, ok := data["error"].(error); ok && data["renewal"] != true {
			select {
			case m.failed <- err:
			default:
			}
		}
	}
	return nil
}
