package daemon

import (
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

// Players reach no machine through the bridges of its containers.
var containerLinks = []string{"docker", "br-", "virbr", "podman", "cni", "lxc", "lxd"}

func (d *Daemon) pageURL(name string) string {
	scheme, usualPort := "http://", ":80"
	if d.page.tls != nil {
		scheme, usualPort = "https://", ":443"
	}
	return scheme + strings.TrimSuffix(net.JoinHostPort(name, strconv.Itoa(d.page.address().Port)), usualPort)
}

// sharedURLs returns the addresses at which other machines may reach the page.
func (d *Daemon) sharedURLs() (urls []string) {
	switch ip := d.page.address().IP; {
	case ip.IsLoopback():
		return nil
	case len(d.names) > 0:
		for _, name := range d.names {
			urls = append(urls, d.pageURL(name))
		}
		return urls
	case !ip.IsUnspecified():
		return []string{d.pageURL(ip.String())}
	}
	for _, ip := range machineAddresses() {
		urls = append(urls, d.pageURL(ip.String()))
	}
	return urls
}

// machineAddresses returns IPv6 addresses, which are hard to type, only if there
// are no others.
func machineAddresses() []netip.Addr {
	var v4, v6 []netip.Addr
	links, _ := net.Interfaces()
	for _, link := range links {
		addresses, _ := link.Addrs()
		if link.Flags&net.FlagUp == 0 || slices.ContainsFunc(containerLinks, func(p string) bool { return strings.HasPrefix(link.Name, p) }) {
			continue
		}
		for _, address := range addresses {
			prefix, _ := netip.ParsePrefix(address.String())
			switch ip := prefix.Addr(); {
			case !ip.IsGlobalUnicast():
			case ip.Is4():
				v4 = append(v4, ip)
			default:
				v6 = append(v6, ip)
			}
		}
	}
	if len(v4) == 0 {
		return v6
	}
	return v4
}
