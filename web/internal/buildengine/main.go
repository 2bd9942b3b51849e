// Command buildengine writes the browser's engine to web/static/engine: the
// gzipped wasm, and the wasm_exec.js of the same Go. One version of Go always
// gives the same wasm. With -check it needs only Go, writes nothing, and fails if
// they are stale.
package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

const (
	module     = "github.com/logic-highlow/highlow"
	maxGzipped = 1_695_000 // so that with wasm_exec.js it stays within 1.7 MB
)

// inlined are the packages in which inlining pays. Everywhere, it would cost a tenth of the size.
var inlined = []string{
	"filippo.io/...", "crypto/internal/fips140/edwards25519/...", "crypto/internal/fips140/sha256", "crypto/internal/fips140/sha512",
	"crypto/internal/fips140deps/...", "crypto/internal/fips140/subtle", "crypto/internal/constanttime", "crypto/subtle",
	"internal/runtime/...", module + "/internal/play/neural",
}

func main() {
	check := flag.Bool("check", false, "fail if the files are stale, and write nothing")
	flag.Parse()
	if err := run(*check); err != nil {
		fmt.Fprintln(os.Stderr, "buildengine:", err)
		os.Exit(1)
	}
}

func run(check bool) error {
	web, noWeb := goTool("list", "-f", "{{.Dir}}", module+"/web")
	root, noRoot := goTool("env", "GOROOT")
	if err := cmp.Or(noWeb, noRoot); err != nil {
		return err
	}
	glue, noGlue := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	wasm, noWasm := compile()
	if err := cmp.Or(noGlue, noWasm); err != nil {
		return err
	}

	dir := filepath.Join(web, "static", "engine")
	wasmFile, glueFile := filepath.Join(dir, "highlow.wasm.gz"), filepath.Join(dir, "wasm_exec.js")
	gzipped, _ := os.ReadFile(wasmFile) // a missing file is stale
	oldGlue, _ := os.ReadFile(glueFile)
	if !holds(gzipped, wasm) || !bytes.Equal(oldGlue, glue) {
		if check {
			return fmt.Errorf("%s is stale, or was not built by %s: run go generate ./web", dir, runtime.Version())
		}
		var err error
		if gzipped, err = compress(wasm); err != nil {
			return err
		}
		if !holds(gzipped, wasm) {
			return errors.New("the compressed engine does not unpack to the original")
		}
		if err := cmp.Or(os.MkdirAll(dir, 0o755), os.WriteFile(wasmFile, gzipped, 0o644), os.WriteFile(glueFile, glue, 0o644)); err != nil {
			return err
		}
	}
	fmt.Printf("the engine has %d bytes, %d gzipped\n", len(wasm), len(gzipped))
	if len(gzipped) > maxGzipped {
		return fmt.Errorf("the engine may have at most %d bytes gzipped", maxGzipped)
	}
	return nil
}

func compile() ([]byte, error) {
	dir, err := os.MkdirTemp("", "highlow-engine")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	file := filepath.Join(dir, "highlow.wasm")
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid=", "-gcflags=all=-l", "-o", file}
	for _, pattern := range inlined {
		args = append(args, "-gcflags="+pattern+"=")
	}
	args = append(args, "-gcflags=internal/runtime/maps=-l") // to stay within the size
	if _, err := goTool(append(args, module+"/cmd/highlow-wasm")...); err != nil {
		return nil, err
	}
	return os.ReadFile(file)
}

// goTool runs go without the settings that would make the build differ.
func goTool(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "GOWASM=", "GOFLAGS=-mod=readonly", "GOEXPERIMENT=", "GOFIPS140=off", "CGO_ENABLED=0")
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}

func holds(gzipped, want []byte) bool {
	r, err := gzip.NewReader(bytes.NewReader(gzipped))
	if err != nil {
		return false
	}
	got, err := io.ReadAll(r)
	return err == nil && bytes.Equal(got, want)
}

// compress does not use compress/gzip, whose best is some 5% larger.
func compress(plain []byte) ([]byte, error) {
	cmd := exec.Command("libdeflate-gzip", "-12", "-c")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(plain), os.Stderr
	gzipped, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%w: install libdeflate (on Debian, libdeflate-tools)", err)
	}
	return gzipped, nil
}
