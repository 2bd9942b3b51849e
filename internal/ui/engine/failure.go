package engine

import (
	"errors"
	"time"

	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/peer"
)

// The codes of a failure, beside the server's own.
const (
	codeNoServer     link.Code = "no_server"
	codeIncompatible link.Code = "incompatible"
	codeStorage      link.Code = "storage"
	codeCannotResume link.Code = "cannot_resume"
	codeNotRecord    link.Code = "not_record"
	codeBadRuling    link.Code = "bad_ruling"
	codeBadRecovery  link.Code = "bad_recovery"
	codeFalseFrame   link.Code = "false_frame"
	codeNewerMatch   link.Code = "newer_match"
	codeUnknown      link.Code = "unknown"
)

// A failure is an error with a code, by which the page words it.
type failure struct {
	Code    link.Code `json:"code"`
	Message string    `json:"message"`
	RetryIn int       `json:"retry_in,omitzero"` // in seconds
	Watch   string    `json:"watch,omitzero"`    // the match in a full room
	cause   error
}

func (f failure) Error() string { return f.Message }
func (f failure) Unwrap() error { return f.cause }

// withCode gives err a code. A nil err stays nil.
func withCode(code link.Code, err error) error {
	if err == nil {
		return nil
	}
	return failure{Code: code, Message: err.Error(), cause: err}
}

func failureOf(err error) failure {
	if f, ok := errors.AsType[failure](err); ok {
		return f
	}
	code := codeUnknown
	refusal, refused := errors.AsType[link.Refusal](err)
	switch {
	case refused:
		code = refusal.Code
	case errors.Is(err, lifecycle.ErrExpired):
		code = link.CodeBadTicket
	case errors.Is(err, lifecycle.ErrCannotResume):
		code = codeCannotResume
	case errors.Is(err, peer.ErrIncompatible):
		code = codeIncompatible
	}
	return failure{code, err.Error(), int(refusal.RetryIn / time.Second), refusal.Watch, err}
}
