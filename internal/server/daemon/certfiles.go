package daemon

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/internal/base/hint"
)

const reloadInterval = time.Second

// UseCertificate serves the page over TLS from two PEM files, and follows them
// when they change.
func (d *Daemon) UseCertificate(certFile, keyFile string) error {
	files := &certificateFiles{certFile: certFile, keyFile: keyFile, log: d.log}
	if err := files.load(); err != nil {
		return hint.With(err, "%s", cmp.Or(hint.Of(err),
			"give --tls-cert the chain, the server's own certificate first, and --tls-key its private key, both as PEM files that highlow may read"))
	}
	d.files, d.page.tls = files, &tls.Config{GetCertificate: files.get}
	d.names = slices.DeleteFunc(slices.Clone(files.current.Leaf.DNSNames), func(name string) bool { return strings.HasPrefix(name, "*") })
	return nil
}

type certificateFiles struct {
	certFile, keyFile string
	log               *slog.Logger

	mu        sync.Mutex
	current   *tls.Certificate
	pem       []byte // of current, with its key
	checked   time.Time
	complaint string // the last one logged
}

// get keeps the old certificate while the files are bad, as they are halfway
// through a renewal.
func (c *certificateFiles) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.checked) < reloadInterval {
		return c.current, nil
	}
	if err := c.load(); err == nil {
		c.complaint = ""
	} else if err.Error() != c.complaint {
		c.complaint = err.Error()
		c.log.Warn("keeping the old certificate", "error", err)
	}
	return c.current, nil
}

func (c *certificateFiles) covers(host string) bool {
	current, _ := c.get(nil)
	return current.Leaf.VerifyHostname(host) == nil
}

// load compares contents, since times miss a swapped link or a restored file.
func (c *certificateFiles) load() error {
	c.checked = time.Now()
	chain, err := readPEM("--tls-cert", c.certFile)
	if err != nil {
		return err
	}
	key, err := readPEM("--tls-key", c.keyFile)
	if err != nil {
		return err
	}
	both := bytes.Join([][]byte{chain, key}, []byte{0})
	if bytes.Equal(both, c.pem) {
		return nil
	}
	certificate, err := tls.X509KeyPair(chain, key)
	if err != nil && bytes.Contains(key, []byte("ENCRYPTED")) {
		return hint.With(fmt.Errorf("--tls-key: %s is locked with a passphrase", c.keyFile), "make a copy without one: openssl pkey -in FILE -out NEW")
	}
	if err != nil {
		return fmt.Errorf("--tls-cert and --tls-key: %w", err)
	}
	c.current, c.pem = &certificate, both
	if leaf := certificate.Leaf; time.Now().After(leaf.NotAfter) {
		c.log.Warn("the certificate has expired, so browsers will refuse it", "names", leaf.DNSNames, "expires", leaf.NotAfter)
	} else {
		c.log.Info("loaded the certificate", "names", leaf.DNSNames, "expires", leaf.NotAfter)
	}
	return nil
}
