package daemon

import (
	"fmt"
	"net/netip"
)

// Welcome returns what a host needs to know at the start: the addresses to share
// and the ports to open. Either argument may be zero.
func (d *Daemon) Welcome(publicURL string, publicIP netip.Addr) []string {
	urls := d.sharedURLs()
	if publicURL != "" {
		urls = []string{publicURL}
	} else if publicIP.IsValid() && len(urls) > 0 && len(d.names) == 0 {
		urls = []string{d.pageURL(publicIP.String())} // behind a NAT, the machine's own are of no use
	}
	var lines []string
	if len(urls) == 0 {
		urls = []string{d.URL()}
		lines = append(lines, "Only this machine can reach the page:")
	} else {
		lines = append(lines, "Share with players:")
	}
	for _, url := range urls {
		lines = append(lines, "  "+url)
	}

	var ports []string
	note := func(address netip.AddrPort, protocols, purpose string) {
		if address.IsValid() && !address.Addr().IsLoopback() {
			ports = append(ports, fmt.Sprintf("  %-5d %-11s  %s", address.Port(), protocols, purpose))
		}
	}
	note(d.page.address().AddrPort(), "TCP", "the page and pairing")
	if d.redirect != nil {
		note(d.redirect.address().AddrPort(), "TCP", "plain http, sent on to the page")
	}
	note(d.server.RelayAddr(), "UDP and TCP", "STUN and the relay")
	if len(ports) > 0 {
		lines = append(append(lines, "Open in the firewall:"), ports...)
	}
	return append(lines, "Check from a player's machine:", "  highlow doctor --server "+urls[0])
}
