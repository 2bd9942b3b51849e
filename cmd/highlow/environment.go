package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const variablePrefix = "HIGHLOW_"

// sharedVariables are read by Go's libraries, which ignore a value in quotes.
var sharedVariables = []string{"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy", "SSL_CERT_FILE", "SSL_CERT_DIR"}

var (
	quotes      = [][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}, {"‘", "’"}}
	switchWords = map[string]string{"yes": "true", "on": "true", "no": "false", "off": "false"}
)

func variableOf(flag *pflag.Flag) string {
	return variablePrefix + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
}

const typedOnly = "typed only"

// ignoreVariables is for flags that a released command has gained, whose variables
// may be set already for another command.
func ignoreVariables(flags *pflag.FlagSet, names ...string) {
	for _, name := range names {
		_ = flags.SetAnnotation(name, typedOnly, []string{}) // the flag exists
	}
}

const yieldsTo = "yields to"

// yield leaves a flag's variable unread if one of the others is typed. A command need not have them all.
func yield(flags *pflag.FlagSet, name string, to ...string) {
	if flag := flags.Lookup(name); flag != nil {
		_ = flags.SetAnnotation(name, yieldsTo, slices.Concat(flag.Annotations[yieldsTo], to)) // it exists
	}
}

// rivals are flags that cannot be used together, so that each yields to the rest.
func rivals(flags *pflag.FlagSet, names ...string) {
	for _, name := range names {
		yield(flags, name, names...)
	}
}

// isOverruled does not count a rival that is typed only to switch it off.
func isOverruled(flags *pflag.FlagSet, flag *pflag.Flag) bool {
	return flag.Changed || slices.ContainsFunc(flag.Annotations[yieldsTo], func(name string) bool {
		return flags.Changed(name) && !slices.Contains([]string{"", "false"}, flags.Lookup(name).Value.String())
	})
}

// isSet reports whether a flag was typed, or is in the environment.
func isSet(flag *pflag.Flag) bool {
	return flag.Changed || meant(flag, os.Getenv(variableOf(flag))) != ""
}

// readEnvironment fills in the flags that were not typed. It leaves their
// Changed false, so that a command can prefer what was.
func readEnvironment(flags *pflag.FlagSet) (err error) {
	for _, name := range sharedVariables {
		if text := os.Getenv(name); text != unquoted(text) {
			_ = os.Setenv(name, unquoted(text)) // it fails only for a NUL
		}
	}
	flags.VisitAll(func(flag *pflag.Flag) {
		text := os.Getenv(variableOf(flag))
		if !isPath(flag) { // which needs to know how it was written
			text = meant(flag, text)
		}
		if text == "" || isOverruled(flags, flag) || err != nil || flag.Annotations[cobra.FlagSetByCobraAnnotation] != nil || flag.Annotations[typedOnly] != nil {
			return
		}
		if refusal := flag.Value.Set(text); refusal != nil {
			err = refuseValue(flag, text, "in "+variableOf(flag), refusal)
		}
	})
	return err
}

// meant returns what a variable's text stands for. A command's quotes are its shell's.
func meant(flag *pflag.Flag, text string) string {
	if flag.Value.Type() == "COMMAND" {
		return trimmed(text)
	}
	text = unquoted(text)
	if word, ok := switchWords[strings.ToLower(text)]; ok && flag.Value.Type() == "bool" {
		return word
	}
	return text
}

func trimmed(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' })
}

// unquoted takes off what Docker's env files and Windows' "set" leave on a value.
// It spares a list of quoted things.
func unquoted(text string) string {
	text = trimmed(text)
	for _, pair := range quotes {
		rest, opened := strings.CutPrefix(text, pair[0])
		if inner, after, closed := strings.Cut(rest, pair[1]); opened && closed && after == "" {
			return trimmed(inner)
		}
	}
	return text
}

// warnOfUnknownVariables finds those that are misspelt, or have a space or a byte order
// mark in their names. Any command's are known, since commands share an environment.
func warnOfUnknownVariables(root *cobra.Command) {
	known := map[string]bool{}
	for _, cmd := range withDescendants(root) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { known[variableOf(flag)] = true })
	}
	for _, setting := range os.Environ() {
		name, text, _ := strings.Cut(setting, "=")
		upper := strings.ToUpper(name)
		isRead := known[upper] && os.Getenv(upper) == text // Windows ignores case
		// Kubernetes describes a service named highlow in variables like ours.
		injected := os.Getenv("KUBERNETES_SERVICE_HOST") != "" && (strings.Contains(name, "_PORT") || strings.Contains(name, "_SERVICE_"))
		if strings.HasPrefix(trimmed(upper), variablePrefix) && !isRead && !injected {
			tell(fmt.Sprintf("warning: the variable %.80q is ignored, as no flag has that name", name))
		}
	}
}
