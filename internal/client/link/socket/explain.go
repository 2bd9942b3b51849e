package socket

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/logic-highlow/highlow/internal/base/hint"
)

const (
	checkAddress = "give the address of the game's page, with http:// or https:// and any path"
	signInFirst  = "if this network or site has a page to sign in on, open it in a browser first"
	tryLater     = "try again in a minute"
)

// A StatusError is an HTTP status other than the one hoped for.
type StatusError int

func (e StatusError) Error() string {
	return strings.TrimSpace(fmt.Sprint(int(e), " ", http.StatusText(int(e))))
}

// Explain says in a player's terms why a request failed. The response may be nil. The
// chain keeps the cause, or a [StatusError].
func (r Route) Explain(response *http.Response, err error) error {
	if response != nil {
		return r.explainAnswer(response)
	}
	if errors.Is(err, ErrProxy) {
		return err
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return explainLookup(lookup)
	}
	if certificate, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return r.explainCertificate(certificate)
	}
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	timeout, _ := errors.AsType[net.Error](err)
	op, _ := errors.AsType[*net.OpError](err)
	switch {
	case timeout != nil && timeout.Timeout():
		return because(err, "check the address and your network; a firewall may be in the way", "%s does not answer", r)
	case op != nil && op.Op == "dial":
		return because(err, `check the address, or start one with "highlow serve"`, "no server at %s: %v", r, op.Err)
	case notTLS:
		return because(http.ErrSchemeMismatch, "use http://, or check the port", "%s does not speak https", r)
	case op != nil && op.Op == "remote error":
		return because(err, "check the name; or its host may have no certificate for it yet", "%s refuses the secure connection: %v", r, op.Err)
	case op != nil, errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return because(err, checkAddress+"; if that is right, "+tryLater, "%s hangs up without an answer", r)
	}
	return because(err, checkAddress, "%s is not a highlow server: %.120q", r, bare(err).Error())
}

func (r Route) explainAnswer(response *http.Response) error {
	status := StatusError(response.StatusCode)
	say := func(what, advice string) error {
		return because(status, advice, "%s %s: it answered %v", r, what, status)
	}
	switch {
	case status == http.StatusBadRequest && !r.secure() && mentionsTLS(response.Body):
		return hint.With(fmt.Errorf("%s takes only https", r), "begin the address with https://")
	case status == http.StatusBadRequest, status == http.StatusUpgradeRequired:
		return say("opens no WebSocket", "a proxy on the way may drop the Upgrade header; its host can check with \"highlow doctor\"")
	case status == http.StatusUnauthorized && r.showsLogin():
		return say("refuses the user or password", "check them with its host")
	case status == http.StatusUnauthorized:
		return say("asks for a user and password", "put them in the address, as "+strings.Replace(fmt.Sprintf("%.120s", r.Page()), "://", "://USER:PASSWORD@", 1))
	case status == http.StatusForbidden:
		return say("does not admit this player", "ask its host; a filter on your own network can answer so too")
	case status == http.StatusProxyAuthRequired:
		return say("is behind a proxy that asks for a login", "name your network's proxy in HTTP_PROXY, as http://USER:PASSWORD@HOST:PORT")
	case status == http.StatusNetworkAuthenticationRequired:
		return say("is cut off until you sign in to this network", "open any page in a browser first")
	case status == http.StatusTooManyRequests:
		return say("has had too many requests", retryAdvice(response))
	case status == http.StatusBadGateway, status == http.StatusGatewayTimeout:
		return say("is a proxy that cannot reach its server", tryLater+", or tell its host")
	case status >= http.StatusInternalServerError:
		return say("is unavailable", retryAdvice(response))
	case status == http.StatusOK, r.from != "":
		return say("is not a highlow server", checkAddress+"; "+signInFirst)
	}
	return say("is not a highlow server", checkAddress)
}

// mentionsTLS knows the words with which Go, nginx and Apache answer plain http on a TLS port.
func mentionsTLS(body io.Reader) bool {
	text, _ := io.ReadAll(io.LimitReader(body, 1<<10)) // what came is enough
	return strings.Contains(string(text), "HTTPS")
}

func retryAdvice(response *http.Response) string {
	if seconds, err := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 16); err == nil && seconds > 0 {
		return fmt.Sprint("try again in ", time.Duration(seconds)*time.Second)
	}
	return tryLater
}

func explainLookup(lookup *net.DNSError) error {
	if lookup.IsNotFound {
		return because(lookup, "check its spelling, and your network", "cannot find the host %.120q", lookup.Name)
	}
	return because(lookup, "check your network and its DNS", "cannot look up %.120q, as no name server gives an answer", lookup.Name)
}

func (r Route) explainCertificate(err *tls.CertificateVerificationError) error {
	advice := "ask its host to check the certificate"
	if _, ok := errors.AsType[x509.HostnameError](err); ok {
		advice = "use a name that the certificate has; " + signInFirst
	} else if _, ok := errors.AsType[x509.UnknownAuthorityError](err); ok {
		advice = "ask its host to serve the whole chain; to trust a private authority, add its root to the system's, or on Linux name it in SSL_CERT_FILE"
	} else if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalid.Reason == x509.Expired {
		advice = "check this machine's clock, or ask its host to renew the certificate"
	}
	return because(err, advice, "cannot trust %s: %.200q", r, err.Err.Error())
}

func explainLoss(err error) error {
	return hint.With(fmt.Errorf("the server hung up: %.120q", err.Error()), checkAddress)
}

// A reworded error has its cause in its chain, but not in its text.
type reworded struct {
	text  string
	cause error
}

func (e reworded) Error() string { return e.text }
func (e reworded) Unwrap() error { return e.cause }

func because(cause error, advice, format string, args ...any) error {
	return hint.With(reworded{fmt.Sprintf(format, args...), cause}, "%s", advice)
}

// bare strips the operation and the address, which the explanation has already.
func bare(err error) error {
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return op.Err
	}
	return err
}

// orTimeout sees through the closed connection by which a deadline is enforced.
func orTimeout(ctx context.Context, err error) error {
	if errors.Is(err, net.ErrClosed) && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return os.ErrDeadlineExceeded
	}
	return err
}
