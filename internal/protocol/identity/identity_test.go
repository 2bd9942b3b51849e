package identity

import (
	"bytes"
	"crypto/ed25519"
	"fmt"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/golden"
)

var (
	key    = ed25519.NewKeyFromSeed([]byte("0123456789abcdef0123456789abcde\xff"))
	public = key.Public().(ed25519.PublicKey)
)

func TestTheFormatsAreAsPromised(t *testing.T) {
	golden.Check(t, "testdata/identity-v1.txt", fmt.Sprintf("key %s\nrecovery %s\nproof of CHALLENGE to example.org:8080 %s\nthe same for a login %s\n",
		Show(public), RecoveryCode(key), Show(Socket.Prove(key, "CHALLENGE", "example.org:8080")), Show(Login.Prove(key, "CHALLENGE", "example.org:8080"))))
}

func TestAProofHoldsForOnePurposeChallengeAndHost(t *testing.T) {
	proof := Socket.Prove(key, "ab", "c")
	if !Socket.Proves(public, "ab", "c", proof) || Socket.Proves(public, "a", "bc", proof) || Socket.Proves(public, "ab", "d", proof) ||
		Login.Proves(public, "ab", "c", proof) || Socket.Proves(public[:31], "ab", "c", proof) {
		t.Fail()
	}
}

func TestARecoveryCodeSurvivesBeingPassedOn(t *testing.T) {
	code := RecoveryCode(key)
	digits := strings.TrimPrefix(code, "highlow1")
	for _, text := range []string{
		code, strings.ToUpper(code), "  " + code + "\r\n", strings.ReplaceAll(code, "-", " "), strings.ReplaceAll(code, "-", "\n"), strings.ReplaceAll(code, "-", ""),
		"https://highlow1.example/highlow/#/key/" + code, "my code is “" + code + "”, keep it safe. Sent from highlow",
		"highlow1" + strings.NewReplacer("0", "O", "1", "l", "3", "３", "-", "ー").Replace(digits),
	} {
		if got, err := Recover(text); err != nil || !got.Equal(key) {
			t.Errorf("%q: %v", text, err)
		}
	}
	for i := range code {
		if _, err := Recover(code[:i]); err == nil {
			t.Errorf("it is taken with %d bytes", i)
		}
		if mistyped := code[:i] + "7" + code[i+1:]; mistyped != code {
			if _, err := Recover(mistyped); err == nil || strings.Contains(err.Error(), digits[1:9]) {
				t.Errorf("%s: %v", mistyped, err)
			}
		}
	}
}

func TestAKeyIsReadAsItIsShown(t *testing.T) {
	odd := bytes.Repeat([]byte{0xfb, 0xff}, 16)
	shown := Show(odd)
	for _, text := range []string{shown, ` "` + shown + `"`, strings.NewReplacer("+", "-", "/", "_", "=", "").Replace(shown)} {
		if got, err := Parse(text); err != nil || !bytes.Equal(got, odd) {
			t.Errorf("%q: %v", text, err)
		}
	}
	for _, text := range []string{"", shown[:40], shown + shown, RecoveryCode(key)} {
		if _, err := Parse(text); err == nil || strings.Contains(err.Error(), "highlow1") {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func FuzzRecover(f *testing.F) {
	f.Add(RecoveryCode(key))
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := Recover(text); err == nil {
			if again, err := Recover(RecoveryCode(got)); err != nil || !again.Equal(got) {
				t.Fatal(err)
			}
		}
	})
}
