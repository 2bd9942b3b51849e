package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
)

// release is set by the linker in a release's builds.
var release string

// version is otherwise what Go recorded: the version given to go install, or
// one made from a checkout's commit.
func version() string {
	var recorded string
	if build, ok := debug.ReadBuildInfo(); ok {
		recorded = build.Main.Version
	}
	return cmp.Or(release, recorded, "(devel)")
}

// versionLine adds the two numbers that decide who can play whom.
func versionLine() string {
	return fmt.Sprintf("%s (protocol %d, rules %d, %s %s/%s)",
		version(), peer.ProtocolVersion, game.RulesVersion, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
