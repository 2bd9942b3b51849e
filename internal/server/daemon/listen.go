package daemon

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"syscall"

	"github.com/logic-highlow/highlow/internal/base/hint"
)

const windowsAddressInUse = syscall.Errno(10048)

// PortTaken reports whether err says that something else has the port.
func PortTaken(err error) bool {
	return errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddressInUse)
}

// ListenError explains why the address that a flag gave could not be opened.
func ListenError(flag string, err error) error {
	advice := "give %s a free port on an address of this machine"
	if errors.Is(err, fs.ErrPermission) {
		advice = "give %s a port above 1023, or grant highlow CAP_NET_BIND_SERVICE"
	}
	return hint.With(fmt.Errorf("%s: %w", flag, err), advice, flag)
}

func (d *Daemon) open(flag, address string, handler http.Handler) (*port, error) {
	// Every connection has a deadline or is pinged, and TCP's own keep-alive
	// takes four system calls to set up.
	listener, err := (&net.ListenConfig{KeepAlive: -1}).Listen(context.Background(), "tcp", address)
	if err != nil {
		if op, ok := errors.AsType[*net.OpError](err); ok {
			err = op.Err
		}
		return nil, ListenError(flag, fmt.Errorf("cannot listen on %s: %w", address, err))
	}
	p := &port{listener: listener, handler: handler}
	d.ports = append(d.ports, p)
	return p, nil
}
