// Package datadir keeps what outlives a process:
//
//	key        a player's identity     [Profile]
//	match      the match in progress   [Store]
//	records/   one file for each match [Records]
//	secret     a server's secret       [Secret]
//
// All of it is for its owner alone to read, and a crash leaves each file either
// as it was or as it was meant to be. docs/commands.md gives the formats.
package datadir

import (
	"path/filepath"

	"github.com/adrg/xdg"
)

// Default returns the data directory that the platform's conventions suggest.
func Default() string { return filepath.Join(xdg.DataHome, "highlow") }
