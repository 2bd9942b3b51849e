package datadir

import (
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/textfile"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
)

var keyFormat = format{"key", 1}

const maxKeyFile = 1 << 10

// A Profile is one player's key and match in progress, or one [Profile.Slot] of several. It is locked until it is
// closed: two processes that signed for one seat would convict it of cheating.
type Profile struct {
	dir  string
	lock *flock.Flock
	key  ed25519.PrivateKey
	slot int // whose match it keeps; the first is 0
}

// OpenProfile locks the profile in dir, which it makes on first use.
func OpenProfile(dir string) (*Profile, error) {
	p, err := lockProfile(dir)
	if err != nil {
		return nil, err
	}
	if p.key, err = loadKey(keyIn(dir)); err != nil {
		_ = p.Close()
		return nil, err
	}
	return p, nil
}

func lockProfile(dir string) (*Profile, error) {
	if err := os.MkdirAll(dir, dirMode); err != nil {
		return nil, unusable(err)
	}
	p := &Profile{dir: dir, lock: flock.New(filepath.Join(dir, "key.lock"))}
	locked, err := p.lock.TryLock()
	if err != nil {
		return nil, unusable(err)
	}
	if !locked {
		return nil, hint.With(fmt.Errorf("another highlow is using the key in %s", dir),
			"stop it, or give each player a --data-dir of its own")
	}
	return p, nil
}

// Key returns the player's identity.
func (p *Profile) Key() ed25519.PrivateKey { return p.key }

// Close releases the lock.
func (p *Profile) Close() error { return p.lock.Close() }

func keyIn(dir string) string { return filepath.Join(dir, "key") }

// Key returns the key in dir, which it makes on first use. A match may be using it.
func Key(dir string) (ed25519.PrivateKey, error) {
	if _, err := os.Stat(keyIn(dir)); err == nil {
		return loadKey(keyIn(dir))
	}
	p, err := OpenProfile(dir)
	if err != nil {
		return nil, err
	}
	return p.key, p.Close()
}

// ExistingKey is [Key] for work that a new key could not do, so it makes none.
func ExistingKey(dir string) (ed25519.PrivateKey, error) {
	if _, err := os.Stat(keyIn(dir)); errors.Is(err, fs.ErrNotExist) {
		return nil, hint.With(fmt.Errorf("there is no key in %s", dir), "name the data directory that you play or organise with")
	}
	return Key(dir)
}

// ImportKey makes key the one in dir. It returns where it has put any other that was there.
func ImportKey(dir string, key ed25519.PrivateKey) (former string, err error) {
	p, err := lockProfile(dir)
	if err != nil {
		return "", err
	}
	defer func() { _ = p.Close() }()
	old, err := textfile.Read(keyIn(dir), maxKeyFile)
	switch known, _ := decodeKey(old); {
	case key.Equal(known):
		return "", nil
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return "", unusable(err)
	default:
		if busy := p.BusySlots(); len(busy) > 0 && known != nil {
			return "", hint.With(errors.New("a match is in progress under the present key"), "finish it first, or delete %s to give it up", p.Slot(busy[0]).MatchFile())
		}
		former = keyIn(dir) + ".former-" + digest.Sum("former key", old).String()[:8]
		if err := replaceFile(former, old); err != nil {
			return "", unusable(err)
		}
	}
	if err := replaceFile(keyIn(dir), encodeKey(key)); err != nil {
		return "", unusable(err)
	}
	return former, nil
}

func loadKey(path string) (ed25519.PrivateKey, error) {
	keepPrivate(path)
	data, err := textfile.Read(path, maxKeyFile)
	if errors.Is(err, fs.ErrNotExist) {
		return makeKey(path)
	}
	if err != nil {
		return nil, unusable(err)
	}
	key, err := decodeKey(data)
	if err != nil {
		return nil, hint.With(fmt.Errorf("cannot read the key %s: %w", path, err),
			"restore it from a backup, or move it away to play under a new key")
	}
	return key, nil
}

func makeKey(path string) (ed25519.PrivateKey, error) {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	if err := replaceFile(path, encodeKey(key)); err != nil {
		return nil, unusable(err)
	}
	return key, nil
}

func encodeKey(key ed25519.PrivateKey) []byte {
	return fmt.Appendf(keyFormat.header(), "%x\n", key.Seed())
}

func decodeKey(data []byte) (ed25519.PrivateKey, error) {
	body, err := keyFormat.body(append(textfile.Plain(data), '\n'))
	if err != nil {
		return nil, err
	}
	seed, err := hex.DecodeString(strings.TrimSpace(string(body)))
	if err != nil || len(seed) != ed25519.SeedSize {
		return nil, errors.New("it is damaged")
	}
	return ed25519.NewKeyFromSeed(seed), nil
}

func unusable(err error) error {
	return hint.With(fmt.Errorf("cannot use the data directory: %w", err), "make room in it, or name one that you can write to with --data-dir")
}
