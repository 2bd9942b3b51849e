package datadir

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/textfile"
)

// A secret has no format: it is the text of its file, or else every byte.
const (
	minSecret = 32
	maxSecret = 1 << 20
)

// Secret returns the server's secret in dir, which it makes on first use.
func Secret(dir string) ([]byte, error) {
	path := filepath.Join(dir, "secret")
	if _, err := os.Stat(path); err != nil {
		if err := makeSecret(path); err != nil {
			return nil, unusable(err)
		}
	}
	keepPrivate(path)
	return ReadSecret(path)
}

// makeSecret takes a lock so that servers that start together agree on one.
func makeSecret(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), dirMode); err != nil {
		return err
	}
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	secret := make([]byte, minSecret)
	rand.Read(secret)
	return replaceFile(path, fmt.Appendf(nil, "%x\n", secret))
}

// ReadSecret returns the server's secret in a file that must exist.
func ReadSecret(path string) ([]byte, error) {
	secret, err := textfile.Read(path, maxSecret)
	if text := textfile.Plain(secret); !bytes.ContainsFunc(text, isBinary) {
		secret = text // so that a pasted copy is the same secret
	}
	if err == nil && len(secret) < minSecret {
		err = fmt.Errorf("%s has only %d bytes", path, len(secret))
	}
	if err != nil {
		return nil, hint.With(fmt.Errorf("cannot use the secret: %w", err),
			"a secret is a file of %d or more random bytes; make one with: openssl rand -hex 32", minSecret)
	}
	return secret, nil
}

func isBinary(r rune) bool { return r > '~' || r < ' ' && r != '\n' }
