//go:build !js

package words

import "embed"

// Files holds the catalogue, for package web to serve.
//
//go:embed *.json
var Files embed.FS
