//go:build !js

package values

import "embed"

// Files holds the files.
//
//go:embed *.values
var Files embed.FS
