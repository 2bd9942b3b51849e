package browser

const (
	engineReady = "[data-id=engine][data-state=ready]"
	keptMatch   = ".kept [data-id=review]"
)

// The methods here start from the home screen.

func (p *player) rename(name string) {
	p.t.Helper()
	p.Type(id("name"), name)
}

// openRoom opens a room for one set, and returns its invitation.
func (p *player) openRoom(draft string) (link string) {
	p.t.Helper()
	p.Click(id("friend"))
	p.Click("label:has(" + id("draft-"+draft) + ")")
	p.Click("label:has(" + id("sets-1") + ")")
	p.Click(id("open-room"))
	return p.Text(id("invitation"))
}

// join follows an invitation.
func (p *player) join(link string) {
	p.t.Helper()
	p.Open(link)
}

func (p *player) practise() {
	p.t.Helper()
	p.Click(id("practice"))
	p.Click(id("start"))
	p.See(screen("table"))
}
