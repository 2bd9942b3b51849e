package daemon

import (
	"bytes"
	"fmt"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/textfile"
)

const (
	maxPEMBytes = 1 << 20
	pemBegin    = "-----BEGIN "
	derSequence = 0x30 // the first byte of a binary certificate, key or bundle
)

// readPEM starts each block on a line of its own. Files that were joined may have a byte
// order mark or no line end between them, and Go would pass over such a block in silence.
func readPEM(flag, path string) ([]byte, error) {
	content, err := textfile.Read(path, maxPEMBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	text := textfile.Plain(content)
	if !bytes.Contains(text, []byte(pemBegin)) && bytes.HasPrefix(content, []byte{derSequence}) {
		return nil, hint.With(fmt.Errorf("%s: %s is binary, not PEM", flag, path),
			"convert it: openssl pkcs12 -nodes for a .pfx or .p12, openssl x509 -inform der for a .cer, openssl pkey -inform der for a key")
	}
	return bytes.ReplaceAll(text, []byte(pemBegin), []byte("\n"+pemBegin)), nil
}
