package browser

import (
	"bytes"
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func seedOf(filler byte) string {
	return base64.StdEncoding.EncodeToString(bytes.Repeat([]byte{filler}, ed25519.SeedSize))
}

func publicKeyOf(t testing.TB, seed any) string {
	t.Helper()
	raw, err := base64.StdEncoding.DecodeString(seed.(string))
	rig.Check(t, err)
	return base64.StdEncoding.EncodeToString(ed25519.NewKeyFromSeed(raw).Public().(ed25519.PublicKey))
}

// playsUnder returns the seed of the match that a slot has saved.
func playsUnder(slot map[string]any) any {
	if seed, ok := slot["under"]; ok {
		return seed
	}
	return slot["key"]
}

func TestAnImportedKeyCostsNeitherOldKeyNorAnyMatch(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{})
	p.Excuse("status of 404") // the club knows none of these keys
	p.Open(url)
	old := p.storageOfVersion1()
	own, spare, imported := old.Slots[0]["key"], seedOf(1), seedOf(2)
	old.Slots = append(old.Slots, map[string]any{"index": 1, "key": spare, "holder": ""})
	p.writeStorage(old)

	p.visit("/club/key")
	p.Read(id("public-key"), publicKeyOf(t, own))
	p.Type(id("import-code"), "highlow1-no")
	p.Press("Enter")
	p.See("[data-state=bad_recovery]")
	p.Eval(`$('[data-id=import-code]').value = (await `+module("game/engine.js")+`.identityOf(`+literal(imported)+`)).recovery.toUpperCase()`, nil)
	p.Click(id("import"))
	p.Read(id("public-key"), publicKeyOf(t, imported))
	p.Read(id("former"), publicKeyOf(t, own)[:8])

	const path = "testdata/keys-v1.json"
	now := p.readStorage()
	if len(now.Kept) != len(old.Kept) {
		t.Errorf("%d of %d kept matches are left", len(now.Kept), len(old.Kept))
	}
	now.Slots[0]["saved"] = object{} // which storage-v1.json spells out
	rows, err := json.MarshalIndent(now.Slots, "", "  ")
	rig.Check(t, err)
	golden.Check(t, path, string(rows)+"\n")

	p.visit("/")
	p.Click(id("resume"))
	if p.See(anyMove); p.cards() != old.Position {
		t.Errorf("the table had %s, and resumes with %s", old.Position, p.cards())
	}
	p.resign()
	p.Until("the old key's match to end", func() bool { now = p.readStorage(); return len(now.Kept) == 2 })
	if now.Slots[0]["key"] != imported {
		t.Error("the old key's match brought back its key")
	}
}

func TestEveryTabHasTheSameKeyUnlessItJoinsTheOthersRoom(t *testing.T) {
	t.Parallel()
	url, first := startServer(t), newPlayer(t, Chromium, Options{})
	first.Open(url)
	first.Click(id("quick"))
	first.See(screen("waiting"))
	first.Read(id("online"), "Only you")

	host := playerAt(first.NewTab())
	host.Open(url)
	host.See(id("club"))
	host.Click(id("friend"))
	host.Click(id("rated-room"))
	host.Click(id("open-room"))
	link := host.Text(id("invitation"))
	host.Eval(`delete localStorage['highlow.room/']`, nil) // as after an hour; the slot still tells

	first.Click(id("cancel"))
	first.Click(id("friend"))
	first.Type(id("join-code"), link[len(url)+1:])
	first.Press("Enter")
	playTogether(first, host, ".draft")
	slots := first.readStorage().Slots
	if playsUnder(slots[1]) != slots[0]["key"] || playsUnder(slots[0]) != slots[1]["key"] {
		t.Error("the host must have the player's own key, and the guest the spare one")
	}
	first.resignAtTheTable()
	if first.Has(".rating") {
		t.Error("a browser's match against itself is rated")
	}
}
