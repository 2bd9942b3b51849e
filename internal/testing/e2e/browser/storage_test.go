package browser

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// storage is all that the page keeps, with bytes in base64. Position is what the
// table showed of the match in progress.
type storage struct {
	Local    map[string]string `json:"localStorage"`
	Slots    []map[string]any  `json:"slots"`
	Pieces   []piece           `json:"pieces"`
	Kept     []map[string]any  `json:"kept"`
	Position string            `json:"position"`
}

type piece struct {
	Key  [2]int `json:"key"`
	Data []byte `json:"data"`
}

// withDatabase spells out version 1 of the database, and runs a script on it.
const withDatabase = `(async (work) => {
	const wait = (request) => new Promise((resolve, reject) => Object.assign(request, {onsuccess: () => resolve(request.result), onerror: reject}));
	const opening = indexedDB.open('highlow/', 1);
	opening.onupgradeneeded = () => {
		opening.result.createObjectStore('slots', {keyPath: 'index'});
		opening.result.createObjectStore('pieces');
		opening.result.createObjectStore('kept', {keyPath: 'id'}).createIndex('ended', 'ended');
	};
	const database = await wait(opening), names = ['slots', 'pieces', 'kept'];
	const transaction = database.transaction(names, 'readwrite');
	const done = new Promise((resolve) => transaction.oncomplete = resolve);
	const result = await work(wait, ...names.map((name) => transaction.objectStore(name)));
	await done;
	database.close();
	return result;
})`

func (p *player) readStorage() (s storage) {
	p.t.Helper()
	p.Eval(withDatabase+`(async (wait, slots, pieces, kept) => {
		const text = (bytes) => btoa(String.fromCharCode(...bytes)), keys = await wait(pieces.getAllKeys());
		return {
			localStorage: {...localStorage},
			slots: await wait(slots.getAll()),
			pieces: (await wait(pieces.getAll())).map((data, i) => ({key: keys[i], data: text(data)})),
			kept: (await wait(kept.index('ended').getAll())).map((match) => ({...match, record: text(match.record)})),
		};
	})`, &s)
	return s
}

func (p *player) writeStorage(s storage) {
	p.t.Helper()
	p.Eval(withDatabase+`((_, slots, pieces, kept) => {
		const s = `+literal(s)+`, bytes = (text) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
		Object.assign(localStorage, s.localStorage);
		for (const slot of s.slots) slots.put(slot);
		for (const {key, data} of s.pieces) pieces.put(bytes(data), key);
		for (const match of s.kept) kept.put({...match, record: bytes(match.record)});
	})`, nil)
}

// cards returns the table's cards and items, in no words that may change.
func (p *player) cards() (text string) {
	p.t.Helper()
	p.Eval(`$$('.board .card, .inventory .item').map(({dataset}) => dataset.item || dataset.value || '?').join(' ')`, &text)
	return text
}

// resign leaves at once, without waiting for an opponent's answer.
func (p *player) resign() {
	p.t.Helper()
	p.Click(id("back"))
	p.Click(id("confirm"))
	p.See(screen("home"))
}

// recordStorage leaves one match finished, and another in progress.
func recordStorage(t *testing.T, url string) string {
	p := newPlayer(t, Chromium, Options{})
	p.Open(url)
	p.Type(id("name"), "Aoi")
	bot, _ := botInRoom(t, url)
	p.join(url + "?first#K7QD2MXP")
	p.playUntil(anyMove)
	p.resign()
	bot.Wait(0)

	botInRoom(t, url)
	p.join(url + "?second#K7QD2MXP")
	p.playUntil(anyMove)
	position := p.cards()
	p.Click(id("back"))
	p.Click(id("suspend"))
	p.See(id("resume"))

	s := p.readStorage()
	s.Position = position
	text, err := json.MarshalIndent(s, "", "  ")
	rig.Check(t, err)
	return string(text) + "\n"
}

// freshTicket stands in for a stored one, which lasts only a week.
const freshTicket = `new Promise((resolve) => {
	for (const name of ['one', 'other']) {
		const socket = new WebSocket('ws://' + location.host + '/v1/ws');
		socket.onopen = () => socket.send(JSON.stringify({type: 'join', name, settings: %s}));
		socket.onmessage = ({data}) => {
			const {type, seat, ticket} = JSON.parse(data);
			if (type === 'paired') socket.onclose = () => seat === %v && resolve(ticket), socket.close();
		};
	}
})`

const storageV1 = "testdata/storage-v1.json"

// storageOfVersion1 has a match that the server of the open page can resume.
func (p *player) storageOfVersion1() (old storage) {
	p.t.Helper()
	rig.Check(p.t, json.Unmarshal([]byte(golden.Read(p.t, storageV1)), &old))
	pairing := old.Slots[0]["saved"].(map[string]any)["saved"].(map[string]any)["pairing"].(map[string]any)
	var ticket string
	p.Eval(fmt.Sprintf(freshTicket, literal(pairing["settings"]), pairing["seat"]), &ticket)
	pairing["ticket"] = ticket
	return old
}

func TestWhatAnEarlierPageStoredStillWorks(t *testing.T) {
	t.Parallel()
	url := startServer(t)
	if golden.Writable(storageV1) {
		golden.Check(t, storageV1, recordStorage(t, url))
	}
	p := newPlayer(t, Chromium, Options{})
	p.Open(url)
	old := p.storageOfVersion1()
	old.Local["highlow.scoreboard"] = golden.Read(t, rig.Path("internal/quiz/sheet/testdata/scoreboard-1.csv"))
	p.writeStorage(old)
	p.Reload()

	p.wantText(id("name"), "Aoi")
	p.Click(id("sound"))
	p.Click(id("sound"))
	var prefs, oldPrefs map[string]any
	p.Eval(`JSON.parse(localStorage['highlow.prefs'])`, &prefs)
	rig.Check(t, json.Unmarshal([]byte(old.Local["highlow.prefs"]), &oldPrefs))
	for name, value := range oldPrefs {
		if prefs[name] != value {
			t.Errorf("the preference %s is written as %v, and was %v", name, prefs[name], value)
		}
	}

	p.Click(id("scoreboard"))
	p.awaitQuestion(4)
	p.wantText(tile(3), "太郎")

	p.Open(url)
	p.Click(id("matches"))
	p.wantText(".kept [data-outcome=lost]", "casual bot")
	p.Click(id("review"))
	p.See(id("verdict") + "[data-verdict=valid]")

	p.Open(url)
	p.Click(id("resume"))
	p.See(anyMove)
	if got := p.cards(); got != old.Position {
		t.Errorf("the table had:\n%s\nand resumes with:\n%s", old.Position, got)
	}
	wantSameFields(t, "a match in progress", p.readStorage().Slots[0], old.Slots[0])
	p.resign()
	var kept []map[string]any
	p.Until("a second kept match", func() bool { kept = p.readStorage().Kept; return len(kept) == 2 })
	for _, match := range kept {
		wantSameFields(t, "a kept match", match, old.Kept[0])
	}
}

// wantSameFields lets got have more.
func wantSameFields(t testing.TB, what string, got, want any) {
	t.Helper()
	if fault := golden.Lacks(golden.Shape(got), golden.Shape(want)); fault != "" {
		t.Errorf("in %s, %s", what, fault)
	}
}
