package hosting

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/netns"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func TestCertificateFilesAreFollowed(t *testing.T) {
	dir := t.TempDir()
	first, firstKey := selfSigned(t)
	second, secondKey := selfSigned(t)
	server, url := rig.StartServer(t, "--tls-cert", write(t, dir, "cert", first), "--tls-key", write(t, dir, "key", firstKey))
	url = strings.Replace(url, "127.0.0.1", "localhost", 1)
	if response, _ := mustGet(t, first, url); response.ProtoMajor != 2 {
		t.Errorf("the page came by %s", response.Proto)
	}

	write(t, dir, "cert", second)
	rig.Retry(t, func() error {
		if mustGet(t, first, url); !strings.Contains(server.Stderr.String(), "keeping the old certificate") {
			return errors.New("no warning of a certificate without its key")
		}
		return nil
	})
	write(t, dir, "key", secondKey)
	awaitURL(t, second, url)
}

func TestPlainHTTPLeadsEveryClientToTheCertificatesName(t *testing.T) {
	ownDomain(t)
	certificate, key := selfSigned(t)
	both := write(t, t.TempDir(), "both.pem", certificate+key)
	rig.Start(t, "serve", "--listen", ":443", "--redirect-listen", ":80", "--tls-cert", both, "--tls-key", both).URL()
	for typed, want := range map[string]string{domain: domain, "localhost": "localhost", netns.Address: domain} {
		if response, _ := mustGet(t, certificate, "http://"+typed); response.Request.URL.String() != "https://"+want+"/" {
			t.Errorf("%s led to %s", typed, response.Request.URL)
		}
	}
	play(t, certificate, domain, "direct")
	rig.Start(t, "doctor", "--server", domain).Wait(0)
	rig.Start(t, "loadtest", "--server", domain, "--pairings", "2").Wait(0)
}

// startPebble starts an authority that really checks ports 80 and 443. It returns
// the flags that use it, and the root of what it issues.
func startPebble(t *testing.T) (pebble *rig.Process, flags []string, root string) {
	t.Helper()
	ownDomain(t)
	dir := t.TempDir()
	certificate, key := selfSigned(t)
	certFile := write(t, dir, "cert", certificate)
	cmd := program(t, "pebble", "-config", write(t, dir, "config", fmt.Sprintf(`{"pebble": {
		"listenAddress": "127.0.0.1:14000", "managementListenAddress": "127.0.0.1:15000",
		"certificate": %q, "privateKey": %q, "httpPort": 80, "tlsPort": 443}}`, certFile, write(t, dir, "key", key))))
	cmd.Env = append(os.Environ(), "PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0")
	pebble = rig.Run(t, cmd)
	const directory, roots = "https://localhost:14000/dir", "https://localhost:15000/roots/0"
	awaitURL(t, certificate, directory)
	awaitURL(t, certificate, roots)
	_, root = mustGet(t, certificate, roots)
	return pebble, []string{"serve", "--tls-domain", domain, "--acme-directory", directory, "--acme-root", certFile, "--data-dir", dir}, root
}

func TestItGetsItsOwnCertificateAndKeepsIt(t *testing.T) {
	pebble, serve, root := startPebble(t)
	certificates := filepath.Join(serve[len(serve)-1], "acme")
	rig.Check(t, os.Mkdir(certificates, 0o700))
	refusals := write(t, certificates, domain+".refusals", "\n")
	server := rig.Start(t, append(serve, "--log-level", "debug")...)
	server.Await(&server.Stderr, "loaded the certificate")
	if _, err := os.Stat(refusals); err == nil {
		t.Error("an earlier refusal still counts")
	}
	server.Await(&server.Stdout, `  https://example.org\nOpen in the firewall:\n  443 .*\n  80 .*\n  3478 `)
	if response, _ := mustGet(t, root, "http://example.org/?a=b"); response.Request.URL.String() != "https://example.org/?a=b" {
		t.Errorf("plain http led to %s", response.Request.URL)
	}
	play(t, root, "https://example.org", "turn", "--relay-only")
	server.Interrupt(0)
	if log := server.Stderr.String(); strings.Contains(log, "PRIVATE KEY") || strings.Contains(log, "level=ERROR") {
		t.Error("the log has a key or an error")
	}

	pebble.Kill()
	again := rig.Start(t, serve...)
	again.Await(&again.Stderr, "loaded the certificate")
	mustGet(t, root, "https://example.org")
}

func TestEitherPortIsEnoughForACertificate(t *testing.T) {
	for name, flags := range map[string][]string{
		"443": {"--redirect-listen", "off"},
		"80":  {"--listen", ":8443", "--redirect-listen", ":80"},
	} {
		t.Run(name, func(t *testing.T) {
			_, serve, root := startPebble(t)
			server := rig.Start(t, append(serve, flags...)...)
			server.Await(&server.Stderr, "loaded the certificate")
			mustGet(t, root, server.URL())
		})
	}
}

func TestNoCertificateStopsTheServer(t *testing.T) {
	pebble, serve, _ := startPebble(t)
	refusals := filepath.Join(serve[len(serve)-1], "acme", domain+".refusals")
	serve = append(serve, "--listen", ":8443") // where the authority does not look
	server := rig.Start(t, serve...)
	server.Wait(1)
	match(t, server.Stderr.String(), `highlow: --tls-domain: no certificate for example.org: .*\nhint: .*port 443 or 80`)

	// Only a refusal counts towards a pause, and an authority that is down makes none.
	pebble.Kill()
	server = rig.Start(t, serve...)
	server.Wait(1)
	match(t, server.Stderr.String(), `hint: .*must reach the authority`)
	if counted := read(t, refusals); counted != "\n" {
		t.Errorf("counted %q", counted)
	}

	rig.Check(t, os.WriteFile(refusals, []byte("\n\n\n\n"), 0o600))
	server = rig.Start(t, serve...)
	server.Await(&server.Stderr, `keeps refusing.* pause=1\dm.*`+regexp.QuoteMeta(refusals))
	server.Interrupt(0)
}
