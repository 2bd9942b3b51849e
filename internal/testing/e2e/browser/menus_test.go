package browser

const (
	engineReady = "[data-id=engine][data-state=ready]"
	keptMatch   = ".kept [data-id=review]"
)

// choose works a list, which no remote control can open.
func (p *player) choose(list, value string) {
	p.t.Helper()
	p.See(list)
	p.Eval(`((list) => { list.focus(); list.value = `+literal(value)+`; list.dispatchEvent(new Event('change')) })($(`+literal(list)+`))`, nil)
}

// The methods below start from the home screen.

func (p *player) rename(name string) {
	p.t.Helper()
	p.Type(id("name"), name)
}

// openRoom opens a room for one set, and returns its invitation.
func (p *player) openRoom(draft string) (link string) {
	p.t.Helper()
	p.Click(id("friend"))
	p.Click("label:has(" + id("draft-"+draft) + ")")
	if p.Has(id("sets")) {
		p.Click("label:has(" + id("sets-1") + ")")
	}
	p.Click(id("open-room"))
	return p.Text(id("invitation"))
}

// join follows an invitation.
func (p *player) join(link string) {
	p.t.Helper()
	p.Open(link)
	p.Click(id("join"))
}

func (p *player) practise() {
	p.t.Helper()
	p.Click(id("practice"))
	p.Click(id("start"))
	p.See(screen("table"))
}
