package link

import (
	"crypto/rand"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/typed"
)

// RoomKeptFor is how long a room outlives its opener's socket.
const RoomKeptFor = time.Hour

const (
	minRoomCode = 4
	maxRoomCode = 16
	newRoomCode = 8

	// roomAlphabet has no I, O, 0 or 1, which are misread. Its length divides
	// 256, so a random byte picks from it evenly.
	roomAlphabet = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
)

// NewRoomCode makes up a code that nobody will guess.
func NewRoomCode() string {
	code := make([]byte, newRoomCode)
	rand.Read(code)
	for i, b := range code {
		code[i] = roomAlphabet[int(b)%len(roomAlphabet)]
	}
	return string(code)
}

// RoomCode checks a code and returns it in upper case.
func RoomCode(code string) (string, error) {
	foreign := func(r rune) bool { return !inCode(r) }
	if len(code) < minRoomCode || len(code) > maxRoomCode || strings.ContainsFunc(code, foreign) {
		return "", hint.With(fmt.Errorf("%.40q is not a room code", code),
			"a code is %d to %d letters and digits", minRoomCode, maxRoomCode)
	}
	return strings.ToUpper(code), nil
}

// ParseInvitation reads a bare room code, or a link of the form PAGE#CODE or
// PAGE?room=CODE, as a person types it or a chat passes it on. For a bare code
// the page is "".
func ParseInvitation(text string) (code, page string, err error) {
	text = strings.TrimSpace(typed.Narrow(text))
	if !strings.ContainsAny(text, "#?/") {
		code, err = RoomCode(strings.Join(strings.FieldsFunc(strings.Trim(text, `.,。、"'“”「」`), isGap), ""))
		return code, "", err
	}
	page, code, _ = strings.Cut(text, "#")
	page, query, _ := strings.Cut(page, "?")
	for parameter := range strings.SplitSeq(query, "&") {
		if value, isRoom := strings.CutPrefix(parameter, "room="); isRoom && code == "" {
			code = strings.ReplaceAll(value, "+", " ")
		}
	}
	if code == "" {
		return "", "", hint.With(fmt.Errorf("the link %.80q names no room", text), "an invitation ends in #CODE; copy all of it")
	}
	if code, err = RoomCode(withoutSentence(code)); err != nil {
		return "", "", err
	}
	if scheme := strings.Index(page, "://"); scheme >= 0 { // the sender's sentence may begin before it too
		page = page[len(strings.TrimRightFunc(page[:scheme], inCode)):]
	}
	return code, page, nil
}

// withoutSentence takes the code from the end of a link, which a chat may have run
// together with what its sender wrote next.
func withoutSentence(end string) string {
	end = typed.Narrow(unescaped(end))
	if stop := strings.IndexFunc(end, func(r rune) bool { return !inCode(r) && !isGap(r) }); stop > 0 {
		end = end[:stop]
	}
	parts := strings.FieldsFunc(end, isGap)
	if len(parts) > 1 && len(parts[0]) >= newRoomCode {
		return parts[0]
	}
	return strings.Join(parts, "")
}

func inCode(r rune) bool {
	return r >= '0' && r <= '9' || r >= 'A' && r <= 'Z' || r >= 'a' && r <= 'z'
}

// isGap reports whether r is what people break a code up with.
func isGap(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("-ー\u200b", r) }

// ClubInvitation returns the code in an invitation to a club, which may be the end of a link.
func ClubInvitation(text string) string {
	text = strings.TrimRight(typed.Narrow(text), "/ ")
	return strings.ToUpper(strings.Join(strings.FieldsFunc(text[strings.LastIndex(text, "/")+1:], func(r rune) bool { return !inCode(r) }), ""))
}

// IsWatchName reports whether text has the shape of a match's id, or of a pairing's.
func IsWatchName(text string) bool {
	return len(text) > maxRoomCode && len(text) <= MaxWatched && !strings.ContainsFunc(text, func(r rune) bool { return !inCode(r) })
}
