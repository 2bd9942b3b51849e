//go:build !linux

package rig

import (
	"errors"
	"os/exec"
)

func unprivileged(*exec.Cmd, string) error { return nil }

func mountSmall(string, int) (unmount func(), err error) { return nil, errors.ErrUnsupported }
