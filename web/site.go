package web

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"strings"
)

const (
	pageName  = "index.html"
	iconsName = "assets/icons.svg"

	revalidated = "no-cache"
	immutable   = "public, max-age=31536000, immutable"
)

// A site holds files by their address, relative to the page's.
type site map[string]*file

// loadSite puts every file but the page below one prefix, which changes with any
// of them. So a browser can keep them for ever, and never mixes two versions.
func loadSite(static fs.FS) (site, error) {
	contents := map[string][]byte{}
	hash := sha256.New()
	err := fs.WalkDir(static, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		contents[name], err = fs.ReadFile(static, name)
		hash.Write(fmt.Appendf(nil, "%s %x\n", name, sha256.Sum256(contents[name])))
		return err
	})
	_, noPage := fs.Stat(static, pageName)
	if err := cmp.Or(err, noPage); err != nil {
		return nil, err
	}

	version := fmt.Sprintf("%x", hash.Sum(nil)[:6])
	prefix := "static/" + version
	html := strings.NewReplacer("{{static}}", prefix, "{{icons}}", string(contents[iconsName])).Replace(string(contents[pageName]))
	page := newFile(pageName, []byte(html), version, revalidated)
	delete(contents, pageName)

	s := site{"": page, pageName: page}
	for name, content := range contents {
		s[prefix+"/"+strings.TrimSuffix(name, gzipSuffix)] = newFile(name, content, version, immutable)
	}
	return s, nil
}
