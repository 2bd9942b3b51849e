package datadir

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

const dirMode = 0o700

// keepPrivate takes a file that was restored or copied here away from other
// users. Where it cannot, as on a read-only mount, the file is still of use.
func keepPrivate(path string) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Mode()&0o077 != 0 {
		_ = os.Chmod(path, info.Mode()&^0o077)
	}
}

// replaceFile writes path whole or not at all, durably, and for its owner alone.
// A path has one writer at a time, which clears what a crashed one left.
func replaceFile(path string, data []byte) error {
	dir := filepath.Dir(path)
	draft := filepath.Join(dir, ".writing-"+filepath.Base(path))
	_ = os.Remove(draft)
	temp, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	err = writeDurably(temp, data)
	if closeErr := temp.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
		return err
	}
	return syncDir(dir)
}

func writeDurably(file *os.File, data []byte) error {
	if _, err := file.Write(data); err != nil {
		return err
	}
	return file.Sync()
}

// syncDir makes a rename or a removal durable. Windows has no way to.
func syncDir(path string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = dir.Close() }()
	if err := dir.Sync(); !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return nil
}

// A format is a kind of file whose first line gives its name and version.
type format struct {
	name    string
	version int
}

func (f format) header() []byte { return fmt.Appendf(nil, "highlow %s %d\n", f.name, f.version) }

// body returns what follows the header.
func (f format) body(data []byte) ([]byte, error) {
	if body, ok := bytes.CutPrefix(data, f.header()); ok {
		return body, nil
	}
	if bytes.HasPrefix(data, []byte("highlow "+f.name+" ")) {
		return nil, errors.New("it is from a newer version of highlow")
	}
	return nil, fmt.Errorf("it is no highlow %s", f.name)
}
