package ruling

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/record"
)

// A Ruling is a referee's signed word on how one match ended.
type Ruling struct {
	Pairing string `json:"pairing"` // its hash, in hex
	Rematch int    `json:"rematch"`
	Match   string `json:"match"`

	Winner game.Seat `json:"winner"` // or game.Nobody
	Reason Reason    `json:"reason"`
	Proven bool      `json:"proven"` // by the record alone

	// Record is the [ledger.View.Digest] of so many Messages, in hex.
	Messages [2]int            `json:"messages"`
	Record   string            `json:"record"`
	Time     time.Time         `json:"time"`
	Key      ed25519.PublicKey `json:"key"`

	Line  string   `json:"-"` // as signed
	Under *Pairing `json:"-"`
}

// A Reason is one of a ledger's, or one of the two below.
type Reason = ledger.Reason

// The reasons that rest on the referee's word.
const (
	Forfeit Reason = "forfeit" // the loser's time ran out
	Aborted Reason = "aborted" // there is no winner
)

// Rule signs a ruling on the match in l, as far as it goes.
func (p *Pairing) Rule(l *ledger.Ledger, rematch int, winner game.Seat, reason Reason, now time.Time, key ed25519.PrivateKey) *Ruling {
	view := l.View()
	r := &Ruling{
		Pairing: p.hash.String(), Rematch: rematch, Match: view.Match.String(),
		Winner: winner, Reason: reason, Proven: l.Outcome().Proven,
		Messages: [2]int{len(view.Chains[0]), len(view.Chains[1])}, Time: stamp(now), Key: p.Key, Under: p,
	}
	hash, _ := view.Digest(r.Messages)
	r.Record = hash.String()
	r.Line, _ = sign("ruling", r, key)
	return r
}

// ReadRuling checks that a ruling is by the pairing's referee, and on the match in l.
func (p *Pairing) ReadRuling(line string, l *ledger.Ledger) (*Ruling, error) {
	r, view := &Ruling{Line: line, Under: p}, l.View()
	if _, err := open("ruling", line, r, &p.Key); err != nil {
		return nil, err
	}
	switch {
	case r.Match != view.Match.String():
		return nil, errors.New("the ruling is on another match")
	case r.Pairing != p.hash.String() || !p.Binds(view.Hellos, r.Rematch):
		return nil, errors.New("the match does not belong to the ruling's pairing")
	case !r.makesSense():
		return nil, errors.New("the ruling names no winner and reason that go together")
	}
	return r, nil
}

func (r *Ruling) makesSense() bool {
	switch r.Reason {
	case ledger.Played, ledger.Resigned, ledger.Cheat, Forfeit:
		return r.Winner == 0 || r.Winner == 1
	default:
		return r.Reason == Aborted && r.Winner == game.Nobody
	}
}

// Proof ranks accounts of one match. A higher one replaces a lower. A club stores these numbers.
type Proof int

// A record outranks the referee's word, and the proof of a cheat outranks any other.
const (
	ByWord Proof = iota
	ByRecord
	ByCheat
)

// ProofOf returns that of a record's outcome.
func ProofOf(o ledger.Outcome) Proof {
	switch {
	case !o.Proven:
		return ByWord
	case o.Reason == ledger.Cheat:
		return ByCheat
	}
	return ByRecord
}

// Proof returns that which the ruling claims.
func (r *Ruling) Proof() Proof { return ProofOf(ledger.Outcome{Proven: r.Proven, Reason: r.Reason}) }

// OutrankedBy reports whether a record's outcome replaces the ruling.
func (r *Ruling) OutrankedBy(o ledger.Outcome) bool { return ProofOf(o) > r.Proof() }

const magic = "highlow ruling "

// MaxFile is the most bytes in a ruling's file.
const MaxFile = 4096

// File returns the file that is kept beside a record: a header, the pairing and the ruling.
func (r *Ruling) File() []byte {
	return fmt.Appendf(nil, "%s%d\n%s\n%s\n", magic, version, r.Under.Line, r.Line)
}

// LineIn returns the ruling's own line in what [Ruling.File] wrote, or "" for no file.
func LineIn(file []byte) string {
	text := strings.TrimSuffix(string(file), "\n")
	return text[strings.LastIndexByte(text, '\n')+1:]
}

// PairingIn reads the pairing in what [Ruling.File] wrote.
func PairingIn(file []byte) (*Pairing, error) {
	lines := strings.Split(string(file), "\n")
	return ReadPairing(lines[min(1, len(lines)-1)])
}

// Verify checks a ruling's file against the record in l. It forgives what an editor
// or a mail program does to the ends of lines.
func Verify(file []byte, l *ledger.Ledger) (*Ruling, error) {
	var lines []string
	for line := range strings.FieldsFuncSeq(strings.TrimPrefix(string(file), "\uFEFF"), func(r rune) bool { return r == '\n' || r == '\r' }) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 || !strings.HasPrefix(lines[0], magic) {
		return nil, errors.New("not a highlow ruling")
	}
	switch n, _ := strconv.Atoi(lines[0][len(magic):]); {
	case n > version:
		return nil, fmt.Errorf("%w, as a ruling of version %d", record.ErrNewer, n)
	case n != version || len(lines) != 3 || len(file) > MaxFile:
		return nil, errors.New("the ruling is damaged")
	}
	p, err := ReadPairing(lines[1])
	if err != nil {
		return nil, err
	}
	r, err := p.ReadRuling(lines[2], l)
	if err != nil {
		return nil, err
	}
	if hash, ok := l.View().Digest(r.Messages); !ok || hash.String() != r.Record {
		return nil, errors.New("the record lacks messages that the ruling rests on")
	}
	return r, nil
}
