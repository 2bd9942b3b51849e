package datadir

import (
	"bytes"
	"crypto/ed25519"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/peer"
)

var (
	counting = []byte{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31}
	origin   = Origin{Server: "https://example.org/highlow", Began: time.Date(2026, 3, 4, 5, 6, 7, 0, time.FixedZone("", 9*3600))}
	saved    = peer.Saved{
		Version: 1, Name: "Aoi", Bot: true, Secret: counting, Record: []byte("highlow record 1\n"),
		Pairing: peer.Pairing{
			Seat: 1, Ticket: "TICKET",
			Settings: peer.Settings{Settings: game.Settings{Draft: draft.Alternating}, Clock: peer.NoClock},
		},
	}
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

func open(t *testing.T, dir string) *Profile {
	t.Helper()
	p, err := OpenProfile(dir)
	check(t, err)
	t.Cleanup(func() { _ = p.Close() })
	return p
}

func wantRefusal(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) || hint.Of(err) == "" {
		t.Errorf("got %v with hint %q, want %q with a hint", err, hint.Of(err), text)
	}
}

func TestKeyFormat(t *testing.T) {
	golden, key := read(t, "testdata/key.v1"), ed25519.NewKeyFromSeed(counting)
	if got := encodeKey(key); !bytes.Equal(got, golden) {
		t.Errorf("wrote %q", got)
	}
	if got, err := decodeKey(golden); err != nil || !key.Equal(got) {
		t.Errorf("read %x, %v", got, err)
	}
}

func TestKeyLastsAndIsLockedWhileInUse(t *testing.T) {
	dir := t.TempDir()
	first := open(t, dir)
	_, err := OpenProfile(dir)
	wantRefusal(t, err, "another highlow")
	check(t, first.Close())
	if !open(t, dir).Key().Equal(first.Key()) {
		t.Error("the key changed")
	}
}

func TestUnreadableFilesAreRefusedAndLeftAlone(t *testing.T) {
	for _, c := range []struct{ file, content, want string }{
		{"key", "", "no highlow key"},
		{"key", "highlow key 2\n", "newer version"},
		{"key", "highlow key 1\n0001\n", "damaged"},
		{"key", strings.Repeat("x", maxKeyFile+1), "larger than"},
		{"match", "highlow match 2\n", "newer version"},
		{"match", "highlow match 1\n{\"server\":", "damaged"},
		{"match", "highlow match 1\n{}\n", "damaged"},
		{"match", strings.Repeat("x", maxMatchFile+1), "larger than"},
	} {
		path := filepath.Join(t.TempDir(), c.file)
		check(t, os.WriteFile(path, []byte(c.content), 0o600))
		p, err := OpenProfile(filepath.Dir(path))
		if err == nil {
			_, err = p.Pending()
			check(t, p.Close())
		}
		wantRefusal(t, err, c.want)
		if string(read(t, path)) != c.content {
			t.Errorf("%s was changed", c.file)
		}
	}
}

func TestMatchFormat(t *testing.T) {
	golden, p := read(t, "testdata/match.v1"), open(t, t.TempDir())
	store := p.Store(origin)
	check(t, store.Begin(saved))
	check(t, store.Append([]byte("frames\n")))
	if got := read(t, p.MatchFile()); !bytes.Equal(got, golden) {
		t.Errorf("wrote %s", got)
	}
	pending, err := p.Pending()
	check(t, err)
	if again, err := encodeMatch(*pending); err != nil || !bytes.Equal(again, golden) {
		t.Errorf("read %+v, %v", pending, err)
	}
	check(t, store.End(peer.Result{}))
	if pending, err := p.Pending(); pending != nil || err != nil {
		t.Errorf("after its end: %+v, %v", pending, err)
	}
}

func TestMatchWithASignedPairingAndClocks(t *testing.T) {
	p := open(t, t.TempDir())
	store, signed := p.Store(origin), saved
	signed.Version, signed.Pairing.Signed, signed.Rematch = 2, `{"version":1} c2lnbmF0dXJl`, 3
	check(t, store.Begin(signed))
	golden.Check(t, "testdata/match.v2", string(read(t, p.MatchFile())))
	store.KeepClocks([]byte("the longer clocks"))
	store.KeepClocks([]byte("shorter"))
	pending, err := p.Pending()
	check(t, err)
	if got := pending.Saved; got.Pairing != signed.Pairing || got.Rematch != 3 || string(got.Clocks) != "shorter" {
		t.Errorf("read %+v", got)
	}
	check(t, store.End(peer.Result{}))
	if left, _ := filepath.Glob(p.MatchFile() + "*"); left != nil {
		t.Errorf("left %v", left)
	}
}

func TestBeginDropsATornTail(t *testing.T) {
	p := open(t, t.TempDir())
	store := p.Store(origin)
	check(t, store.Begin(saved))
	check(t, store.Append([]byte("half of a long fra")))
	check(t, store.Begin(saved))
	check(t, store.Append([]byte("frames\n")))
	if got := read(t, p.MatchFile()); !bytes.Equal(got, read(t, "testdata/match.v1")) {
		t.Errorf("kept %s", got)
	}
}

func TestALongerRecordReplacesItsBeginning(t *testing.T) {
	records, err := OpenRecords(filepath.Join(t.TempDir(), "new"))
	check(t, err)
	result := peer.Result{Outcome: peer.Outcome{Match: strings.Repeat("ab", 32)}, Seat: 1}
	for _, record := range []string{"so far", "so far, and on"} {
		result.Record = []byte(record)
		path, err := records.Keep(result, origin.Began)
		check(t, err)
		if filepath.Base(path) != "2026-03-04-050607-abababababababab-seat1.hlr" || string(read(t, path)) != record {
			t.Errorf("%s holds %q", path, read(t, path))
		}
	}
	if files, _ := os.ReadDir(records.Dir()); len(files) != 1 {
		t.Errorf("left %v", files)
	}
}

func TestServersThatStartTogetherShareASecret(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	secrets := make([][]byte, 8)
	var starting sync.WaitGroup
	for i := range secrets {
		starting.Go(func() { secrets[i], _ = Secret(dir) })
	}
	starting.Wait()
	for _, secret := range secrets {
		if !bytes.Equal(secret, bytes.TrimSpace(read(t, filepath.Join(dir, "secret")))) {
			t.Errorf("a server got %q", secret)
		}
	}
}

func TestOnlyTheOwnerCanRead(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	dir := filepath.Join(t.TempDir(), "new")
	check(t, open(t, dir).Store(origin).Begin(saved))
	_, err := Secret(dir)
	check(t, err)
	for _, name := range []string{".", "key", "match", "secret"} {
		info, err := os.Stat(filepath.Join(dir, name))
		check(t, err)
		if info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", name, info.Mode())
		}
	}
}
