// Package hosting runs the server as hosts do: on a LAN, with certificates, and
// behind the proxies of deploy/.
package hosting

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/testing/netns"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

const domain = "example.org"

func TestMain(m *testing.M) {
	netns.Enter()
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"} {
		_ = os.Unsetenv(name)
	}
	m.Run()
}

// ownDomain makes the domain lead to the test for the programs that it starts,
// within its own mount namespace.
func ownDomain(t *testing.T) {
	t.Helper()
	netns.Require(t)
	netns.Here.Run(t, "mount", "--bind", write(t, t.TempDir(), "hosts", "127.0.0.1 localhost\n"+netns.Address+" "+domain+"\n"), "/etc/hosts")
	t.Cleanup(func() { netns.Here.Run(t, "umount", "/etc/hosts") })
}

func program(t *testing.T, name string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command(name, args...)
	rig.Need(t, name, cmd.Err)
	return cmd
}

func write(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	rig.Check(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	rig.Check(t, err)
	return string(content)
}

// selfSigned returns a new certificate for the domain and localhost, and its key.
func selfSigned(t *testing.T) (certificate, key string) {
	t.Helper()
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	rig.Check(t, err)
	template := &x509.Certificate{DNSNames: []string{domain, "localhost"}, NotAfter: time.Now().Add(time.Hour)}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	rig.Check(t, err)
	encoded, err := x509.MarshalPKCS8PrivateKey(private)
	rig.Check(t, err)
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})), string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: encoded}))
}

func trusting(root string) *tls.Config {
	pool := x509.NewCertPool()
	pool.AppendCertsFromPEM([]byte(root))
	return &tls.Config{RootCAs: pool}
}

// dial finds the domain without the hosts file, of which this process may still
// hold an older copy.
func dial(ctx context.Context, network, address string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, network, strings.Replace(address, domain, netns.Address, 1))
}

// get follows redirects, on new connections, and trusts only root.
func get(root, url string) (*http.Response, string, error) {
	transport := &http.Transport{DialContext: dial, TLSClientConfig: trusting(root), ForceAttemptHTTP2: true, DisableKeepAlives: true}
	client := http.Client{Timeout: rig.Patience, Transport: transport}
	response, err := client.Get(url)
	if err != nil {
		return nil, "", err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	return response, string(body), err
}

func mustGet(t *testing.T, root, url string) (*http.Response, string) {
	t.Helper()
	response, body, err := get(root, url)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %v %.200s", url, err, body)
	}
	return response, body
}

func awaitURL(t *testing.T, root, url string) {
	t.Helper()
	rig.Retry(t, func() error {
		_, _, err := get(root, url)
		return err
	})
}

// startBot starts a bot that trusts root, if there is one.
func startBot(t *testing.T, root, url string, flags ...string) *rig.Process {
	t.Helper()
	t.Setenv("SSL_CERT_FILE", write(t, t.TempDir(), "root.pem", root))
	return rig.Start(t, append([]string{"bot", "--json", "--sets", "1", "--server", url}, flags...)...)
}

// play has two bots finish a match along a path.
func play(t *testing.T, root, url, path string, flags ...string) {
	t.Helper()
	var results []rig.Line
	for _, bot := range []*rig.Process{startBot(t, root, url, flags...), startBot(t, root, url, flags...)} {
		bot.Wait(0)
		results = append(results, bot.Lines(1)...)
	}
	if a, b := results[0], results[1]; a.Reason != "played" || a.StateHash != b.StateHash || a.Path != path {
		t.Errorf("want one match by the path %s, got %+v", path, results)
	}
}

func match(t *testing.T, text, pattern string) []string {
	t.Helper()
	found := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if found == nil {
		t.Fatalf("no %q in:\n%s", pattern, text)
	}
	return found
}
