package main

import (
	"errors"
	"net"
	"net/mail"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
)

// A listenValue knows whether it was given, typed or in the environment: a
// default may give way where a choice may not.
type listenValue struct {
	address  string
	optional bool // may be "off"
	given    bool
}

func (v *listenValue) Type() string   { return "ADDR" }
func (v *listenValue) String() string { return v.address }

func (v *listenValue) Set(text string) error {
	if v.address, v.given = text, true; v.optional && strings.EqualFold(text, "off") {
		v.address = "off"
		return nil
	}
	_, port, _ := net.SplitHostPort(text)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return errors.New("want HOST:PORT or :PORT, such as :8080")
	}
	return nil
}

func (v *listenValue) on() bool { return v.address != "" && v.address != "off" }

func (v *listenValue) host() string {
	host, _, _ := net.SplitHostPort(v.address)
	return host
}

// port is 0 for any, and for none.
func (v *listenValue) port() int {
	_, text, _ := net.SplitHostPort(v.address)
	port, _ := strconv.Atoi(text)
	return port
}

func (v *listenValue) everywhere() bool {
	return v.host() == "" || net.ParseIP(v.host()).IsUnspecified()
}

func (v *listenValue) overlaps(other listenValue) bool {
	return v.port() != 0 && v.port() == other.port() && (v.host() == other.host() || v.everywhere() || other.everywhere())
}

func ipValue(target *netip.Addr) pflag.Value {
	return &value{"IP", "", func(text string) error {
		ip, err := netip.ParseAddr(text)
		if *target = ip.Unmap(); err != nil || ip.Zone() != "" || !target.IsGlobalUnicast() && !target.IsLoopback() {
			return errors.New("want the IP address at which players reach this machine, such as 203.0.113.7")
		}
		return nil
	}}
}

func portsValue(least, most *uint16) pflag.Value {
	return &value{"MIN-MAX", "", func(text string) error {
		first, last, _ := strings.Cut(text, "-")
		low, lowErr := strconv.ParseUint(first, 10, 16)
		high, highErr := strconv.ParseUint(last, 10, 16)
		if lowErr != nil || highErr != nil || low == 0 || low >= high {
			return errors.New("want two or more ports from 1 to 65535, the lowest first, such as 49152-50151")
		}
		*least, *most = uint16(low), uint16(high)
		return nil
	}}
}

// networksValue takes a list, since a variable cannot be repeated as a flag can.
func networksValue(target *[]netip.Prefix) pflag.Value {
	return &value{"CIDR", "", func(text string) error {
		for item := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
			network, err := netip.ParsePrefix(item)
			if ip, notIP := netip.ParseAddr(item); notIP == nil {
				network, err = ip.Unmap().Prefix(ip.Unmap().BitLen())
			}
			if err != nil {
				return errors.New("want an address or a network, such as 127.0.0.1 or 10.0.0.0/8")
			}
			*target = append(*target, network.Masked())
		}
		return nil
	}}
}

func checkPublicURL(text string) error {
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil || strings.ContainsAny(text, "?#") {
		return errors.New("want the page's address as players type it, such as https://example.org/highlow")
	}
	return nil
}

func checkDirectory(text string) error {
	if u, err := url.Parse(text); err != nil || u.Scheme != "https" || u.Hostname() == "" || u.User != nil {
		return errors.New("want the https address of an ACME directory")
	}
	return nil
}

var domainPattern = regexp.MustCompile(`^(?i)([a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z][a-z0-9-]{1,62}$`)

func checkDomain(text string) error {
	if len(text) > 253 || !domainPattern.MatchString(text) {
		return errors.New("want one domain name in ASCII, with no scheme, port or wildcard, such as example.org")
	}
	return nil
}

func checkEmail(text string) error {
	if address, err := mail.ParseAddress(text); err != nil || address.Address != text {
		return errors.New("want an email address, such as host@example.org")
	}
	return nil
}
