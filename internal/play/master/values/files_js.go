package values

import "embed"

// Files is empty in a browser, whose page fetches a file once it is needed.
var Files embed.FS
