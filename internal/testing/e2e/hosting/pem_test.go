package hosting

import (
	"crypto/tls"
	"encoding/pem"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func TestCertificateFilesAreReadAsEditorsSaveThem(t *testing.T) {
	leaf, key := selfSigned(t)
	issuer, _ := selfSigned(t)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(leaf + issuer + key)
	rig.Check(t, err)
	for name, text := range map[string]string{
		"UTF-16":            wide,
		"byte order marks":  "\ufeff" + leaf + "\ufeff" + issuer + "\ufeff" + key,
		"no last line ends": strings.TrimSpace(leaf) + strings.TrimSpace(issuer) + strings.TrimSpace(key),
		"indented, CR":      strings.ReplaceAll(leaf+issuer+key, "\n", "\r  "),
	} {
		t.Run(name, func(t *testing.T) {
			both := write(t, t.TempDir(), "both.pem", text)
			_, url := rig.StartServer(t, "--tls-cert", both, "--tls-key", both)
			trust := trusting(leaf)
			trust.ServerName = domain
			conn, err := tls.Dial("tcp", strings.TrimPrefix(url, "https://"), trust)
			rig.Check(t, err)
			defer func() { _ = conn.Close() }()
			if chain := conn.ConnectionState().PeerCertificates; len(chain) != 2 {
				t.Errorf("it serves %d certificates of 2", len(chain))
			}
		})
	}
}

func TestAKeyOfAnotherKindIsNamed(t *testing.T) {
	certificate, key := selfSigned(t)
	block, _ := pem.Decode([]byte(key))
	for want, text := range map[string]string{
		"is binary, not PEM\nhint: convert":    string(block.Bytes),
		"locked with a passphrase\nhint: make": string(pem.EncodeToMemory(&pem.Block{Type: "ENCRYPTED PRIVATE KEY", Bytes: block.Bytes[1:]})),
	} {
		dir := t.TempDir()
		server := rig.Start(t, "serve", "--listen", "127.0.0.1:0", "--turn-listen", "off",
			"--tls-cert", write(t, dir, "cert", certificate), "--tls-key", write(t, dir, "key", text))
		server.Wait(1)
		match(t, server.Stderr.String(), "--tls-key: .*"+want)
	}
}
