package words

import "embed"

// Files holds only what the engine says, since the page fetches the rest itself.
//
//go:embed narrator.json
var Files embed.FS
