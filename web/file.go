package web

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"io"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"
)

// gzipSuffix marks a file that is stored compressed, and served without the suffix.
const gzipSuffix = ".gz"

// slowestLink, in bytes a second, sets how long a large file may take to send.
const slowestLink = 4 << 10

// mediaTypes does not leave the choice to the host's tables, which can be wrong.
var mediaTypes = map[string]string{
	".css":         "text/css; charset=utf-8",
	".html":        "text/html; charset=utf-8",
	".jpg":         "image/jpeg",
	".js":          "text/javascript; charset=utf-8",
	".json":        "application/json",
	".png":         "image/png",
	".svg":         "image/svg+xml",
	".txt":         "text/plain; charset=utf-8",
	".wasm":        "application/wasm",
	".webmanifest": "application/manifest+json",
	".woff2":       "font/woff2",
}

// A file makes the encoding that it lacks once, when it is first asked for.
type file struct {
	mediaType, version, caching string
	size                        int // without compression
	plain, gzipped              func() []byte
}

func newFile(name string, content []byte, version, caching string) *file {
	name, compressed := strings.CutSuffix(name, gzipSuffix)
	stored := func() []byte { return content }
	f := &file{mediaType: cmp.Or(mediaTypes[path.Ext(name)], "application/octet-stream"), version: version, caching: caching}
	if compressed {
		f.plain, f.gzipped = sync.OnceValue(func() []byte { return decompress(content) }), stored
		f.size = int(binary.LittleEndian.Uint32(content[len(content)-4:])) // a gzip file ends in it
	} else {
		f.plain, f.gzipped = stored, sync.OnceValue(func() []byte { return compress(content) })
		f.size = len(content)
	}
	return f
}

func (f *file) serve(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	body, tag := f.plain, f.version
	if acceptsGzip(r) && len(f.gzipped()) < f.size {
		body, tag = f.gzipped, f.version+"-gzip"
		header.Set("Content-Encoding", "gzip")
	}
	content := body()
	header.Set("Content-Type", f.mediaType)
	header.Set("Content-Length", strconv.Itoa(len(content)))
	header.Set("Cache-Control", f.caching)
	header.Set("ETag", `"`+tag+`"`)
	header.Set("Vary", "Accept-Encoding")
	header.Set("Decoded-Length", strconv.Itoa(f.size)) // for a progress bar, which counts decoded bytes

	patience := time.Minute + time.Duration(len(content)/slowestLink)*time.Second
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(patience)) // or the server's own stands
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}

func acceptsGzip(r *http.Request) bool {
	for coding := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		name, weight, _ := strings.Cut(coding, ";")
		if strings.EqualFold(strings.TrimSpace(name), "gzip") {
			q, err := strconv.ParseFloat(strings.TrimPrefix(strings.TrimSpace(weight), "q="), 64)
			return err != nil || q > 0
		}
	}
	return false
}

// compress can ignore errors, since it writes to memory.
func compress(plain []byte) []byte {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestCompression)
	_, _ = w.Write(plain)
	_ = w.Close()
	return out.Bytes()
}

func decompress(gzipped []byte) []byte {
	var plain []byte
	r, err := gzip.NewReader(bytes.NewReader(gzipped))
	if err == nil {
		plain, err = io.ReadAll(r)
	}
	if err != nil {
		panic("web: an embedded file is damaged: " + err.Error())
	}
	return plain
}
