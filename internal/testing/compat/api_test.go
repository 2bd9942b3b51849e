package compat

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

const module = "github.com/logic-highlow/highlow/"

// private finds a type that users cannot name: internal, unexported, or another module's.
var private = regexp.MustCompile(`internal/|\w\.[a-z]\w*\b`)

func TestPublicAPI(t *testing.T) {
	var listing strings.Builder
	for _, pkg := range publicPackages(t) {
		for _, line := range describe(pkg) {
			if declaration, _, _ := strings.Cut(line, " = "); private.MatchString(declaration) {
				t.Errorf("%s names a type that is not public: %s", pkg.Name(), line)
			}
			fmt.Fprintf(&listing, "%s: %s\n", strings.TrimPrefix(pkg.Path(), module), line)
		}
	}
	golden.Check(t, "testdata/api.txt", listing.String())
}

// publicPackages returns those that another module can import, each of which
// must have a comment and examples.
func publicPackages(t *testing.T) (packages []*types.Package) {
	paths, err := rig.Go(nil, "list", "-find", "-f", `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`, "./...")
	rig.Check(t, err)
	public := slices.DeleteFunc(strings.Fields(paths), func(path string) bool { return strings.Contains(path, "/internal/") })
	out, err := rig.Go(nil, append([]string{"list", "-export", "-f", "{{.ImportPath}}\t{{.Export}}\t{{.Doc}}\t{{.XTestGoFiles}}"}, public...)...)
	rig.Check(t, err)
	for line := range strings.Lines(out) {
		fields := strings.Split(line, "\t")
		path, compiled, comment, tests := fields[0], fields[1], fields[2], fields[3]
		if comment == "" || !strings.Contains(tests, "example_test.go") {
			t.Errorf("%s needs a package comment and an example_test.go", path)
		}
		open := func(string) (io.ReadCloser, error) { return os.Open(compiled) }
		pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", open).Import(path)
		rig.Check(t, err)
		packages = append(packages, pkg)
	}
	return packages
}

// describe returns a line for each exported name, field and method.
func describe(pkg *types.Package) (lines []string) {
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			lines = append(lines, fmt.Sprintf("const %s %s = %s", name, spell(object.Type()), object.Val()))
		case *types.Var:
			lines = append(lines, fmt.Sprintf("var %s %s", name, spell(object.Type())))
		case *types.Func:
			lines = append(lines, "func "+name+signature(object))
		case *types.TypeName:
			lines = append(lines, describeType(object)...)
		}
	}
	return lines
}

func describeType(object *types.TypeName) []string {
	named, ok := object.Type().(*types.Named)
	if !ok {
		return []string{fmt.Sprintf("alias %s %s", object.Name(), spell(types.Unalias(object.Type())))}
	}
	lines := []string{"type " + spell(named) + " " + spell(named.Underlying())}
	if fields, ok := named.Underlying().(*types.Struct); ok {
		lines[0] = "type " + spell(named) + " struct"
		for i := range fields.NumFields() {
			field, kind := fields.Field(i), "field"
			if field.Embedded() {
				kind = "embedded"
			}
			if field.Exported() || field.Embedded() {
				lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %s.%s %s %s", kind, object.Name(), field.Name(), spell(field.Type()), fields.Tag(i))))
			}
		}
	}
	var methods []string
	for method := range named.Methods() {
		receiver := object.Name()
		if _, ok := method.Signature().Recv().Type().(*types.Pointer); ok {
			receiver = "*" + receiver
		}
		if method.Exported() {
			methods = append(methods, fmt.Sprintf("method (%s) %s%s", receiver, method.Name(), signature(method)))
		}
	}
	slices.Sort(methods)
	return append(lines, methods...)
}

func signature(f *types.Func) string { return strings.TrimPrefix(spell(f.Type()), "func") }

func spell(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string { return strings.TrimPrefix(pkg.Path(), module) })
}
