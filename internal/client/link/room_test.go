package link

import (
	"testing"

	"github.com/logic-highlow/highlow/internal/base/hint"
)

func TestAnInvitationAsPeopleTypeAndSendIt(t *testing.T) {
	const page = "https://example.org/play/"
	for text, want := range map[string]string{
		"k7qd 2mxp":                          "",
		"K7QD-2MXP.":                         "",
		"ｋ７ＱＤ\u3000２ＭＸＰ":                     "",
		"「K7QD\u200b2MXP」":                   "",
		"#K7QD2MXP%E3%80%82":                 "",
		page + "#K7QD2MXP.":                  page,
		page + "#K7QD%202MXP":                page,
		page + "#K7QD2MXP%E3%80%82":          page,
		page + "?room=K7QD2MXP!":             page,
		"<" + page + "#K7QD2MXP>":            page,
		"Join me: " + page + "#K7QD2MXP now": page,
		"ここ→" + page + "#K7QD2MXPです。":        page,
	} {
		if code, got, err := ParseInvitation(text); code != "K7QD2MXP" || got != want {
			t.Errorf("ParseInvitation(%q) = %q, %q, %v", text, code, got, err)
		}
	}
	if code, _, err := ParseInvitation("CAFÉ1234"); hint.Of(err) == "" {
		t.Errorf("a letter was dropped, to give %q", code)
	}
}

const release = "{'type':'release'}"

func opener(t *testing.T) *script {
	t.Helper()
	s := start(t, Config{Hello: Message{Room: "K7QD", Keep: true}})
	s.on(SocketOpened{}, "{'type':'join','room':'K7QD','keep':true}")
	s.hear("{'type':'waiting','online':1}", "Waiting")
	return s
}

func TestARoomIsReleasedOnceItHasServedOrIsCancelled(t *testing.T) {
	opener(t).on(Leave{ForGood: true}, release, "CloseSocket", "Ended")

	s := opener(t)
	s.hear(paired(0, ""), "OpenChannel")
	s.on(ChannelOpened{Direct}, release, "Matched", "PipeOpened")
	s.on(Leave{}, "WriteChannel")
}

func TestAWaitingPlayerLearnsWhoAndWhatIsMissing(t *testing.T) {
	s := start(t, Config{Hello: Message{Room: "K7QD", Existing: true, Keep: true}})
	s.on(SocketOpened{}, "{'type':'join'")
	s.hear("{'type':'waiting','online':1,'opponent':'Aoi','away':true}", "Waiting{1 Aoi false}")
	s.hear("{'type':'pong','online':2}", "Waiting{2 Aoi false}")

	s.on(SocketClosed{}, "CloseSocket")
	s.wait("OpenSocket")
	s.on(SocketClosed{}, "Waiting{2 Aoi true}", "CloseSocket")
	s.wait("OpenSocket")
	s.on(SocketClosed{}, "CloseSocket")
	s.wait("OpenSocket")
	s.on(SocketOpened{}, "{'type':'join'")
	s.hear("{'type':'waiting','online':3,'opponent':'Aoi','away':true}", "Waiting{3 Aoi false}")
	s.on(Leave{ForGood: true}, "CloseSocket", "Ended")
}
