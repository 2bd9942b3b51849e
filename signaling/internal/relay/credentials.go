package relay

import (
	"crypto/hmac"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/pion/stun/v4"
	"github.com/pion/turn/v5"

	"github.com/logic-highlow/highlow/internal/client/link"
)

const (
	// keyLabel keeps these signatures apart from any other use of the secret.
	keyLabel = "highlow turn v1\x00"
)

// A seat is whom credentials were given to, as "MATCH-SEAT".
type seat string

func (s seat) match() string {
	match, _, _ := strings.Cut(string(s), "-")
	return match
}

func (s seat) number() int {
	if strings.HasSuffix(string(s), "-1") {
		return 1
	}
	return 0
}

// A user is a seat at one address. Pion hands its name from the check of
// credentials to the making of an allocation.
type user struct {
	seat seat
	from netip.AddrPort
}

func (u user) name() string { return u.from.String() + " " + string(u.seat) }

func parseUser(name string) user {
	from, holder, _ := strings.Cut(name, " ")
	address, _ := netip.ParseAddrPort(from) // made by name
	return user{seat(holder), address}
}

func deriveKey(secret []byte) string {
	mac := hmac.New(sha256.New, secret)
	mac.Write([]byte(keyLabel))
	return string(mac.Sum(nil))
}

// Sign makes credentials in the scheme of coturn's static-auth-secret.
func Sign(secret, match string, number int, expires time.Time) (username, password string) {
	username = fmt.Sprintf("%d:%s-%d", expires.Unix(), match, number)
	return username, passwordOf(secret, username)
}

func passwordOf(secret, username string) string {
	mac := hmac.New(sha1.New, []byte(secret))
	mac.Write([]byte(username))
	return base64.StdEncoding.EncodeToString(mac.Sum(nil))
}

// Credentials let one seat of a match allocate for [CredentialLifetime].
func (r *Relay) Credentials(match string, number int) (username, password string) {
	return Sign(r.key, match, number, r.config.Now().Add(CredentialLifetime))
}

// authenticate checks the date only on a new allocation: a client cannot change
// the credentials of one that it has, and its match may outlast them.
func (r *Relay) authenticate(request *turn.RequestAttributes) (name string, key []byte, ok bool) {
	date, holder, _ := strings.Cut(request.Username, ":")
	expires, err := strconv.ParseInt(date, 10, 64)
	if err != nil {
		r.refuse(refusedCredentials)
		return "", nil, false
	}
	if request.Method == stun.MethodAllocate && r.config.Now().Unix() >= expires {
		r.refuse(refusedExpired)
		return "", nil, false
	}
	key = turn.GenerateAuthKey(request.Username, link.Realm, passwordOf(r.key, request.Username))
	return user{seat(holder), addrPort(request.SrcAddr)}.name(), key, true
}

func (r *Relay) authenticated(_, _ net.Addr, _, _, _, _ string, passed bool) {
	if !passed {
		r.refuse(refusedCredentials)
	}
}
