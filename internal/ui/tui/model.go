package tui

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
)

const remarkTime = 4 * time.Second

// An overlay is something that has taken the keys from the match.
type overlay int

const (
	noOverlay overlay = iota
	helpOverlay
	logOverlay
	reviewOverlay
	emoteOverlay
	resignOverlay
	leaveOverlay
)

// A remark is an emote or a refusal, which is shown for a moment.
type remark struct {
	key   string
	until time.Time
}

// A model is the full screen's state. It is a program through [screen].
type model struct {
	story
	visit *visit
	now   func() time.Time
	dwell dwellFunc

	backlog   []news // not shown yet
	heldUntil time.Time
	readBy    time.Time // until then, a key was not meant for the new card

	width, height int
	overlay       overlay
	scroll        int         // lines up from the log's end, or down from the review's start
	ranking       []game.Item // so far
	aiming        game.Item   // awaits a target or a confirmation
	spentDeck     *game.View  // stays on show until the next is dealt
	emotes        [2]remark
	notice        remark
	muted         bool

	leaving, resigning bool
}

func newModel(visit *visit, lang string, dwell dwellFunc) *model {
	return &model{story: newStory(lang), visit: visit, now: time.Now, dwell: dwell, width: minWidth, height: minHeight}
}

// screen keeps Bubble Tea's View apart from the game's.
type screen struct{ m *model }

type (
	newsArrived struct{}
	pauseOver   struct{}
	clockTicked struct{}
)

func (s screen) Init() tea.Cmd { return tea.Batch(s.awaitNews, tick()) }

func (s screen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var next tea.Cmd
	switch m := s.m; msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.KeyPressMsg:
		if m.press(msg.String()); msg.String() == "ctrl+z" {
			next = tea.Suspend
		}
	case newsArrived:
		arrived := m.visit.take()
		if m.backlog = append(m.backlog, arrived...); slices.ContainsFunc(arrived, m.isCalled) {
			next = tea.Raw("\a")
		}
		next = tea.Batch(next, m.catchUp(), s.awaitNews)
	case pauseOver:
		next = m.catchUp()
	case clockTicked:
		next = tick()
	}
	if s.m.leaving || s.m.closed {
		next = tea.Quit
	}
	return s, next
}

func (s screen) View() tea.View {
	view := tea.NewView(s.m.render())
	view.AltScreen = true
	return view
}

func (s screen) awaitNews() tea.Msg {
	select {
	case <-s.m.visit.arrived:
	case <-s.m.visit.done:
	}
	return newsArrived{}
}

func tick() tea.Cmd {
	return tea.Tick(250*time.Millisecond, func(time.Time) tea.Msg { return clockTicked{} })
}

// react brings the screen's own state into line with a new frame.
func (m *model) react(before game.View) {
	v := &m.View
	if v.Phase != game.PhaseRank || m.Anew {
		m.ranking = nil
	}
	if m.Sealed.Kind == game.Rank {
		m.ranking = slices.Clone(m.Sealed.Ranking[:])
	}
	if v.State() != before.State() || m.Anew {
		m.aiming = 0
	}
	if m.Result != nil && (m.overlay == resignOverlay || m.overlay == leaveOverlay) {
		m.overlay = noOverlay
	}
	for seat, emote := range m.Emotes {
		if emote != "" {
			m.emotes[seat] = m.remark("table.emote." + string(emote))
		}
	}
	if m.Refused != "" {
		m.notice = m.remark("table.notNow")
	}
	audit := slices.IndexFunc(v.Events, func(e game.Event) bool { return e.Kind == game.EventAudited })
	if v.Phase != game.PhaseDeal {
		m.spentDeck = nil
	} else if audit >= 0 && before.Base != 0 {
		m.spentDeck = turnedOver(before, v.Events[audit].Cards)
	}
}

// turnedOver returns a view with its Void face up, as an audit showed it.
func turnedOver(v game.View, cards game.Layout) *game.View {
	for i, card := range cards[game.DeckSize:] {
		if card != 0 {
			v.Void[i] = game.Slot{Card: card, FaceUp: true}
		}
	}
	v.Unknown, v.Pot = nil, 0
	return &v
}

func (m *model) remark(key string) remark { return remark{key, m.now().Add(remarkTime)} }

func (m *model) recall(r remark) string { return when(m.now().Before(r.until), m.say(r.key)) }

// canChoose is false while the screen lags the match or a card is new, so that nobody
// answers a position that they have not seen.
func (m *model) canChoose() bool {
	return m.isAsked() && !m.now().Before(m.readBy) && !slices.ContainsFunc(m.backlog, func(n news) bool {
		f, ok := n.(frame)
		return ok && f.View.State() != m.View.State()
	})
}

func (m *model) act(action game.Action) {
	if !m.View.Allows(action) {
		m.notice = m.remark("table.notNow")
		return
	}
	m.aiming, m.notice, m.heldUntil = 0, remark{}, time.Time{}
	m.answered = m.send(m.visit, peer.Command{Kind: peer.CommandAct, Action: action})
}

func (m *model) command(kind peer.CommandKind) {
	m.skipPauses()
	m.send(m.visit, peer.Command{Kind: kind})
}
