package club

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/server/club/board"
	"github.com/logic-highlow/highlow/internal/server/club/clubname"
	"github.com/logic-highlow/highlow/internal/server/club/hall"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/signaling"
)

// The reasons that a player who asks for a rated match is given another.
const (
	whyOpponent = "opponent"
	whyName     = "name"
	whyKey      = "key"
	whySettings = "settings"
	whyDown     = "down"
	whyLimit    = "limit"
	whyClock    = "clock"
)

// The reasons that a rated match is left out at its end.
const (
	whyBarred = "barred"
	whyHouse  = "house"
)

// admitTime is how long a join waits for the database.
const admitTime = time.Second

var (
	errBanned      = link.Refusal{Code: link.CodeBanned, Text: "this key is banned"}
	errMembersOnly = link.Refusal{Code: link.CodeMembersOnly, Text: "only members may play here"}
	errDown        = link.Refusal{Code: link.CodeClubDown, Text: "its database is down", RetryIn: 2 * time.Second}
	errFull        = link.Refusal{Code: link.CodeClubFull, Text: "your network has stored as much as it may for now", RetryIn: time.Minute}
)

func checkBan(p *board.Player) error {
	if p.Banned {
		return errBanned
	}
	return nil
}

func (c *Club) playerOf(who signaling.Player) *board.Player {
	return c.roster.Player(identity.Show(who.Key))
}

// MembersOnly reports whether the club refuses strangers, by its own setting or by its [Config].
func (c *Club) MembersOnly() bool { return c.alwaysMembersOnly || c.roster.club().MembersOnly }

func (c *Club) lacksInvitation(p *board.Player) bool { return c.MembersOnly() && !p.Member && !p.Admin }

// admit asks the database only where an answer of a moment ago could be wrong: before
// rated play, and before a refusal.
func (c *Club) admit(who signaling.Player) error {
	err := c.checkEntry(who)
	if err == nil && !who.Rated && who.Invitation == "" {
		return nil
	}
	var unredeemed error
	if who.Key != nil && who.Invitation != "" {
		unredeemed = c.redeem(c.closing, identity.Show(who.Key), who.Invitation)
	}
	c.catchUp(c.closing, admitTime)
	if err = c.checkEntry(who); errors.Is(err, errMembersOnly) && unredeemed != nil {
		return unredeemed
	}
	return err
}

func (c *Club) redeem(ctx context.Context, key, invitation string) error {
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	if err := checkBan(c.roster.Player(key)); err != nil {
		return err
	}
	return refusalOf(c.db.Redeem(ctx, key, invitation))
}

// refusalOf keeps what a database says of itself from players.
func refusalOf(err error) error {
	if _, refused := errors.AsType[link.Refusal](err); err != nil && !refused {
		return errDown
	}
	return err
}

func (c *Club) checkEntry(who signaling.Player) error {
	p := c.playerOf(who)
	at, isTable := hall.TableIn(who.Room)
	switch wait := p.Cooling(time.Now()); {
	case p.Banned:
		return errBanned
	case who.Resumes:
		return nil
	case isTable:
		return c.checkTable(who, at)
	case c.lacksInvitation(p):
		return errMembersOnly
	case wait > 0 && who.Room == "":
		text := fmt.Sprintf("this key has left too many matches before they began, and may queue again in %v", wait.Round(time.Second))
		return link.Refusal{Code: link.CodeCooling, Text: text, RetryIn: wait}
	case who.Insists:
		_, err := c.checkRated(who, p)
		return err
	}
	return nil
}

// checkRated says why a player cannot be rated now, in a word and as a refusal.
func (c *Club) checkRated(who signaling.Player, p *board.Player) (why string, _ error) {
	switch badName := clubname.Check(who.Name); {
	case who.Key == nil:
		return whyKey, store.Refuse(link.CodeBadProof, "rated play needs a key")
	case !p.Locked && badName != nil:
		return whyName, store.Refuse(link.CodeBadName, "%v", badName)
	case !p.Locked && c.roster.isGuest(p, who.Name):
		return whyName, store.Refuse(link.CodeNameTaken, "the name %s, or one that looks like it, belongs to another key", who.Name)
	case c.down.Load():
		return whyDown, errDown
	case c.limits.isFull(who.Address):
		return whyLimit, errFull
	}
	return "", nil
}

// Terms implements [referee.Club]. A match is rated if both players ask, and both can be.
func (c *Club) Terms(pair signaling.Pair) ruling.Terms {
	terms := ruling.Terms{Club: true, Rated: pair.Served}
	at, isTable := hall.TableIn(pair.Players[0].Room)
	insists := pair.Players[0].Insists || pair.Players[1].Insists
	for seat, who := range pair.Players {
		p, entrant := c.playerOf(who), &terms.Players[seat]
		entrant.Key, entrant.Guest = who.Key, c.roster.isGuest(p, who.Name)
		if who.Rated && !isTable { // whose players were checked as they entered
			// One who insists was admitted before the outage, and its result can be sent later.
			if why, _ := c.checkRated(who, p); why != whyDown || !insists {
				entrant.Why = why
			}
			if settings, known := driver.ReadSettings(pair.Settings); !known {
				entrant.Why = whySettings
			} else if driver.CheckRatedClocks(settings) != nil {
				entrant.Why = whyClock
			}
		}
		terms.Rated = terms.Rated && who.Rated && entrant.Why == ""
	}
	for seat, who := range pair.Players {
		if entrant := &terms.Players[seat]; terms.Rated {
			entrant.Guest = false // it is shown under the name that the host gave it
		} else if who.Rated && entrant.Why == "" {
			entrant.Why = whyOpponent
		}
	}
	if terms.Rated && isTable {
		terms.Table = at
	} else if terms.Rated {
		c.rivals.note(pair.Players[0].Key, pair.Players[1].Key)
	}
	return terms
}
