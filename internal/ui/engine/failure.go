package engine

import (
	"errors"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/peer"
)

// The codes of a failure, beside the server's own.
const (
	codeNoServer     link.Code = "no_server"
	codeIncompatible link.Code = "incompatible"
	codeStorage      link.Code = "storage"
	codeNotRecord    link.Code = "not_record"
	codeUnknown      link.Code = "unknown"
)

// A failure is an error with a code, by which the page words it.
type failure struct {
	Code    link.Code `json:"code"`
	Message string    `json:"message"`
}

func (f failure) Error() string { return f.Message }

// withCode gives err a code. A nil err stays nil.
func withCode(code link.Code, err error) error {
	if err == nil {
		return nil
	}
	return failure{code, err.Error()}
}

func failureOf(err error) failure {
	if f, ok := errors.AsType[failure](err); ok {
		return f
	}
	code := codeUnknown
	if refusal, ok := errors.AsType[link.Refusal](err); ok {
		code = refusal.Code
	} else if errors.Is(err, peer.ErrIncompatible) {
		code = codeIncompatible
	}
	return failure{code, err.Error()}
}

func hasCode(err error, code link.Code) bool { return err != nil && failureOf(err).Code == code }
