package web

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

const (
	pageName      = "index.html"
	iconsName     = "assets/icons.svg"
	homeWordsName = "words/home.json"
	mainName      = "js/main.js"

	revalidated = "no-cache"
	immutable   = "public, max-age=31536000, immutable"
)

// A browser knows these by their addresses, which so stay beside the page's.
var besidePage = []string{"manifest.webmanifest", "service-worker.js"}

// A site holds files by their address, relative to the page's.
type site struct {
	files map[string]*file
	page  *page
}

// loadSite puts the other files below one prefix, which changes with any of them.
// So a browser can keep them for ever, and never mixes two versions.
func loadSite(static, words, values fs.FS) (*site, error) {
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
	if err := cmp.Or(read(static, ""), read(words, "words/"), read(values, "engine/"), noPage); err != nil {
		return nil, err
	}
	var homeWords bytes.Buffer
	json.HTMLEscape(&homeWords, contents[homeWordsName]) // so that no text can end its element

	version := fmt.Sprintf("%x", hash.Sum(nil)[:6])
	prefix := "static/" + version
	var preloads strings.Builder
	for _, module := range importedBy(mainName, contents) { // at low priority, so that a guest's engine can pass them
		fmt.Fprintf(&preloads, `<link rel="modulepreload" fetchpriority="low" href="%s/%s">`, prefix, module)
	}
	fill := strings.NewReplacer("{{static}}", prefix, "{{icons}}", string(contents[iconsName]), "{{words}}", homeWords.String(),
		"{{modules}}", preloads.String(), "{{files}}", strings.Join(offlineFiles(contents), " "))

	s := &site{files: map[string]*file{}}
	for name, content := range contents {
		switch {
		case name == pageName:
			s.page = &page{template: fill.Replace(string(content)), version: version}
		case slices.Contains(besidePage, name):
			s.files[name] = newFile(name, []byte(fill.Replace(string(content))), version, revalidated)
		default:
			s.files[prefix+"/"+strings.TrimSuffix(name, gzipSuffix)] = newFile(name, content, version, immutable)
		}
	}
	return s, nil
}

var staticImport = regexp.MustCompile(`(?m)^(?:import|export) .* from '(.+)';`)

// importedBy returns the modules that load with one. Told of them all at once, a
// browser saves a round trip for each level.
func importedBy(entry string, contents map[string][]byte) []string {
	all := []string{entry}
	for i := 0; i < len(all); i++ {
		for _, match := range staticImport.FindAllSubmatch(contents[all[i]], -1) {
			if module := path.Join(path.Dir(all[i]), string(match[1])); !slices.Contains(all, module) {
				all = append(all, module)
			}
		}
	}
	return all[1:]
}

// offlineFiles returns those below the prefix that a running page may ask for. The
// master's values are not among them: a browser keeps those once it has needed them.
func offlineFiles(contents map[string][]byte) (files []string) {
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		name = strings.TrimSuffix(name, gzipSuffix)
		if slices.Contains([]string{".css", ".js", ".json", ".svg", ".wasm"}, path.Ext(name)) && !slices.Contains(besidePage, name) {
			files = append(files, name)
		}
	}
	return files
}
