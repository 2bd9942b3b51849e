package club

import (
	"cmp"
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/signaling"
)

const (
	challengeLife = 2 * time.Minute
	tokenLife     = 12 * time.Hour
)

var errStranger = link.Refusal{Code: clubapi.CodeStranger, Text: "the club does not know this key until it has played a rated match"}

// seal makes a text that any node can check, and so that none need store.
func (c *Club) seal(purpose, text string, life time.Duration) string {
	body := fmt.Sprintf("%s.%d", text, time.Now().Add(life).Unix())
	return body + "." + c.mac(purpose, body)
}

func (c *Club) mac(purpose, body string) string {
	mac := hmac.New(sha256.New, c.logins[:])
	mac.Write([]byte(purpose + "\x00" + body))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

func (c *Club) unseal(purpose, sealed string) (text string, expires time.Time, ok bool) {
	parts := strings.SplitN(sealed, ".", 3)
	if len(parts) < 3 || !hmac.Equal([]byte(parts[2]), []byte(c.mac(purpose, parts[0]+"."+parts[1]))) {
		return "", expires, false
	}
	seconds, _ := strconv.ParseInt(parts[1], 10, 64) // we wrote it
	expires = time.Unix(seconds, 0)
	return parts[0], expires, time.Now().Before(expires)
}

func (c *Club) challenge(*request) (any, error) {
	return map[string]string{"challenge": c.seal("challenge", rand.Text(), challengeLife)}, nil
}

func (c *Club) login(q *request) (any, error) {
	var said struct {
		Key                         ed25519.PublicKey
		Challenge, Host, Invitation string
		Proof                       []byte
		Join                        bool
	}
	if q.read(&said, maxBody); q.fault != nil {
		return nil, q.fault
	}
	nonce, expires, ours := c.unseal("challenge", said.Challenge)
	switch {
	case !ours || !identity.Login.Proves(said.Key, said.Challenge, said.Host, said.Proof):
		return nil, store.Refuse(link.CodeBadProof, "the proof does not answer a fresh challenge of this server")
	case !c.hosts.Include(said.Host, q.Host, q.from):
		return nil, store.Refuse(link.CodeBadProof, "the proof is for an address that this server does not know as its own")
	}
	key := identity.Show(said.Key)
	if said.Invitation != "" {
		if err := c.redeem(q.Context(), key, said.Invitation); err != nil {
			return nil, err
		}
	}
	if c.catchUp(q.Context(), admitTime); said.Join && c.roster.Player(key).ID == 0 {
		if err := c.enrol(q, key); err != nil {
			return nil, err
		}
	}
	if err := c.identify(q, key); err != nil {
		return nil, err
	}
	return map[string]string{"token": c.seal("token", key, tokenLife)}, c.db.SpendChallenge(q.Context(), nonce, expires)
}

// enrol is for a newcomer who comes for a tournament, or to be challenged.
func (c *Club) enrol(q *request, key string) error {
	if c.MembersOnly() {
		return errMembersOnly
	}
	if c.limits.isFull(q.from) {
		return errFull
	}
	c.limits.charge(keyKiB, [2]netip.Addr{q.from})
	defer c.catchUp(q.Context(), answerTime)
	return c.db.Enrol(q.Context(), key)
}

func (c *Club) identify(q *request, key string) error {
	if q.player = c.roster.Player(key); q.player.ID == 0 {
		return errStranger
	}
	return checkBan(q.player)
}

// loggedIn looks the key up each time, so a ban ends its token too.
func (c *Club) loggedIn(serve route) route {
	return func(q *request) (any, error) {
		key, _, ok := c.unseal("token", q.Header.Get(clubapi.TokenHeader))
		if !ok {
			return nil, store.Refuse(clubapi.CodeBadToken, "log in, and send the token as %s", clubapi.TokenHeader)
		}
		c.catchUp(q.Context(), admitTime)
		if err := c.identify(q, key); err != nil {
			return nil, err
		}
		return serve(q)
	}
}

func (c *Club) me(q *request) (any, error) {
	p := q.player
	return map[string]any{"key": p.Key, "name": p.Name, "name_locked": p.Locked, "member": p.Member, "admin": p.Admin}, nil
}

// nameFor returns the name under which a player asks to be rated, and why it cannot be.
func (c *Club) nameFor(q *request, entry clubapi.Entry) (name string, refusal error) {
	key, _ := identity.Parse(q.player.Key) // it has logged in
	name = cmp.Or(entry.Name, q.player.Name, link.Anonymous)
	_, refusal = c.checkRated(signaling.Player{Key: key, Name: name, Address: q.from}, q.player)
	return name, refusal
}

// setName is for one who waits for challenges, and may have played no match yet.
func (c *Club) setName(q *request) (any, error) {
	var entry clubapi.Entry
	if q.read(&entry, maxBody); q.fault != nil {
		return nil, q.fault
	}
	if c.lacksInvitation(q.player) {
		return nil, errMembersOnly
	}
	name, err := c.nameFor(q, entry)
	if err != nil {
		return nil, err
	}
	defer c.catchUp(q.Context(), admitTime)
	return struct{}{}, c.db.Introduce(q.Context(), q.player.Key, name, entry.Bot)
}

func (c *Club) removeName(q *request) (any, error) {
	defer c.catchUp(q.Context(), admitTime)
	return struct{}{}, c.db.RemoveName(q.Context(), q.player.Key)
}
