package hosting

import (
	"net"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/netns"
)

// twoAddresses returns a machine with two addresses of a family, and a player whose
// firewall lets in only answers. The machine's routes prefer the first address.
func twoAddresses(t *testing.T, first, second, players, bits string) (machine, player netns.Host) {
	t.Helper()
	netns.Require(t)
	program(t, "nft")
	machine, player = netns.NewHost(t), netns.NewHost(t)
	machine.Run(t, "ip", "link", "add", "eth0", "type", "veth", "peer", "name", "eth0", "netns", string(player))
	for host, addresses := range map[netns.Host][]string{machine: {first, second}, player: {players}} {
		host.Run(t, "sh", "-c", "echo 0 >/proc/sys/net/ipv6/conf/eth0/accept_dad")
		for _, address := range addresses {
			host.Run(t, "ip", "addr", "add", address+bits, "dev", "eth0")
		}
		host.Run(t, "ip", "link", "set", "eth0", "up")
	}
	machine.Run(t, "ip", "route", "add", players, "dev", "eth0", "src", first)
	player.Run(t, "nft", `table inet home {
		chain in { type filter hook input priority filter; iifname eth0 meta l4proto udp ct state new drop; }
	}`)
	return machine, player
}

func TestTheRelayAnswersFromTheAddressThatWasAsked(t *testing.T) {
	for family, c := range map[string]struct{ first, second, players, bits string }{
		"IPv4":      {"203.0.113.1", "203.0.113.2", "203.0.113.9", "/24"},
		"IPv6 only": {"2001:db8::1", "2001:db8::2", "2001:db8::9", "/64"},
	} {
		t.Run(family, func(t *testing.T) {
			t.Parallel()
			machine, player := twoAddresses(t, c.first, c.second, c.players, c.bits)
			machine.Start(t, "serve").URL()
			page := net.JoinHostPort(c.second, "8080")
			doctor := player.Start(t, "doctor", "--server", page)
			doctor.Wait(0)
			match(t, doctor.Stdout.String(), `\nok +stun .*\nok +turn-udp .*\nok +turn-tcp `)

			bot := []string{"bot", "--json", "--sets", "1", "--relay-only", "--server", page}
			player.Start(t, bot...)
			second := player.Start(t, bot...)
			if second.Wait(0); second.Lines(1)[0].Path != "turn" {
				t.Errorf("played %+v", second.Lines(1))
			}
		})
	}
}
