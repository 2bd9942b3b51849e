package quota

import (
	"net/netip"
	"testing"
	"testing/synctest"
	"time"
)

func TestAFloodOfAddressesIsBoundedAndLocksNobodyOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := NewLimiter(Rate{PerSecond: 1, Burst: 1})
		persistent, ip := netip.MustParseAddr("2001:db8::1"), netip.MustParseAddr("10.0.0.0")
		l.Allow(persistent)
		for range 4 * maxAddresses {
			if ip = ip.Next(); !l.Allow(ip) || l.Allow(persistent) {
				t.Fatalf("at %s, a newcomer was refused or a flooder forgotten", ip)
			}
		}
		if size := len(l.buckets.recent) + len(l.buckets.older); size > 2*maxAddresses {
			t.Errorf("holds %d addresses", size)
		}
		for range 2 {
			time.Sleep(2 * time.Second)
			l.Allow(ip)
		}
		if size := len(l.buckets.recent) + len(l.buckets.older); size > 2 {
			t.Errorf("still holds %d addresses", size)
		}
	})
}
