package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/logic-highlow/highlow/internal/base/hint"
)

// pathStart is what a shell would have expanded: ~, ~user, $NAME, ${NAME}, $env:NAME or %NAME%.
var pathStart = regexp.MustCompile(`^(?:(~[^/\\]*)|\$(?:env:)?(\w+)|\$\{(\w+)\}|%(\w+)%)`)

func isPath(flag *pflag.Flag) bool {
	kind, _ := pflag.UnquoteUsage(flag)
	return kind == "FILE" || kind == "DIR"
}

// resolvePaths does for the flags that name files what no shell has done.
func resolvePaths(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		if !isPath(flag) || err != nil {
			return
		}
		source, written := variableOf(flag), flag.Value.String()
		if flag.Changed {
			source = "--" + flag.Name
		}
		path, doubt := meantPath(written)
		if path == written && doubt == nil {
			return
		}
		// The first release took every path to the letter, and may have put a secret there.
		if _, missing := os.Stat(written); missing == nil {
			tell(fmt.Sprintf("warning: %s is taken to the letter, since %q exists; if you meant another place, move it there", source, written))
		} else if doubt != nil {
			err = hint.With(fmt.Errorf("%s: the path %.200q %w", source, written, doubt), "write the whole path, and nothing else")
		} else {
			err = flag.Value.Set(path)
		}
	})
	return err
}

func meantPath(written string) (string, error) {
	path := unquoted(written)
	if slices.ContainsFunc(quotes, func(pair [2]string) bool { return strings.HasPrefix(path, pair[0]) }) || strings.HasSuffix(path, `"`) {
		return "", errors.New("has a stray quote")
	}
	if strings.Contains(path, " # ") || strings.ContainsAny(path, "\r\n") {
		return "", errors.New("runs on into a comment or another line")
	}
	found := pathStart.FindStringSubmatch(path)
	if found == nil {
		return path, nil
	}
	start := os.Getenv(cmp.Or(found[2:]...))
	if found[1] == "~" {
		start, _ = os.UserHomeDir() // or there is none
	}
	if start == "" {
		return "", fmt.Errorf("begins with %s, which stands for nothing here", found[0])
	}
	return start + path[len(found[0]):], nil
}
