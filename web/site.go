package web

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
)

const (
	pageName      = "index.html"
	iconsName     = "assets/icons.svg"
	homeWordsName = "words/home.json"

	revalidated = "no-cache"
	immutable   = "public, max-age=31536000, immutable"
)

// A site holds files by their address, relative to the page's.
type site map[string]*file

// loadSite puts every file but the page below one prefix, which changes with any
// of them. So a browser can keep them for ever, and never mixes two versions.
func loadSite(static, words fs.FS) (site, error) {
	contents := map[string][]byte{}
	hash := sha256.New()
	read := func(files fs.FS, into string) error {
		return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			contents[into+name], err = fs.ReadFile(files, name)
			hash.Write(fmt.Appendf(nil, "%s %x\n", into+name, sha256.Sum256(contents[into+name])))
			return err
		})
	}
	_, noPage := fs.Stat(static, pageName)
	if err := cmp.Or(read(static, ""), read(words, "words/"), noPage); err != nil {
		return nil, err
	}
	var homeWords bytes.Buffer
	json.HTMLEscape(&homeWords, contents[homeWordsName]) // so that no text can end its element

	version := fmt.Sprintf("%x", hash.Sum(nil)[:6])
	prefix := "static/" + version
	fill := strings.NewReplacer("{{static}}", prefix, "{{icons}}", string(contents[iconsName]), "{{words}}", homeWords.String())
	page := newFile(pageName, []byte(fill.Replace(string(contents[pageName]))), version, revalidated)
	delete(contents, pageName)

	s := site{"": page, pageName: page}
	for name, content := range contents {
		s[prefix+"/"+strings.TrimSuffix(name, gzipSuffix)] = newFile(name, content, version, immutable)
	}
	return s, nil
}
