package ruling

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/record"
)

func published(t testing.TB, name string) []byte {
	data, err := os.ReadFile("../../../peer/testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func ledgerOf(t testing.TB, file []byte) *ledger.Ledger {
	l, err := ledger.Read(file, game.Nobody, nil)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestARulingHoldsOnlyForItsOwnRecord(t *testing.T) {
	file, own := published(t, "forfeit-v1.ruling"), published(t, "forfeit-v1.hlr")
	for want, other := range map[string][]byte{"another match": published(t, "record-v1.hlr"), "lacks messages": own[:len(own)-1]} {
		if _, err := Verify(file, ledgerOf(t, other)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAFileSurvivesAnEditorButNoEdit(t *testing.T) {
	file, l := string(published(t, "forfeit-v1.ruling")), ledgerOf(t, published(t, "forfeit-v1.hlr"))
	for _, saved := range []string{"\uFEFF" + file, strings.ReplaceAll(file, "\n", " \r\n"), strings.TrimSpace(file), file + "\n\n"} {
		if _, err := Verify([]byte(saved), l); err != nil {
			t.Errorf("%.30q: %v", saved, err)
		}
	}
	for edit, want := range map[[2]string]string{
		{`"winner":0`, `"winner":1`}: "false signature", {`"sets":1`, `"sets":2`}: "false signature",
		{"ruling 1", "rule 1"}: "not a highlow ruling", {"ruling 1", "ruling 2"}: "newer", {"\n{", "\nx\n{"}: "damaged",
	} {
		if _, err := Verify([]byte(strings.Replace(file, edit[0], edit[1], 1)), l); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", edit, err, want)
		}
	}
}

func TestALaterPairingIsNotMisread(t *testing.T) {
	key := KeyOf([]byte("secret"))
	later := NewPairing("m", []byte("{}"), Terms{}, time.Now(), key)
	later.Version++
	line, _ := sign("pairing", later, key)
	if _, err := ReadPairing(line); !errors.Is(err, record.ErrNewer) {
		t.Error(err)
	}
}

func TestTheLargestMessagesFitASocket(t *testing.T) {
	settings := []byte(`{"a":"` + strings.Repeat(`\"`, link.MaxSettings/2-4) + `"}`)
	key := KeyOf([]byte("secret"))
	entrant := Entrant{key.Public().(ed25519.PublicKey), true, "opponent"}
	both := [2]Entrant{entrant, entrant}
	var pairing *Pairing
	for _, terms := range []Terms{{true, true, both, Table{}, true}, {true, true, both, Table{"LONGESTS", 100, 1024}, false}} {
		pairing = NewPairing(strings.Repeat("A", 26), settings, terms, time.Now(), key)
		if _, err := ReadPairing(pairing.Line); err != nil || len(pairing.Line) > link.MaxPairing {
			t.Fatalf("%d bytes: %v", len(pairing.Line), err)
		}
	}
	memo := Memo{Match: strings.Repeat("0", 64), Wait: 1e6, Used: [2]Milliseconds{1e9, 1e9}, Delay: [2]Milliseconds{1e9, 1e9}}.Sign(key)
	for _, size := range []int{170, link.MaxFrame} {
		var frames [][]byte
		for range 200 {
			frames = append(frames, bytes.Repeat([]byte{1}, size))
		}
		call := ToReferee{Call: &Call{Pairing: pairing.Line, Rematch: 1e9, Memo: memo, Unsure: 1e12}, Batch: Batches(frames)[0], Pipe: true}
		if n := len(link.Message{Type: link.TypeService, Data: call.Encode()}.Encode()); n > link.MaxMessage {
			t.Errorf("a call with frames of %d bytes takes %d", size, n)
		}
	}
}

func FuzzFile(f *testing.F) {
	file, l := published(f, "forfeit-v1.ruling"), ledgerOf(f, published(f, "forfeit-v1.hlr"))
	want, _ := Verify(file, l)
	f.Add(file)
	f.Fuzz(func(t *testing.T, file []byte) {
		if got, err := Verify(file, l); err == nil && (got.Winner != want.Winner || got.Reason != want.Reason) {
			t.Errorf("it now says %+v", got)
		}
	})
}
