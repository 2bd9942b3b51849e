package doctor

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/pion/stun/v4"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client/link"
)

const maxTargets = 32

var errStray = errors.New("it answers from another address")

// A target is one URL of the ICE servers that the seats were given.
type target struct {
	*stun.URI
	logins  [2]link.ICEServer
	own     bool              // the server's own relay
	onStray func(from net.IP) // hears of an answer from another of its addresses
}

func (t target) address() string { return net.JoinHostPort(t.Host, strconv.Itoa(t.Port)) }

func (t target) name() string {
	switch t.Scheme {
	case stun.SchemeTypeSTUN, stun.SchemeTypeSTUNS:
		return "stun"
	case stun.SchemeTypeTURNS:
		return "turn-tls"
	}
	return "turn-" + t.Proto.String()
}

// checkICE tries every URL at once, since a blocked one takes the whole timeout.
func (e *exam) checkICE(ctx context.Context) []Finding {
	targets, err := e.targets()
	if err != nil {
		return []Finding{{Check: "turn", Status: Broken, Detail: err.Error(), Fix: "correct the server's --ice-server"}}
	}
	findings := make([]Finding, len(targets))
	var checks sync.WaitGroup
	for i, t := range targets {
		checks.Go(func() {
			findings[i] = e.run(ctx, t.name(), func(ctx context.Context) (string, error) { return e.checkTarget(ctx, t) })
			findings[i].Target = t.address()
		})
	}
	checks.Wait()
	if !slices.ContainsFunc(targets, func(t target) bool { return t.name() != "stun" }) {
		findings = append(findings, Finding{
			Check: "turn", Status: Warning,
			Detail: "the server offers no relay, so players behind strict NATs wait for the WebSocket fallback",
			Fix:    "run it with --turn-listen :3478, or add an --ice-server",
		})
	}
	return findings
}

func (e *exam) targets() ([]target, error) {
	first, second := e.seats[0].ice, e.seats[1].ice
	if len(first) != len(second) {
		return nil, errors.New("the two players were given different ICE servers")
	}
	var targets []target
	var own string
	for i, server := range first {
		for _, url := range server.URLs {
			uri, err := stun.ParseURI(url)
			if err != nil {
				return nil, fmt.Errorf("players are given the malformed URL %.80q", url)
			}
			t := target{URI: uri, logins: [2]link.ICEServer{server, second[i]}}
			if len(server.URLs) > 1 { // an outside server has an entry for each URL
				own = t.address()
			}
			targets = append(targets, t)
		}
	}
	if len(targets) > maxTargets {
		return nil, fmt.Errorf("players are given %d ICE URLs, and at most %d can be checked", len(targets), maxTargets)
	}
	for i, t := range targets {
		targets[i].own = t.address() == own
	}
	return targets, nil
}

func (e *exam) checkTarget(ctx context.Context, t target) (string, error) {
	switch {
	case e.Loopback && !isLoopback(t.Host):
		return "", verdict{Skipped, "it is not on loopback"}
	case isLoopback(t.Host) && !isLoopback(e.page().Hostname()):
		return "", hint.With(errors.New("players are sent to their own machines"), "%s", t.addressFix())
	case t.name() == "turn-tls" && t.Proto == stun.ProtoTypeUDP:
		return "", hint.With(verdict{Warning, "browsers do not speak TURN over DTLS"}, "use transport=tcp in --ice-server")
	}
	check := checkTURN
	if t.name() == "stun" {
		check = checkSTUN
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	t.onStray = func(from net.IP) {
		stop(hint.With(fmt.Errorf("%w, %s, so players' firewalls drop its answers", errStray, from), "%s", t.bindFix()))
	}
	detail, err := check(ctx, t)
	if stray := context.Cause(ctx); errors.Is(stray, errStray) {
		return "", stray
	}
	return detail, err
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsLoopback() || strings.EqualFold(host, "localhost")
}

func (t target) addressFix() string {
	if t.own {
		return fmt.Sprintf("if %s is not the server's own address, set --public-ip", t.Host)
	}
	return "check the address in --ice-server"
}

func (t target) bindFix() string {
	if t.own {
		return "give --turn-listen the one address at which players' packets arrive"
	}
	return "have it listen on the one address at which players' packets arrive (in coturn: listening-ip)"
}

// unanswered explains a failure to reach the target at all. A firewall on this side
// makes an answer from the wrong address look the same.
func (t target) unanswered(err error) error {
	fix := fmt.Sprintf("open %s port %d in the firewall, and forward it through any NAT or container; %s",
		strings.ToUpper(t.Proto.String()), t.Port, t.addressFix())
	if t.Proto == stun.ProtoTypeUDP {
		fix += "; if its machine has several addresses, " + t.bindFix()
	}
	return hint.With(cause(err), "%s", fix)
}

// refused explains a failure to allocate.
func (t target) refused(err error) error {
	answer, ok := errors.AsType[*stun.TurnError](err)
	if !ok {
		return t.unanswered(err)
	}
	fix := "read that server's log"
	switch code := answer.ErrorCodeAttr.Code; {
	case code == stun.CodeUnauthorized && t.own:
		fix = fmt.Sprintf("another TURN server answers there: forward port %d to this one, or move --turn-listen", t.Port)
	case code == stun.CodeUnauthorized:
		fix = "check the password or secret in --ice-server, and that both machines' clocks are right"
	case code == stun.CodeAllocQuotaReached:
		fix = "the relay is at a quota, for your address or in all: see its metrics or its log"
	case code == stun.CodeInsufficientCapacity && t.own:
		fix = "widen --relay-ports"
	case code == stun.CodeInsufficientCapacity:
		fix = "widen that server's range of relay ports"
	}
	return hint.With(fmt.Errorf("it refuses to allocate, with error %d", answer.ErrorCodeAttr.Code), "%s", fix)
}

// lost explains an allocation that carries nothing.
func (t target) lost(relayed net.Addr) error {
	err := fmt.Errorf("it allocates %s, but no data gets through", relayed)
	if t.own {
		return hint.With(err, "let packets of 1,200 bytes through to port %d, and send both players to the same server", t.Port)
	}
	return hint.With(err, "open that server's relay ports, and let it relay to its own address (in coturn: external-ip, allowed-peer-ip)")
}
